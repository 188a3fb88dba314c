export const HTML_NAME = '<img src=x onerror="alert(1)">';

/** Overlaps, holes, ties, a field past the extent, and attributes that are easily lost. */
export const awkwardSite = () => ({
  "site.json": {
    name: `Ferme & ${HTML_NAME}`,
    origin: { lat: -34.02, lon: 20.44 },
    extent: [0, 0, 140, 100],
    traffic_side: "left",
    owner: { since: 1921 },
    lot: { entry: [5, 75], yaw_deg: 180 },
    roads: [{ name: "Lane", width_m: 5.5, layer: 1, points: [0, 98, 60.12345, 99, 140, 97] }],
    buildings: [{ name: "007", kind: "barn", height_m: 6, ring: [1, 91, 9, 91, 9, 95] }],
    fields: [
      {
        id: "=1+1",
        crop: "none",
        entrance: [50, 80],
        ring: [0, 0, 100, 0, 100, 80, 0, 80],
        holes: [[10, 10, 30, 12, 20, 30]],
        properties: {
          id: 7,
          crop: "maïs",
          name: " padded ",
          description: "two\r\nlines\u0007 ]]> &amp;",
          headland: "12 m",
          "attribute:id": "",
          yields: [9.5, null],
          organic: false,
          unknown: null,
        },
      },
      { id: HTML_NAME, ring: [80, 40, 160, 35, 150, 90, 85, 85] },
    ],
  },
  "surface_polygons.json": {
    classes: ["gravel", "asphalt", "dirt"],
    polygons: [
      { id: "A", class: 1, priority: 4, ring: [500, 2000, 13000, 5000, 12000, 6100, 500, 2700] },
      {
        id: "B",
        class: "gravel",
        priority: -2,
        ring: [1500, 500, 1500, 7000, 11000, 7500, 9000, 500],
        holes: [[4000, 5000, 6000, 5000, 5000, 6500]],
        properties: { class: "private", priority: "high" },
      },
      { id: "C", class: "dirt", priority: -2, ring: [7000, 1000.125, 12000, 1500, 9500, 9000] },
    ],
  },
});
