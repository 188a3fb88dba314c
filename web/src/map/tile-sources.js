import L from "leaflet";
import { h } from "../ui/dom.js";
import { MAX_ZOOM } from "./create-map.js";

/** @import {TileSource} from "../app/config.js" */

const PLACEHOLDERS = ["x", "y", "-y", "z", "s", "r"];

/**
 * Why a source cannot be used, or null if it can.
 * @param {TileSource} source
 */
export function sourceProblem(source) {
  if (typeof source?.url !== "string" || !source.url) return "A tile source needs a url.";
  const { url, type, layers } = source;
  if (type === "wms") return layers ? null : "A WMS source needs the names of its layers.";
  const names = [...url.matchAll(/\{([^}]*)\}/g)].map(([, name]) => name);
  const unknown = names.find((name) => !PLACEHOLDERS.includes(name));
  if (unknown !== undefined) return `Replace {${unknown}} in the tile address with its value.`;
  const complete = ["x", "y", "z"].every((axis) => names.some((name) => name.endsWith(axis)));
  return complete ? null : "An XYZ tile address needs {z}, {x} and {y}.";
}

/**
 * Leaflet takes a credit as markup, so the text is escaped by building it as an element.
 * @param {TileSource} source
 */
export function creditOf({ attribution, attribution_url = "" }) {
  if (!attribution) return undefined;
  const href = /^https?:/.test(attribution_url) && attribution_url;
  return h(href ? "a" : "span", { href }, String(attribution)).outerHTML;
}

/**
 * A layer whose last level is enlarged when the map zooms past it.
 * @param {TileSource} source
 */
export function tileLayerOf(source) {
  const options = {
    maxZoom: MAX_ZOOM,
    maxNativeZoom: source.max_native_zoom ?? (source.type === "wms" ? MAX_ZOOM : 19),
  };
  if (source.type !== "wms") return L.tileLayer(source.url, options);
  const request = { layers: source.layers, format: "image/png", transparent: true };
  return L.tileLayer.wms(source.url, { ...options, ...request });
}
