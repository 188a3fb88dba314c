import "./trips.css";
import { AGENT, AGENT_KINDS } from "headland";
import { changeScenario } from "../app/change-scenario.js";
import { ringOf } from "../driving/object-shapes.js";
import { bridgesOf } from "../sim/bridges.js";
import { button, help, iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { tripSettings } from "./trip-form.js";

/**
 * @import {App} from "../app/types.js"
 * @import {Trip} from "./trip-form.js"
 */

const NEW_TRIP = { implement: { length_m: 5, width_m: 3 }, repeat: true };
const PLAYER = AGENT_KINDS.indexOf("player");

/** @param {App} app */
const tripsOf = ({ store }) => /** @type {Trip[] | undefined} */ (store.state.scenario.trips) ?? [];

/**
 * @param {App} app
 * @param {Trip[]} trips
 */
const setTrips = (app, trips) => changeScenario(app, { trips }, "The trips were left as they were");

/**
 * The trips' tractors are the last agents, but for the player's.
 * @param {App} app
 * @param {number} index
 */
function idOf(app, index) {
  const frame = app.store.state.snapshot?.frame ?? new Float64Array();
  const hasPlayer = frame.at(AGENT.kind - AGENT.stride) === PLAYER;
  return frame.length / AGENT.stride - Number(hasPlayer) - tripsOf(app).length + index;
}

/** @param {App} app */
async function drawTrip(app) {
  const hint =
    "Mark its start, each turn and its end. Between marks on the highway it keeps to a lane.";
  const line = await app.tools.pickLine({ title: "Draw a tractor's route", hint });
  if (!line) return;
  const { site } = app.store.state;
  const trips = [
    ...tripsOf(app),
    { points: ringOf(line), ...NEW_TRIP, ...(site && bridgesOf(site)) },
  ];
  await setTrips(app, trips);
  if (tripsOf(app) === trips) app.store.set({ selected: idOf(app, trips.length - 1) });
}

/**
 * @param {App} app
 * @param {Trip} trip
 * @param {number} index
 */
function tripCard(app, trip, index) {
  const { store, panel } = app;
  const name = trip.name || `Trip ${index + 1}`;
  const follow = iconButton("follow", `Follow ${name}`, () => {
    store.set({ selected: idOf(app, index), following: true });
    panel.fold();
  });
  const remove = iconButton("close", `Remove ${name}`, () =>
    setTrips(app, tripsOf(app).toSpliced(index, 1)),
  );
  return h(
    "section",
    { class: "trip stack", "aria-label": name },
    h("header", {}, h("h3", {}, name), follow, remove),
    ...tripSettings(trip, store.state.units, (changed) => {
      void setTrips(app, tripsOf(app).with(index, changed));
    }),
  );
}

/**
 * The scenario's trips, and the tool that adds one.
 * @param {App} app
 */
export function tripControls(app) {
  const list = h("div", { class: "stack" });
  let shownKey = "";
  app.store.watch(["scenario", "units"], ({ units }) => {
    const key = JSON.stringify([units, tripsOf(app)]);
    if (key === shownKey) return;
    shownKey = key;
    fill(list, ...tripsOf(app).map((trip, index) => tripCard(app, trip, index)));
  });
  return [
    help("Send a tractor along the highway, across it or off it. A change restarts the run."),
    button("Draw a route", () => drawTrip(app), { icon: "plus" }),
    list,
  ];
}
