import { formatName } from "../base/units.js";

/**
 * "Tractor no. 17"; a highway car goes by its model.
 * @param {import("./types.js").Site} site
 * @param {{id: number, kind: string, model: number}} agent
 */
export function nameOf(site, { id, kind, model }) {
  if (kind === "player") return "Your tractor";
  const modelName = kind === "car" || kind === "truck" ? site.carModels[model]?.name : undefined;
  return `${modelName ?? formatName(kind)} no. ${id}`;
}
