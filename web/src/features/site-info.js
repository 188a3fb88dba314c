import "./site-info.css";
import { writePreference } from "../app/preferences.js";
import { formatNumber, formatQuantity } from "../base/units.js";
import { choices, facts, help } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/** @import {App} from "../app/types.js" */

/** @param {App} app */
function addUnits({ store, panel, keys }) {
  /** @param {import("../base/units.js").UnitSystem} units */
  function choose(units) {
    writePreference("units", units);
    store.set({ units });
  }
  const switcher = choices(
    "Units",
    [
      ["us", "US"],
      ["metric", "Metric"],
    ],
    choose,
  );
  store.watch(["units"], ({ units }) => switcher.select(units));
  panel.addSection("layers", "Units", switcher.element);
  keys.add({
    key: "m",
    does: "Switch between US and metric units",
    run: () => choose(store.state.units === "us" ? "metric" : "us"),
  });
}

/**
 * The site's name, its caveats and credits, and the units it is shown in.
 * @param {App} app
 */
export function installSiteInfo(app) {
  const { store, panel, slots } = app;
  const title = h("button", { type: "button", class: "site-title", title: "About this site" });
  title.addEventListener("click", () => panel.show("site"));
  slots.title.append(title);
  const about = h("div", { class: "stack" });
  panel.addSection("site", "About this site", about);

  store.watch(["site", "units"], ({ site, units }) => {
    title.hidden = !site;
    if (!site) return;
    const name = site.name || "Unnamed site";
    const [minX, minY, maxX, maxY] = site.extent;
    const sides = [maxX - minX, maxY - minY].map((side) =>
      formatQuantity(units, "length", side, 0),
    );
    document.title = `${name} · Headland`;
    fill(title, h("strong", {}, name), site.note && h("span", {}, site.note));
    fill(
      about,
      site.note && h("p", {}, site.note),
      facts([
        ["Size", sides.join(" × ")],
        ["Origin", `${site.origin.lat.toFixed(5)}, ${site.origin.lon.toFixed(5)}`],
        ["Fields", formatNumber(site.fields.length)],
        ["Surface polygons", formatNumber(site.polygons.length)],
        ["Terrain", site.terrain ? site.terrain.note || `${site.terrain.cell_m} m grid` : "none"],
        ["Digest", site.digest],
      ]),
      ...site.credits.map(help),
    );
  });
  addUnits(app);
}
