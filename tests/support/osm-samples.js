// A made-up piece of OpenStreetMap, laid out in metres.
import { createFrame } from "headland";

export const ORIGIN = { lat: 50, lon: 11 };
export const box = (x, y, side) => [
  [x, y],
  [x + side, y],
  [x + side, y + side],
  [x, y + side],
  [x, y],
];

/** Ways as Overpass gives them with `out geom`. Each is [tags, points]. */
export async function overpassOf(ways, origin = ORIGIN) {
  const frame = await createFrame(origin);
  const elements = ways.map(([tags, points], at) => ({
    ...{ type: "way", id: at + 1, tags },
    geometry: points.map(([x, y]) => frame.toLatLon(x, y)),
  }));
  return { version: 0.6, generator: "Overpass API", elements };
}

export const fileOf = (content, name = "map.json") => ({
  name,
  bytes: Buffer.from(typeof content === "string" ? content : JSON.stringify(content)),
});

const MOTORWAY = { highway: "motorway", ref: "A 1", oneway: "yes", lanes: "2" };

/** Carriageways 20 m apart about y = -300; the eastbound one is on the south, or right, side. */
export const motorway = (eastbound_y = -290) => [
  [
    MOTORWAY,
    [
      [-600, eastbound_y],
      [-20, eastbound_y],
    ],
  ],
  [
    { ...MOTORWAY, bridge: "yes" },
    [
      [-20, eastbound_y],
      [20, eastbound_y],
    ],
  ],
  [
    MOTORWAY,
    [
      [20, eastbound_y],
      [600, eastbound_y],
    ],
  ],
  [
    MOTORWAY,
    [
      [600, -600 - eastbound_y],
      [100, -600 - eastbound_y],
    ],
  ],
  [
    { ...MOTORWAY, oneway: "-1" },
    [
      [-600, -600 - eastbound_y],
      [100, -600 - eastbound_y],
    ],
  ],
];

export const FARM = [
  [
    { highway: "unclassified", name: "Mill Lane" },
    [
      [-400, 0],
      [0, 0],
      [400, 0],
    ],
  ],
  [
    { highway: "track", tracktype: "grade5" },
    [
      [0, 0],
      [0, -450],
    ],
  ],
  [
    { highway: "footway" },
    [
      [200, 0],
      [200, 200],
    ],
  ],
  [{ landuse: "farmland" }, box(10, -160, 150)],
  [{ landuse: "farmland", crop: "wheat;barley" }, box(-160, -160, 150)],
  [{ landuse: "forest" }, box(-400, 10, 300)],
  [{ building: "barn" }, box(60, 15, 20)],
];
