// The last step of an import that has roads.
import { openDraft } from "../farmstead/draft.js";
import { proposeFarmstead } from "../farmstead/farmstead.js";
import { listMainRoads, makeHighway } from "../farmstead/highway.js";

/** @import {Proposal} from "../farmstead/index.js" */

/** A lesser road is left to the farm's vehicles, which cannot cross a highway. */
const HIGHWAY_KINDS = ["motorway", "trunk", "primary"];

/**
 * @param {Proposal["files"]} source
 * @param {import("./types.js").ImportOptions} options
 * @returns {Promise<Proposal>}
 */
export async function enliven(source, { farmstead, highway, traffic_side: side }) {
  const { document, save } = await openDraft(source);
  const { roads = [] } = document;
  if (side) document.traffic_side = side;
  const given = save();
  const hasOne = roads.some((road) => road.highway ?? road.name === "US52");
  const mains = farmstead && highway === undefined && !hasOne ? await listMainRoads(given) : [];
  const road = highway ?? mains.find(({ kind = "" }) => HIGHWAY_KINDS.includes(kind))?.name;
  const first = road ? await makeHighway(given, { road, side }) : { files: given, notes: [] };
  if (!farmstead || roads.length === 0) return first;
  const { files, notes } = await proposeFarmstead(first.files);
  return { files, notes: [...first.notes, ...notes] };
}
