/** One polygon with one text column, laid out as in ESRI's technical description. */
export function shapefile(rings, text) {
  const points = rings.flat();
  const shp = Buffer.alloc(152 + 4 * rings.length + 16 * points.length);
  for (const [at, value] of [
    [0, 9994],
    [24, shp.length / 2],
    [100, 1],
    [104, (shp.length - 108) / 2],
  ])
    shp.writeInt32BE(value, at);
  for (const [at, value] of [
    [28, 1000],
    [32, 5],
    [108, 5],
    [144, rings.length],
    [148, points.length],
  ])
    shp.writeInt32LE(value, at);
  rings.forEach((_, at) => shp.writeInt32LE(rings.slice(0, at).flat().length, 152 + 4 * at));
  points.flat().forEach((value, at) => shp.writeDoubleLE(value, 152 + 4 * rings.length + 8 * at));
  const dbf = Buffer.alloc(65);
  dbf.set([3, 124, 1, 1, 1, 0, 0, 0, 65, 0, 21]);
  dbf.write("NAME\0\0\0\0\0\0\0C\0\0\0\0\x14", 32);
  dbf[64] = 13;
  return { shp, dbf: Buffer.concat([dbf, Buffer.from(` ${text.padEnd(20)}`, "latin1")]) };
}
