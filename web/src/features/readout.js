import "./readout.css";
import { formatName, formatNumber, formatQuantity } from "../app/units.js";
import { boundsOf } from "../map/create-map.js";
import { CLASS_COLOURS } from "../map/palette.js";
import { facts, iconButton, swatch } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/** @typedef {{cursor: import("leaflet").Point} | {pinned: import("leaflet").LatLng}} Target */

/** Past this distance from the site there is nothing to read. */
const REACH_M = 20_000;

/**
 * @param {import("../app/types.js").Site} site
 * @param {ReturnType<import("../app/types.js").Site["groundAt"]>} ground
 * @param {import("../app/units.js").UnitSystem} units
 * @param {import("headland").Earthworks | null} works
 */
function groundFacts(site, ground, units, works) {
  const { polygon, field, x_m, y_m } = ground;
  const [minX, minY, maxX, maxY] = site.extent;
  const inside = x_m >= minX && x_m <= maxX && y_m >= minY && y_m <= maxY;
  const crop = field?.crop === "none" ? "empty" : field?.crop;
  const noPolygon = inside ? "none" : "none, outside the site";
  const polygonName = polygon && (polygon.id || `number ${polygon.index + 1}`);
  const height_m = works?.heightAt(x_m, y_m) ?? ground.height_m;
  const moved_m = height_m - ground.height_m;
  const moved = formatQuantity(units, "length", Math.abs(moved_m), 2);
  return facts([
    ["Polygon", polygon ? `${polygonName} · priority ${polygon.priority}` : noPolygon],
    ["Field", field ? [field.id, crop].filter(Boolean).join(" · ") : "none"],
    ["Height", site.terrain || works ? formatQuantity(units, "length", height_m) : "no terrain"],
    [moved_m < 0 ? "Cut" : "Fill", Math.abs(moved_m) > 0.005 && moved],
    ["Cover", works?.isStrippedAt(x_m, y_m) && "stripped"],
    ["Slope", `${formatNumber(works?.slopeAt(x_m, y_m) ?? ground.slope_deg, 1)}°`],
    ["Lat, lon", `${ground.lat.toFixed(6)}, ${ground.lon.toFixed(6)}`],
    ["x, y", `${x_m.toFixed(2)}, ${y_m.toFixed(2)} m`],
  ]);
}

/**
 * @param {import("headland").Detection} detection
 * @param {boolean} isBuiltIn
 */
function colourFacts({ average, entry, profile }, isBuiltIn) {
  const rgb = average.map(Math.round);
  const list = facts([
    ["Colour", rgb.join(", ")],
    [isBuiltIn ? "Nearest built-in" : "Nearest", entry.rgb.join(", ")],
    ["Looks like", formatName(profile)],
  ]);
  const values = list.querySelectorAll("dd");
  [rgb, entry.rgb].forEach((bands, at) => values[at].prepend(swatch(`rgb(${bands})`)));
  list.classList.add("readout-colour");
  return list;
}

/**
 * The ground under the cursor or a tap. It asks the page's own copy of the site, never the worker.
 * @param {import("../app/types.js").App} app
 */
export function installReadout({ store, map, slots, keys }) {
  const heading = h("div", { class: "readout-class" });
  const details = h("div");
  const close = iconButton("close", "Close the readout", () => read(undefined));
  const card = h(
    "section",
    { id: "readout", class: "card", "aria-label": "Ground", hidden: true },
    h("header", {}, heading, close),
    details,
  );
  const pin = h("div", { class: "readout-pin", hidden: true });
  slots.cards.append(card);
  map.getContainer().append(pin);

  /** @type {Target | undefined} */
  let target;

  /** @param {Target | undefined} next */
  function read(next) {
    target = next;
    const { site, units, earthworks } = store.state;
    const place =
      next && ("pinned" in next ? next.pinned : map.containerPointToLatLng(next.cursor));
    card.hidden = pin.hidden = true;
    if (!site || !place || !boundsOf(site, site.extent, REACH_M).contains(place)) return;
    const { x, y } = site.frame.toLocal(place.lat, place.lng);
    const ground = site.groundAt(x, y);
    fill(heading, swatch(CLASS_COLOURS[ground.class]), h("h2", {}, formatName(ground.class)));
    fill(details, groundFacts(site, ground, units, earthworks));
    const { colour, scenario } = store.state;
    const reading = /** @type {import("headland").Scenario} */ ({
      colour,
      profiles: scenario.profiles,
    });
    const seen = site.orthophoto && site.colourAt(x, y, reading);
    if (seen) details.append(colourFacts(seen, Boolean(seen.entry.group)));
    card.hidden = false;
    pin.hidden = close.hidden = !("pinned" in next);
    const pixel = map.latLngToContainerPoint(place);
    pin.style.translate = `${pixel.x}px ${pixel.y}px`;
  }

  let touching = false;
  const container = map.getContainer();
  container.addEventListener("pointerdown", (event) => (touching = event.pointerType !== "mouse"));
  container.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") read({ cursor: map.mouseEventToContainerPoint(event) });
  });
  map.on("click", ({ latlng }) => touching && read({ pinned: latlng }));
  map.on("move", () => read(target));
  store.watch(["site"], () => read(undefined));
  store.watch(["units", "colour", "earthworks"], () => read(target));
  keys.add({
    key: "g",
    does: "Read the ground at the middle of the map",
    run() {
      read({ pinned: map.getCenter() });
      card.tabIndex = -1;
      card.focus();
    },
  });
}
