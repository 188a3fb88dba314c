import { unzipSync } from "fflate";

const RASTER = /\.(?:raw|r16|png|tiff?|asc|hgt)(?:\.gz)?$/i;
const SIDECAR = /\.(?:prj|pgw|pngw|tfw|tifw|wld)$/i;
/** What GIS programs leave beside a raster. */
const CLUTTER = /\.(?:aux\.xml|ovr)$|(?:^|\/)(?:__macosx\/|\.)/i;

/**
 * Whether a zip holds elevation, and no site or map of fields.
 * @param {File} file
 */
async function isZippedRaster(file) {
  if (!/\.zip$/i.test(file.name)) return false;
  /** @type {string[]} */
  const names = [];
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    unzipSync(bytes, { filter: ({ name }) => names.push(name) < 0 });
  } catch {
    // The reader of sites says what is wrong with a zip.
    return false;
  }
  const isFarm = names.some((name) => /(?:^|\/)site\.json$|\.geojson$/i.test(name));
  return !isFarm && names.some((name) => RASTER.test(name));
}

/**
 * The one heightmap among some files, with those that place it; null if there is anything else.
 * @param {File[]} files
 */
export async function heightmapIn(files) {
  const sidecars = files.filter(({ name }) => SIDECAR.test(name));
  const [file, second] = files.filter(({ name }) => !SIDECAR.test(name) && !CLUTTER.test(name));
  const isOne = file && !second && (RASTER.test(file.name) || (await isZippedRaster(file)));
  return isOne ? { file, sidecars } : null;
}
