import { belongsToFocus } from "../ui/keys.js";

/** @typedef {"forward" | "reverse" | "left" | "right" | "brake" | "slow"} Action */

/**
 * By place on the keyboard, so that W, A, S and D keep their shape on every layout.
 * @type {Record<string, Action>}
 */
const ACTIONS = {
  KeyW: "forward",
  ArrowUp: "forward",
  KeyS: "reverse",
  ArrowDown: "reverse",
  KeyA: "left",
  ArrowLeft: "left",
  KeyD: "right",
  ArrowRight: "right",
  Space: "brake",
  ShiftLeft: "slow",
  ShiftRight: "slow",
};

/**
 * Takes the driving keys from their usual bindings until `signal`.
 * @param {() => void} changed
 * @param {AbortSignal} signal
 * @returns {() => Action[]} what is held down
 */
export function watchKeys(changed, signal) {
  /** @type {Set<string>} */
  const held = new Set();
  /** @param {KeyboardEvent} event */
  function press(event) {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    // macOS reports no release of a key while Command is down.
    if (event.metaKey) releaseAll();
    if (!ACTIONS[event.code] || isShortcut || belongsToFocus(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    held.add(event.code);
    changed();
  }
  function releaseAll() {
    held.clear();
    changed();
  }
  addEventListener("keydown", press, { capture: true, signal });
  addEventListener("keyup", ({ code }) => held.delete(code) && changed(), { signal });
  addEventListener("blur", releaseAll, { signal });
  return () => [...held].map((code) => ACTIONS[code]);
}
