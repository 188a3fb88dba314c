import { unzipSync } from "fflate";

const RASTER = /\.(?:raw|r16|png|tiff?|asc|hgt)(?:\.gz)?$/i;
const SIDECAR = /\.(?:prj|pgw|pngw|tfw|tifw|wld)$/i;
/** What GIS programs leave beside a raster. */
const CLUTTER = /\.(?:aux\.xml|ovr)$|(?:^|\/)(?:__macosx\/|\.)/i;

/**
 * The name of the raster that a file is, or that it holds if it is a zip with no site or fields.
 * @param {File} file
 */
async function rasterName(file) {
  if (!/\.zip$/i.test(file.name)) return RASTER.test(file.name) ? file.name : undefined;
  /** @type {string[]} */
  const names = [];
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    unzipSync(bytes, { filter: ({ name }) => names.push(name) < 0 });
  } catch {
    // The reader of sites says what is wrong with a zip.
    return undefined;
  }
  const isFarm = names.some((name) => /(?:^|\/)site\.json$|\.geojson$/i.test(name));
  return isFarm ? undefined : names.find((name) => RASTER.test(name));
}

/**
 * The one heightmap among some files, with those that place it; null if there is anything else.
 * @param {File[]} files
 */
export async function heightmapIn(files) {
  const sidecars = files.filter(({ name }) => SIDECAR.test(name));
  const [file, second] = files.filter(({ name }) => !SIDECAR.test(name) && !CLUTTER.test(name));
  const raster = file && !second && (await rasterName(file));
  return raster ? { file, sidecars, isRaw: /\.(?:raw|r16)(?:\.gz)?$/i.test(raster) } : null;
}
