import L from "leaflet";

/** @param {ArrayLike<number>} latLon flat: lat, lon, … */
export const latLngsOf = (latLon) =>
  Array.from({ length: latLon.length / 2 }, (_, at) =>
    L.latLng(latLon[2 * at], latLon[2 * at + 1]),
  );
