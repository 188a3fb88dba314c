import L from "leaflet";

/** @param {ArrayLike<number>} latLon flat: lat, lon, … */
export const latLngsOf = (latLon) =>
  Array.from({ length: latLon.length / 2 }, (_, at) =>
    L.latLng(latLon[2 * at], latLon[2 * at + 1]),
  );

/**
 * @param {import("headland").Frame} frame
 * @param {number} x_m
 * @param {number} y_m
 */
export function latLngAt(frame, x_m, y_m) {
  const { lat, lon } = frame.toLatLon(x_m, y_m);
  return L.latLng(lat, lon);
}
