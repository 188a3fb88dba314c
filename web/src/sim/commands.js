// What the worker can be asked. Add a function here and `engine.call` knows it, types included.
import { AGENT, linkState as stateOf, loadSite, Timeline, verifyReplay } from "headland";
import { bridgesOf } from "./bridges.js";
import { headcount } from "./farm.js";
import { marksOf, thinMarks } from "./marks.js";
import { startOffHighway } from "./start.js";

/**
 * @import {Link, Scenario, Simulation, Site} from "../app/types.js"
 * @typedef {object} Snapshot
 * @property {number} tick
 * @property {number} end the furthest tick that this branch has reached
 * @property {Float64Array} frame as `sim.frame()`
 * @property {ReturnType<Simulation["inspect"]> | null} inspected the selected agent
 * @property {number[]} tilled_m as `sim.tillageProgress()`
 * @property {ReturnType<Simulation["player"]>} player
 * @property {number} incidents how many are in the log
 */

/** @type {Simulation | undefined} */
let current;
/** @type {Timeline} */
let timeline;
/** @type {ReturnType<typeof marksOf>} up to the timeline's end, which a rewound run has forgotten */
let knownMarks = [];
let incidentCount = 0;

function running() {
  if (!current) throw new Error("No scenario is running.");
  return current;
}

/**
 * @param {number | null} selected
 * @returns {Snapshot}
 */
function snapshot(selected) {
  const sim = running();
  const frame = sim.frame();
  // Going back can take the player's tractor out of the run.
  const isThere = selected !== null && selected * AGENT.stride < frame.length;
  const inspected = isThere ? sim.inspect(selected) : null;
  incidentCount += sim.events(incidentCount).length;
  return {
    tick: sim.tick,
    end: timeline.end,
    frame,
    inspected,
    tilled_m: [...sim.tillageProgress()],
    player: sim.player(),
    incidents: incidentCount,
  };
}

/**
 * Starts a scenario, on a new site if `files` is given. A refusal leaves the old run as it was.
 * @param {{files?: Site["files"], scenario: Scenario, file?: string}} request
 */
export async function start({ files, scenario, file }) {
  const previous = current;
  const site = files ? await loadSite(files) : running().site;
  try {
    current = site.simulate(scenario, { file });
  } catch (error) {
    if (files) site.dispose();
    throw error;
  }
  incidentCount = 0;
  timeline = new Timeline(current);
  previous?.dispose();
  if (files) previous?.site.dispose();
  return {
    snapshot: snapshot(null),
    warnings: current.warnings,
    headcount: headcount(current),
    tillage: current.tillage(),
  };
}

/**
 * Steps towards `tick`, stopping early once `budget_ms` is spent so that other requests get a turn.
 * @param {{tick: number, budget_ms: number, selected: number | null}} request
 */
export function advance({ tick, budget_ms, selected }) {
  if (tick > running().tick) timeline.seek(tick, { budget_ms });
  return snapshot(selected);
}

function noteMarks() {
  if (running().tick === timeline.end) knownMarks = marksOf(running());
}

/**
 * As `advance`, but also backwards.
 * @param {Parameters<typeof advance>[0]} request
 */
export function seek({ tick, budget_ms, selected }) {
  if (tick < running().tick) {
    noteMarks();
    incidentCount = 0;
  }
  timeline.seek(tick, { budget_ms });
  return snapshot(selected);
}

/** @param {{apart_ticks: number}} request */
export function marks({ apart_ticks }) {
  noteMarks();
  return { marks: thinMarks(knownMarks, apart_ticks) };
}

/**
 * Changes the run from its present tick on.
 * @param {{drive?: import("headland").Controls, addObject?: import("headland").SurfaceObject,
 *   removeObject?: number, selected: number | null}} request
 */
export function amend({ drive, addObject, removeObject, selected }) {
  const sim = running();
  const { player, commands } = sim.scenario;
  if (drive && !player && !commands?.length) {
    sim.addPlayer({ ...startOffHighway(sim.site), ...bridgesOf(sim.site) });
  }
  if (drive) sim.drive(drive);
  if (addObject) sim.addObject(addObject);
  if (removeObject !== undefined) sim.removeObject(removeObject);
  return { scenario: sim.scenario, snapshot: snapshot(selected) };
}

/** @param {{x: number, y: number, eye_m: number, range_m: number}} request */
export function sight({ x, y, ...options }) {
  return running().sightFrom(x, y, options);
}

export function incidents() {
  return { events: running().events(), lost: running().eventsLost };
}

export function conflicts() {
  return { conflicts: running().conflicts(), lost: running().conflictsLost };
}

export function linkState() {
  return stateOf(running());
}

/** @param {Link} link */
export function verify(link) {
  return verifyReplay(link, running());
}
