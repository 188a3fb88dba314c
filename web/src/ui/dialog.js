import "./dialog.css";
import { button, field, iconButton } from "./controls.js";
import { h } from "./dom.js";

/**
 * Shows a modal dialog, which removes itself when closed.
 * @param {string} title
 * @param {import("./dom.js").Child[]} body
 */
export function showDialog(title, ...body) {
  const close = iconButton("close", "Close", () => dialog.close());
  const heading = h("header", {}, h("h2", {}, title), close);
  const dialog = h("dialog", { "aria-label": title }, heading, ...body);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {{title: string, body: Node[], confirm: string}} question
 * @returns {Promise<boolean>} whether the user agreed
 */
export function ask({ title, body, confirm }) {
  const answers = h(
    "div",
    { class: "row end" },
    button("Cancel", () => dialog.close()),
    button(confirm, () => dialog.close("yes"), { primary: true }),
  );
  const dialog = showDialog(title, ...body, answers);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * Shows text, selected and ready to copy.
 * @param {string} title
 * @param {{label: string, text: string}} offer
 * @param {import("./dom.js").Child[]} below
 */
export function offerText(title, { label, text }, ...below) {
  const input = h("input", { readonly: true, value: text });
  showDialog(title, field(label, input), ...below);
  input.focus();
  input.select();
}
