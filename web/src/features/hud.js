import "./hud.css";
import { BASE_GRIP } from "headland";
import { formatName, formatNumber, formatQuantity } from "../base/units.js";
import { objectColour } from "../map/paint-objects.js";
import { CLASS_COLOURS } from "../map/palette.js";
import { facts, swatch } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

const WHEELS = ["Front left", "Front right", "Rear left", "Rear right"];

/**
 * @param {import("headland").Ground} ground
 * @param {number} index
 */
function wheel({ object, profile, surface, forward_friction }, index) {
  const isBare = object < 0;
  return h(
    "li",
    { "aria-label": `${WHEELS[index]} wheel` },
    swatch(isBare ? CLASS_COLOURS[surface] : objectColour(profile)),
    h("span", {}, formatName(isBare ? surface : profile)),
    h("small", {}, `grip ${formatNumber(BASE_GRIP * forward_friction, 2)}`),
  );
}

/** @param {import("headland").Player} player */
function warningOf({ rollover_risk, blocked, activity }) {
  if (rollover_risk) return "Rollover risk";
  if (blocked) return "Blocked";
  return activity === "sliding" ? "Sliding" : "";
}

/**
 * The tractor's speed, tilt and ground, while it is driven or a drive replays.
 * @param {import("../app/types.js").App} app
 */
export function installHud({ store, slots }) {
  const speed = h("h2");
  const status = h("span", { class: "hud-status" });
  const wheels = h("ul", { class: "hud-wheels" });
  const tilt = h("div");
  const card = h(
    "section",
    { id: "hud", class: "card", "aria-label": "Your tractor" },
    h("header", {}, speed, status),
    wheels,
    tilt,
  );
  slots.cards.prepend(card);
  store.watch(["snapshot", "driving", "units"], ({ snapshot, driving, units }) => {
    const player = snapshot?.player;
    card.hidden = !player || !(driving || player.speed_mps !== 0);
    if (!player || card.hidden) return;
    const warning = warningOf(player);
    speed.textContent = formatQuantity(units, "speed", Math.abs(player.speed_mps));
    status.textContent = warning || (player.activity === "reversing" ? "Reversing" : "");
    status.classList.toggle("warning", warning !== "");
    fill(wheels, ...player.wheels.map(wheel));
    const angles = facts([
      ["Pitch", `${formatNumber(player.pitch_deg, 1)}°`],
      ["Roll", `${formatNumber(player.roll_deg, 1)}°`],
    ]);
    fill(tilt, angles);
  });
}
