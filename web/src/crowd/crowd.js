import L from "leaflet";

/** @typedef {import("./worker.js").Request} Request */

/**
 * A picture of many marks, drawn in a worker. It comes about a frame late, so it is pinned to the
 * ground it was drawn for.
 */
export class Crowd {
  /** False where the worker cannot run; the marks are then stroked like any others. */
  works = typeof OffscreenCanvas !== "undefined";
  #map;
  #canvas = L.DomUtil.create("canvas", "crowd-canvas");
  /** @type {L.SVGOverlay | undefined} */
  #overlay;
  /** @type {Worker | undefined} */
  #worker;
  #busy = false;
  /** @type {L.LatLngBounds | undefined} of the picture being drawn, while that is wanted */
  #bounds;
  /** @type {{request: Request, bounds: L.LatLngBounds} | undefined} */
  #next;

  /** @param {L.Map} map */
  constructor(map) {
    this.#map = map;
  }

  /**
   * While the worker is busy, only the latest request is kept.
   * @param {Request} request
   * @param {L.LatLngBounds} bounds
   */
  show(request, bounds) {
    this.#next = { request, bounds };
    this.#send();
  }

  hide() {
    this.#next = this.#bounds = undefined;
    this.#overlay?.remove();
  }

  #send() {
    if (this.#busy || !this.#next) return;
    const { request, bounds } = this.#next;
    [this.#busy, this.#bounds, this.#next] = [true, bounds, undefined];
    this.#worker ??= this.#start();
    this.#worker.postMessage(request, [request.marks.buffer]);
  }

  #start() {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => {
      if (this.#bounds) this.#place(data, this.#bounds);
      else data.close();
      this.#busy = false;
      this.#send();
    });
    worker.addEventListener("error", () => {
      this.works = false;
      this.hide();
    });
    return worker;
  }

  /**
   * @param {ImageBitmap} picture
   * @param {L.LatLngBounds} bounds
   */
  #place(picture, bounds) {
    const canvas = this.#canvas;
    const { width, height } = picture;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
    // Leaflet's SVG overlay places and zooms any element.
    const element = /** @type {SVGElement} */ (/** @type {unknown} */ (canvas));
    this.#overlay ??= L.svgOverlay(element, bounds, { pane: "agents" });
    if (!this.#overlay.getBounds().equals(bounds, 0)) this.#overlay.setBounds(bounds);
    if (!this.#map.hasLayer(this.#overlay)) this.#overlay.addTo(this.#map).setZIndex(1);
  }
}
