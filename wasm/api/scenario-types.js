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

/**
 * @typedef {object} Scenario
 * @property {number} [format]
 * @property {string} [site] For links and the command; `site.simulate` does not read it.
 * @property {string} [name]
 * @property {string} [note]
 * @property {number} [seed]
 * @property {number} [traffic] How many cars.
 * @property {boolean} [vehicles]
 * @property {boolean} [workers]
 * @property {HighwaySettings} [highway]
 */
export {};
