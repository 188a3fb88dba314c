/**
 * The Intelligent Driver Model's settings.
 * @typedef {object} Driver
 * @property {number} [desired_speed_mps]
 * @property {number} [time_gap_s]
 * @property {number} [min_gap_m]
 * @property {number} [accel_mps2]
 * @property {number} [braking_mps2] Comfortable braking.
 */

/**
 * @typedef {object} PlacedCar
 * @property {number} at_m Of its centre, along its own travel.
 * @property {1 | -1} [direction] 1 runs from the highway's first point to its last.
 * @property {number} [lane] 0 is the inner lane; the default is the outer.
 * @property {number} [speed_mps]
 * @property {number} [desired_speed_mps]
 * @property {string} [model]
 */

/**
 * @typedef {object} HighwaySettings
 * @property {Driver} [car]
 * @property {Driver} [truck]
 * @property {number} [truck_share]
 * @property {number} [speed_spread]
 * @property {number} [exponent]
 * @property {boolean} [lane_changes]
 * @property {number} [politeness]
 * @property {number} [safe_braking_mps2]
 * @property {number} [change_threshold_mps2]
 * @property {number} [keep_right_bias_mps2]
 * @property {number} [change_pause_s]
 * @property {number} [change_time_s]
 * @property {PlacedCar[]} [cars] Stand in for the seeded cars.
 */

/** @typedef {{kind?: "walker" | "scout", points: number[] | [number, number][]}} Beat */

/**
 * @typedef {object} TillageErrand
 * @property {number} [implement_width_m] Given alone, it has the whole field worked.
 * @property {number} [passes] 0 works the whole field.
 * @property {(string | number)[]} [fields] Ids of the fields to till, whatever their crop.
 * @property {boolean} [unknown_crop] Whether fields with no crop given count as empty.
 */

/**
 * @typedef {object} TractorSettings
 * @property {number} [top_speed_mps]
 * @property {number} [tilling_speed_mps]
 * @property {number} [accel_mps2]
 * @property {number} [turning_radius_m]
 * @property {number} [rollover_deg]
 */

/**
 * @typedef {object} PlayerStart
 * @property {number} [x_m] The default place is the site's.
 * @property {number} [y_m]
 * @property {number} [yaw_deg]
 * @property {number} [speed_mps]
 * @property {number} [from_s] When it appears.
 * @property {boolean} [bridges] Whether a road on another layer takes it past the highway's cars.
 */

/**
 * Each is rounded to hundredths, and is 0 when left out.
 * @typedef {object} Controls
 * @property {number} [throttle] The share of top speed to hold, -1 to 1; negative reverses.
 * @property {number} [steer] -1 (left) to 1.
 * @property {number} [brake] 0 to 1.
 */
/** @typedef {Controls & {t_s: number}} Command */

/** @typedef {Partial<import("./profiles.js").Profile> & {base?: string}} ProfileSettings */

/**
 * A ring, or a disc.
 * @typedef {object} SurfaceObject
 * @property {string | ProfileSettings} profile
 * @property {string} [name]
 * @property {number[] | number[][]} [ring]
 * @property {(number[] | number[][])[]} [holes]
 * @property {number} [x_m]
 * @property {number} [y_m]
 * @property {number} [radius_m]
 * @property {number} [from_s]
 * @property {number} [until_s]
 */

/**
 * A tractor that drives a given route: `along` the highway, through `points`, or one then the other.
 * @typedef {object} Trip
 * @property {string} [name]
 * @property {{direction?: 1 | -1, lane?: number, from_m?: number, to_m?: number}} [along]
 * @property {number[] | number[][]} [points]
 * @property {boolean} [keep_lane] Whether a leg that runs along the highway follows a lane.
 * @property {boolean} [bridges] Whether a road on another layer takes it past the highway's cars.
 * @property {number} [start_s]
 * @property {number} [speed_mps]
 * @property {{length_m?: number, width_m?: number}} [implement]
 * @property {number} [gap_s] It enters a lane only if no car that it sees would arrive sooner.
 * @property {number} [wait_back_m] How far short of the lanes it stops to look.
 * @property {boolean} [repeat]
 * @property {number} [pause_s] Between repeats.
 */

/**
 * @typedef {object} DriverLimits
 * @property {number} [reaction_s] How long a surprised driver takes to brake; 0.
 * @property {number} [sight_m] Nothing further ahead is seen; no limit.
 * @property {boolean} [occlusion] Whether terrain, buildings, woods and corn hide things.
 * @property {number} [corn_height_m] 2.5.
 * @property {number} [crash_stop_s] How long a car stands after a collision; 30.
 */

/**
 * @typedef {object} Scenario
 * @property {number} [format]
 * @property {string} [site] For links and the command; `site.simulate` does not read it.
 * @property {string} [name]
 * @property {string} [note]
 * @property {number} [seed]
 * @property {number} [traffic] How many cars.
 * @property {boolean | number | {tractors?: number, pickups?: number, staff_cars?: number}} [vehicles]
 * @property {boolean | number | {walkers?: number, scouts?: number, beats?: Beat[]}} [workers]
 * @property {TillageErrand} [tillage]
 * @property {HighwaySettings} [highway]
 * @property {DriverLimits} [drivers]
 * @property {"dry" | "wet" | "icy"} [weather]
 * @property {{vehicles_per_hour: number, truck_share?: number}} [flow] Both directions together,
 *   in place of `traffic`.
 * @property {TractorSettings} [tractor]
 * @property {boolean | PlayerStart} [player]
 * @property {Command[]} [commands]
 * @property {Trip[]} [trips]
 * @property {Record<string, ProfileSettings>} [profiles]
 * @property {boolean | import("./colour.js").ColourSettings} [colour] Whether the site's
 *   photograph decides handling where there is no polygon.
 * @property {boolean | import("./conflicts.js").ConflictSettings} [conflicts] Measures near misses.
 * @property {SurfaceObject[]} [objects]
 * @property {import("./earthworks.js").Edit[]} [edits]
 */
export {};
