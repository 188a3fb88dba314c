// What every state of the page must satisfy, in both colour schemes.
import { join } from "node:path";
import axe from "axe-core";

/** Runs in the page. */
async function axeFaults(options) {
  const { violations } = await globalThis.axe.run({ ...options, resultTypes: ["violations"] });
  return violations.flatMap(({ id, impact, nodes }) =>
    nodes.map(({ target, any }) => `${impact} ${id}: ${target} ${any[0]?.message ?? ""}`),
  );
}

/** Runs in the page: controls that are small or out of reach, and boxes that overflow sideways. */
function layoutFaults() {
  const { document, getComputedStyle, innerWidth, innerHeight } = globalThis;
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = [];
  const nameOf = (element) =>
    `${element.localName}.${element.className} “${(element.ariaLabel ?? element.textContent).slice(0, 30)}”`;
  const shown = (selector) =>
    [root, ...root.querySelectorAll("*")].filter(
      (element) =>
        element.matches(selector) &&
        element.checkVisibility() &&
        // Maps and the rail of tabs are meant to reach past their edges.
        !element.closest(".leaflet-container, .tabs"),
    );
  for (const control of shown("button, input, select, textarea, summary")) {
    const box = (control.closest("label.check") ?? control).getBoundingClientRect();
    if (Math.min(box.width, box.height) < 23.99) faults.push(`small: ${nameOf(control)}`);
    if (box.left < 0 || box.right > innerWidth) faults.push(`off the side: ${nameOf(control)}`);
  }
  for (const box of shown("body, dialog, .page, .card, .notice, .button, .places, .choices")) {
    if (box.matches(".actions *")) continue;
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`overflows: ${nameOf(box)}`);
  }
  const floating = shown(".stage .card, .notice, #incident p").map((element) => ({
    element,
    box: element.getBoundingClientRect(),
  }));
  const stage = document.querySelector(".stage").getBoundingClientRect();
  floating.forEach(({ element, box }, at) => {
    if (box.top < stage.top || box.bottom > stage.bottom) faults.push(`cut: ${nameOf(element)}`);
    for (const { element: other, box: b } of floating.slice(at + 1)) {
      if (box.left < b.right && b.left < box.right && box.top < b.bottom && b.top < box.bottom) {
        faults.push(`overlap: ${nameOf(element)} and ${nameOf(other)}`);
      }
    }
  });
  if (root.localName === "dialog") {
    const isCut = root.scrollHeight > root.clientHeight + 1;
    if (root.getBoundingClientRect().bottom > innerHeight) faults.push("the dialog is too tall");
    if (isCut && getComputedStyle(root).overflowY === "hidden") faults.push("the dialog is cut");
  }
  return faults;
}

/**
 * Gives a function that checks the page as it stands and adds what is wrong to `faults`.
 * With HEADLAND_SHOTS set to a folder, it saves a screenshot of each state there too.
 */
export async function auditor(page, faults, device) {
  await page.evaluate(axe.source);
  let count = 0;
  return async (state) => {
    count += 1;
    await page.evaluate(() => globalThis.document.getAnimations().forEach((one) => one.finish()));
    const found = await page.evaluate(layoutFaults);
    for (const [colorScheme, options] of [
      ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }],
      ["light", { rules: { "target-size": { enabled: true } } }],
    ]) {
      await page.emulateMedia({ colorScheme });
      found.push(...(await page.evaluate(axeFaults, options)).map((f) => `${colorScheme} ${f}`));
      const folder = process.env.HEADLAND_SHOTS;
      const name = `${device}-${colorScheme}-${String(count).padStart(2, "0")}.png`;
      if (folder) await page.screenshot({ path: join(folder, name) });
    }
    faults.push(...found.map((fault) => `${state}: ${fault}`));
  };
}
