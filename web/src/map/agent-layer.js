import L from "leaflet";
import { beginDrawing, fitViewport } from "./viewport.js";

/** A screen-sized canvas for what moves. It lets pointer events through. */
export class AgentLayer extends L.Layer {
  #canvas = L.DomUtil.create("canvas", "agent-canvas leaflet-zoom-animated");
  #site;
  #paint;
  #pane;
  /** @type {{corner: L.Point, size: L.Point, zoom: number, viewport: import("./viewport.js").Viewport} | undefined} */
  #place;
  #zooming = false;

  /**
   * @param {import("../app/types.js").Site} site
   * @param {import("./site-tiles.js").Painter} paint
   * @param {string} [pane]
   */
  constructor(site, paint, pane = "agents") {
    super();
    this.#site = site;
    this.#paint = paint;
    this.#pane = pane;
  }

  /** @param {L.Map} map */
  onAdd(map) {
    map.getPane(this.#pane)?.append(this.#canvas);
    this.#cover();
    return this;
  }

  onRemove() {
    this.#canvas.remove();
    this.#place = undefined;
    this.#zooming = false;
    return this;
  }

  getEvents() {
    const settle = () => {
      this.#zooming = false;
      this.#cover();
    };
    return {
      move: () => this.#cover(),
      resize: () => this.#cover(),
      viewreset: settle,
      zoomend: settle,
      zoomanim: (/** @type {L.LeafletEvent} */ event) =>
        this.#animateZoom(/** @type {L.ZoomAnimEvent} */ (event)),
    };
  }

  /** The ground that the canvas covers. */
  get bounds() {
    if (!this.#place) return this._map.getBounds();
    const { corner, size, zoom } = this.#place;
    return L.latLngBounds([corner, corner.add(size)].map((at) => this._map.unproject(at, zoom)));
  }

  draw() {
    if (!this.#place) return;
    const { size, viewport } = this.#place;
    this.#paint(beginDrawing(this.#canvas, size, viewport), viewport);
  }

  /** Lays the canvas over what the map shows. */
  #cover() {
    if (this.#zooming) return;
    const map = this._map;
    const [size, zoom] = [map.getSize(), map.getZoom()];
    const position = map.containerPointToLayerPoint([0, 0]);
    const corner = position.add(map.getPixelOrigin());
    this.#place = { corner, size, zoom, viewport: fitViewport(this.#site, corner, size, zoom) };
    L.DomUtil.setTransform(this.#canvas, position, 1);
    Object.assign(this.#canvas.style, { width: `${size.x}px`, height: `${size.y}px` });
    this.draw();
  }

  /**
   * Scales the canvas with the tiles. Until the zoom ends it is still drawn at the old zoom.
   * @param {L.ZoomAnimEvent} event
   */
  #animateZoom({ center, zoom }) {
    if (!this.#place) return;
    this.#zooming = true;
    const map = this._map;
    const scale = map.getZoomScale(zoom, this.#place.zoom);
    const origin = map
      .project(center, zoom)
      .subtract(map.getSize().divideBy(2))
      .subtract(map.containerPointToLayerPoint([0, 0]))
      .round();
    const position = this.#place.corner.multiplyBy(scale).subtract(origin);
    L.DomUtil.setTransform(this.#canvas, position, scale);
  }
}
