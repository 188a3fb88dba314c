import "./touch.css";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @import {Action} from "./keyboard.js" */

/**
 * Shows buttons to hold, for two thumbs, until `signal`.
 * @param {HTMLElement} dock
 * @param {() => void} changed
 * @param {AbortSignal} signal
 * @returns {() => Action[]} what is held down
 */
export function showPedals(dock, changed, signal) {
  /** @type {Map<number, Action>} by pointer */
  const held = new Map();
  /**
   * @param {Action} action
   * @param {string} label
   */
  function pedal(action, label) {
    const element = h(
      "button",
      { type: "button", class: `card pedal ${action}`, "aria-label": label, tabindex: -1 },
      action === "brake" ? label : icon("chevron"),
    );
    function show() {
      element.classList.toggle("held", [...held.values()].includes(action));
      changed();
    }
    element.addEventListener("pointerdown", ({ pointerId }) => {
      element.setPointerCapture(pointerId);
      held.set(pointerId, action);
      show();
    });
    element.addEventListener("lostpointercapture", ({ pointerId }) => {
      held.delete(pointerId);
      show();
    });
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    return element;
  }
  const pedals = h(
    "div",
    { class: "pedals", role: "group", "aria-label": "Driving controls" },
    pedal("left", "Steer left"),
    pedal("right", "Steer right"),
    pedal("brake", "Brake"),
    pedal("forward", "Forward"),
    pedal("reverse", "Reverse"),
  );
  dock.before(pedals);
  signal.addEventListener("abort", () => pedals.remove());
  return () => [...held.values()];
}
