import { readPreference } from "./preferences.js";

function initialState() {
  const localUnits = navigator.language === "en-US" ? "us" : "metric";
  return {
    site: /** @type {import("./types.js").Site | null} */ (null),
    /** The id under which the browser keeps the site; null for a bundled or linked one. */
    work: /** @type {string | null} */ (null),
    /** Has a `site` key unless the site came from files, which a link must then carry. */
    scenario: /** @type {import("./types.js").Scenario} */ ({}),
    /** The newest state that the worker has sent. */
    snapshot: /** @type {import("../sim/commands.js").Snapshot | null} */ (null),
    /** True while a site or scenario is being opened. */
    opening: false,
    /** True while the timeline is moving the run, or is held. */
    seeking: false,
    /** What the run says that the site or scenario lacks. */
    warnings: /** @type {readonly string[]} */ ([]),
    headcount: /** @type {ReturnType<typeof import("../sim/farm.js").headcount> | null} */ (null),
    /** The run's plans for its fields, as `sim.tillage()`. */
    tillage: /** @type {import("../map/paint-tillage.js").FieldWork[]} */ ([]),
    /** The ground after the scenario's edits; null if it has none. */
    earthworks: /** @type {import("headland").Earthworks | null} */ (null),
    /** The heights that the scenario's earthworks change. */
    editedGround: /** @type {import("headland").HeightPatch | null} */ (null),
    /** The site's terrain with `editedGround` in it; null where the ground is flat. */
    relief: /** @type {import("headland").Relief | null} */ (null),
    /** False draws a plain marker for a struck worker. */
    stains: readPreference("struck") !== "marker",
    footprints: false,
    playing: false,
    speed: 1,
    selected: /** @type {number | null} */ (null),
    following: false,
    /** True while the user has the wheel of the player's tractor. */
    driving: false,
    /** True when fetched tiles or a photograph cover the drawn ground. */
    tilesShown: false,
    /** True when the background is the site's own photograph. */
    photoShown: false,
    /** How the readout reads that photograph; by default with the built-in palette. */
    colour: /** @type {import("./types.js").Scenario["colour"]} */ (undefined),
    units: /** @type {import("../base/units.js").UnitSystem} */ (
      (readPreference("units") ?? localUnits) === "us" ? "us" : "metric"
    ),
  };
}

/** @typedef {ReturnType<typeof initialState>} State */

/** What more than one feature needs to know. Values are replaced, never changed in place. */
export class Store {
  /** @type {Readonly<State>} */
  state = initialState();
  /** @type {{keys: (keyof State)[], listener: (state: State) => void}[]} */
  #watchers = [];

  /** @param {Partial<State>} patch */
  set(patch) {
    const before = this.state;
    const after = { ...before, ...patch };
    this.state = after;
    for (const { keys, listener } of this.#watchers) {
      if (keys.some((key) => before[key] !== after[key])) listener(this.state);
    }
  }

  /**
   * Calls `listener` now and whenever one of `keys` changes.
   * @param {(keyof State)[]} keys
   * @param {(state: State) => void} listener
   */
  watch(keys, listener) {
    this.#watchers.push({ keys, listener });
    listener(this.state);
  }
}
