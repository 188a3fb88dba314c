/** @typedef {[minX: number, minY: number, maxX: number, maxY: number]} Extent */
/** @typedef {Float64Array[]} Rings In metres, flat (x, y, x, y…) and open; the outer one first. */

/**
 * @typedef {object} SurfacePolygon
 * @property {number} index Its place in the file.
 * @property {string} id
 * @property {number} class An index into SURFACE_CLASSES.
 * @property {number} priority
 * @property {Rings} rings
 */

/**
 * A building, pond, wood or yard, with whatever other keys site.json gives it.
 * @typedef {{index: number, rings: Rings, name?: string, kind?: string, height_m?: number,
 *   level_m?: number, [key: string]: unknown}} Shape
 */

/**
 * @typedef {object} FieldAccess
 * @property {[x: number, y: number]} entrance As given, or the edge's nearest point to a road.
 * @property {boolean} reachable Whether the entrance is within 30 m of the road graph.
 * @property {[x: number, y: number] | null} road_point Where the way in leaves the road graph.
 * @property {number} part Of the road graph; -1 when the field is out of reach.
 */
/**
 * @typedef {Shape & FieldAccess &
 *   {id: string, crop?: string, properties?: Record<string, unknown>}} Field
 */
/** @typedef {{x_m: number, y_m: number, yaw_deg: number}} Pose */
/** @typedef {{index: number, name: string, x_m: number, y_m: number}} ServicePoint */

/**
 * @typedef {object} Lot
 * @property {[x: number, y: number]} entry
 * @property {number} yaw_deg From the entry down the aisle.
 * @property {Float64Array} outline A flat, open ring.
 * @property {Pose[]} spots Their middles, heading away from the aisle; in pairs from the entry.
 */

/** @typedef {{name: string, width_m: number, points: Float64Array, [key: string]: unknown}} Road */

/**
 * @typedef {object} CarModel
 * @property {string} name
 * @property {"car" | "truck"} kind
 * @property {string} body The outline to draw.
 * @property {number} weight How common it is among its kind.
 * @property {number} length_m
 * @property {number} width_m
 * @property {number} height_m
 * @property {number} wheel_radius_m
 * @property {[forward_m: number, right_m: number][]} wheels From the centre of its box.
 * @property {string[]} painted The parts that take paint.
 */

/**
 * @typedef {object} Highway
 * @property {string} name
 * @property {number} length_m
 * @property {number[]} lane_offsets_m Inner lane first.
 * @property {"right" | "left"} side The side that traffic keeps to.
 * @property {Float64Array} points The curve, sampled evenly.
 * @property {(distance_m: number) => {x: number, y: number, tx: number, ty: number}} sample
 * @property {(x: number, y: number) => {distance_m: number, offset_m: number}} project
 *   The offset is positive to the right of travel from the first point to the last.
 */

/**
 * @typedef {object} TerrainGrid
 * @property {number} cols
 * @property {number} rows
 * @property {number} cell_m
 * @property {number} x_m Of the north-west sample.
 * @property {number} y_m
 * @property {string} [note]
 */

/**
 * @typedef {object} Orthophoto
 * @property {string} file
 * @property {number} cols
 * @property {number} rows
 * @property {number} cell_m
 * @property {number} x_m Of the north-west pixel's outer corner.
 * @property {number} y_m
 * @property {string} [credit]
 */

/**
 * @typedef {object} ImagerySource
 * @property {string} url
 * @property {string} [name]
 * @property {"xyz" | "wms"} [type]
 * @property {string} [layers]
 * @property {string} [attribution]
 * @property {number} [max_native_zoom]
 */

/**
 * site.json, as parsed.
 * @typedef {{origin: import("./frame.js").LatLon, name?: string, note?: string,
 *   credits?: string | string[], view?: Extent, imagery?: ImagerySource[],
 *   terrain?: TerrainGrid & {file: string, offset_m?: number, scale_m?: number},
 *   orthophoto?: Orthophoto,
 *   [key: string]: unknown}} SiteDocument
 */
export {};
