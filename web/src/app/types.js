/**
 * @typedef {Awaited<ReturnType<typeof import("headland").loadSite>>} Site
 * @typedef {ReturnType<Site["simulate"]>} Simulation
 * @typedef {ReturnType<typeof import("headland").decodeLink>} Link
 * @typedef {Link["scenario"]} Scenario
 * @typedef {import("./app.js").App} App
 * @typedef {import("./store.js").Store} Store
 * @typedef {{x: number, y: number}} Point
 */
export {};
