// What the targets' seeds share. All of it is invented.
import { readFileSync } from "node:fs";
import { describeImport, importFiles, loadSite } from "headland";
import { greyPng, hills, sampled } from "../../support/height-files.js";
import { pngOf } from "../../support/photo-sites.js";

const coreSeed = (name) =>
  Buffer.from(
    JSON.stringify(JSON.parse(readFileSync(new URL(`../seeds/${name}.json`, import.meta.url)))),
  );

const document = JSON.parse(coreSeed("site"));
document.terrain.file = "ground.png";

export const SCENARIO = coreSeed("scenario");
export const SITE = {
  "site.json": Buffer.from(JSON.stringify(document)),
  "surface_polygons.json": coreSeed("surfaces"),
  "npc_cars.json": coreSeed("cars"),
  "ground.png": greyPng(sampled(Uint16Array, 21, 13, hills), 21, 13),
  "a.png": pngOf(16, 16, (col, row) => [9 * col, 9 * row, 40]),
};

export const UTM_WKT =
  'PROJCS["NAD_1983_UTM_Zone_16N",GEOGCS["GCS_North_American_1983",DATUM["D_North_American_1983",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",-87.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]';

export const inputsOf = (files) => Object.entries(files).map(([name, bytes]) => ({ name, bytes }));
export const only = (files) => Object.values(files)[0];
export const textOf = (files) => new TextDecoder().decode(only(files));

/** Loads a site, and reads what JavaScript takes from its files. */
export async function opened(source, use = () => {}) {
  const site = await loadSite(source);
  try {
    const { extent, origin, fields, roads, warnings } = site;
    const outlines = [fields.map(({ rings }) => rings), roads.map(({ points }) => points)];
    return {
      extent,
      origin,
      outlines,
      warnings,
      height: site.heightAt(9, 9),
      used: await use(site),
    };
  } finally {
    site.dispose();
  }
}

/** As `headland import` does. */
export const importing = (options) => async (files) => {
  const { files: made, report } = await importFiles(inputsOf(files), options);
  return { ...(await opened(made)), report, warnings: describeImport(report).slice(1) };
};
