import { importFiles, withOrthophoto } from "headland";

/**
 * Lays a photograph on the open site, or makes a site of it if GeoJSON came with it.
 * @param {{files: import("headland").SiteFiles, dropped: File[]}} request
 */
export async function run({ files, dropped }) {
  const inputs = await Promise.all(
    dropped.map(async (file) => ({
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    })),
  );
  if (inputs.some(({ name }) => /\.(?:geo)?json$/i.test(name))) {
    return { ...(await importFiles(inputs)), isNew: true };
  }
  try {
    return { ...(await withOrthophoto(files, inputs)), isNew: false };
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code !== "not_found") throw error;
    // It shows some other place.
    return { ...(await importFiles(inputs)), isNew: true };
  }
}
