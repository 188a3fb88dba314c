export { ACTIVITIES, AGENT, AGENT_KINDS, agentsOf } from "./api/agents.js";
export { CLASS_COLOURS } from "./api/class-colours.js";
export {
  ACRE_M2,
  classIndex,
  className,
  DEGREE_M,
  ENGINE_VERSION,
  FOOT_M,
  HIGHWAY_DEFAULTS,
  LIMITS,
  SURFACE_CLASSES,
  TICK_S,
} from "./base/constants.js";
export { EVENT_KINDS } from "./api/driving.js";
export { Earthworks } from "./api/earthworks.js";
export { HeadlandError } from "./base/errors.js";
export { createFrame, Frame } from "./api/frame.js";
export { hillshadeOf } from "./api/raster.js";
export { Relief } from "./api/relief.js";
export { RoadGraph } from "./api/road-graph.js";
export { BASE_GRIP, PROFILE_OF_CLASS, PROFILES } from "./api/profiles.js";
export { Simulation } from "./api/simulation.js";
export { Site } from "./api/site.js";
export { Timeline } from "./api/timeline.js";
export { groundAlong } from "./api/track-ground.js";
export * from "./formats/index.js";

/** @typedef {import("./api/agents.js").Agent} Agent */
/** @typedef {import("./api/colour.js").ColourComparison} ColourComparison */
/** @typedef {import("./api/colour.js").ColourPatch} ColourPatch */
/** @typedef {import("./api/colour.js").ColourSettings} ColourSettings */
/** @typedef {import("./api/colour.js").Detection} Detection */
/** @typedef {import("./api/colour.js").LearnedPalette} LearnedPalette */
/** @typedef {import("./api/conflicts.js").Conflict} Conflict */
/** @typedef {import("./base/constants.js").SurfaceClass} SurfaceClass */
/** @typedef {import("./api/driving.js").Ground} Ground */
/** @typedef {import("./api/driving.js").RunEvent} RunEvent */
/** @typedef {Agent & import("./api/driving.js").PlayerDetail} Player */
/** @typedef {import("./api/earthworks.js").Edit} Edit */
/** @typedef {import("./api/earthworks.js").EditReport} EditReport */
/** @typedef {import("./api/profiles.js").Profile} Profile */
/** @typedef {import("./api/scenario-types.js").Controls} Controls */
/** @typedef {import("./api/scenario-types.js").SurfaceObject} SurfaceObject */
/** @typedef {import("./api/frame.js").LatLon} LatLon */
/** @typedef {import("./api/height-profile.js").HeightProfile} HeightProfile */
/** @typedef {import("./api/relief.js").Contour} Contour */
/** @typedef {import("./api/relief.js").HeightPatch} HeightPatch */
/** @typedef {import("./api/road-graph.js").RoadLink} RoadLink */
/** @typedef {import("./api/road-graph.js").RoadNode} RoadNode */
/** @typedef {import("./api/road-graph.js").Route} Route */
/** @typedef {import("./api/scenario-types.js").Scenario} Scenario */
/** @typedef {import("./api/simulation.js").CarDetail} CarDetail */
/** @typedef {import("./api/site-check.js").Finding} Finding */
/** @typedef {import("./api/site-types.js").CarModel} CarModel */
/** @typedef {import("./api/site-types.js").Extent} Extent */
/** @typedef {import("./api/site-types.js").Field} Field */
/** @typedef {import("./api/site-types.js").Highway} Highway */
/** @typedef {import("./api/site-types.js").ImagerySource} ImagerySource */
/** @typedef {import("./api/site-types.js").Lot} Lot */
/** @typedef {import("./api/site-types.js").Road} Road */
/** @typedef {import("./api/site-types.js").ServicePoint} ServicePoint */
/** @typedef {import("./api/site-types.js").Shape} Shape */
/** @typedef {import("./api/site-types.js").SiteDocument} SiteDocument */
/** @typedef {import("./api/site-types.js").SurfacePolygon} SurfacePolygon */
/** @typedef {import("./api/tillage.js").PathArc} PathArc */
/** @typedef {import("./api/tillage.js").Strip} Strip */
/** @typedef {import("./api/tillage.js").TillagePlan} TillagePlan */
/** @typedef {import("./api/tillage.js").TillageReport} TillageReport */
/** @typedef {import("./api/tillage.js").TillageSettings} TillageSettings */
/** @typedef {import("./api/track-ground.js").TrackGround} TrackGround */
