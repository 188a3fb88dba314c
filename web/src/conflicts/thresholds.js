import { field, help, numberInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** Key, label, default, least, most and help. */
const SETTINGS = /** @type {const} */ ([
  [
    "ttc_s",
    "Time to collision, TTC (s)",
    3,
    0.1,
    30,
    "A near miss if two would collide sooner at their present speeds.",
  ],
  [
    "drac_mps2",
    "Deceleration to avoid a crash, DRAC (m/s²)",
    3,
    0.1,
    20,
    "A near miss if one must brake harder than this.",
  ],
  [
    "pet_s",
    "Post-encroachment time, PET (s)",
    2,
    0.1,
    5,
    "A near miss if one crosses the other's path sooner after it.",
  ],
  ["range_m", "Range (m)", 150, 10, 1000, "Two that are further apart are not measured."],
]);

/**
 * @param {import("../app/types.js").App} app
 * @param {(settings: Record<string, number>) => void} change
 */
export function thresholds({ store }, change) {
  const given = () => {
    const { conflicts } = store.state.scenario;
    return /** @type {Record<string, number>} */ (
      typeof conflicts === "object" ? { ...conflicts } : {}
    );
  };
  const fields = SETTINGS.map(([key, label, usual, min, max, text]) => {
    const input = numberInput({ min, max, step: "any", required: true });
    input.addEventListener("change", () => {
      if (input.reportValidity()) change({ ...given(), [key]: input.valueAsNumber });
    });
    store.watch(
      ["opening"],
      ({ opening }) => opening || (input.value = String(given()[key] ?? usual)),
    );
    return h("div", { class: "field" }, field(label, input), help(text));
  });
  return h(
    "details",
    { class: "thresholds" },
    h("summary", {}, "Thresholds"),
    h("div", { class: "stack" }, ...fields),
  );
}
