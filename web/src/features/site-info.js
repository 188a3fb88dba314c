import "./site-info.css";
import { formatNumber, formatQuantity } from "../base/units.js";
import { facts, help } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/** @import {App} from "../app/types.js" */

/**
 * The site's name, its caveats and credits.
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
}
