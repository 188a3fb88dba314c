// Import this lazily: it brings uPlot.
import "uplot/dist/uPlot.min.css";
import "./chart.css";
import uPlot from "uplot";
import { formatNumber } from "../base/units.js";
import { h } from "./dom.js";

/**
 * @typedef {object} Series
 * @property {string} label with its unit
 * @property {number} [decimals]
 * @property {string} [colour] a custom property of the page; "--accent" by default
 * @property {boolean} [filled]
 * @property {number} [width_px]
 *
 * @typedef {object} ChartOptions
 * @property {string} name says what it shows, to a screen reader
 * @property {Series} x
 * @property {Series[]} lines
 * @property {number} [height_px]
 * @property {boolean} [legend]
 * @property {(index: number | null) => void} [onCursor]
 */

const FONT = "11px system-ui, sans-serif";
const KEY_STEPS = 50;
const dark = matchMedia("(prefers-color-scheme: dark)");

/** A line chart as wide as its parent, in the page's colours. Arrow keys move its cursor. */
export class Chart {
  element = h("div", { class: "chart", tabindex: 0, role: "group" });
  #plot;
  #sizes;
  #ended = new AbortController();

  /** @param {ChartOptions} options */
  constructor({ name, x, lines, height_px = 150, legend = true, onCursor }) {
    this.element.ariaLabel = name;
    /** @type {(property: string, alpha?: string) => () => string} */
    const colourOf =
      (property, alpha = "") =>
      () =>
        getComputedStyle(document.body).getPropertyValue(property).trim() + alpha;
    const rule = { stroke: colourOf("--line"), width: 1 };
    const axis = { stroke: colourOf("--muted"), font: FONT, grid: rule, ticks: { show: false } };
    /** @type {(series: Series) => uPlot.Series} */
    const seriesOf = ({ label, decimals, colour = "--accent", filled, width_px = 2 }) => ({
      label,
      value: (_, value) => (value === null ? "–" : formatNumber(value, decimals)),
      stroke: colourOf(colour),
      fill: filled ? colourOf(colour, "2e") : undefined,
      fillTo: (plot) => plot.scales.y.min ?? 0,
      width: width_px,
      points: { show: false },
    });
    /** @type {uPlot.Options} */
    const options = {
      width: 240,
      height: height_px,
      padding: [8, 12, 0, 0],
      scales: { x: { time: false } },
      axes: [
        { ...axis, size: 22 },
        { ...axis, size: 44, space: 24 },
      ],
      series: [x, ...lines].map(seriesOf),
      legend: { show: legend },
      cursor: { y: false, ...(!legend && { points: { show: false } }) },
      hooks: { setCursor: [(plot) => onCursor?.(plot.cursor.idx ?? null)] },
    };
    this.#plot = new uPlot(options, [[], ...lines.map(() => [])], this.element);
    this.#sizes = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width) this.#plot.setSize({ width: contentRect.width, height: height_px });
    });
    this.#sizes.observe(this.element);
    dark.addEventListener("change", () => this.#plot.redraw(), { signal: this.#ended.signal });
    this.element.addEventListener("keydown", (event) => this.#moveByKey(event));
  }

  /**
   * @param {Float64Array | number[]} x in rising order
   * @param {(Float64Array | (number | null)[])[]} lines null is a gap
   */
  show(x, ...lines) {
    this.#plot.setData([x, ...lines]);
  }

  remove() {
    this.#ended.abort();
    this.#sizes.disconnect();
    this.#plot.destroy();
    this.element.remove();
  }

  /** @param {KeyboardEvent} event */
  #moveByKey(event) {
    const move = { ArrowLeft: -1, ArrowRight: 1, Home: -KEY_STEPS, End: KEY_STEPS }[event.key];
    if (!move) return;
    event.preventDefault();
    event.stopPropagation();
    const width = this.#plot.over.clientWidth;
    const left = Math.max(this.#plot.cursor.left ?? 0, 0) + (move * width) / KEY_STEPS;
    this.#plot.setCursor({ left: Math.min(Math.max(left, 0), width), top: 0 });
  }
}
