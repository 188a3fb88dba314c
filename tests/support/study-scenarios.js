// A slow tractor on a one-lane highway, met by attentive drivers and by late ones.
import { ORIGIN } from "./tiny-sites.js";

export const ROAD = {
  origin: ORIGIN,
  roads: [{ name: "US52", points: [0, 0, 3000, 0], lane_offsets_m: [2] }],
};

export const CALM = {
  vehicles: false,
  workers: false,
  flow: { vehicles_per_hour: 900 },
  trips: [{ along: { from_m: 600 }, speed_mps: 6.7 }],
};

export const RISKY = { ...CALM, drivers: { reaction_s: 2.5, sight_m: 60 } };
