import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Options for a test that compares with GDAL's programs. */
export const needsGdal = {
  skip: spawnSync("gdalinfo", ["--version"]).status !== 0 && "GDAL is not installed",
};

/** Runs one of GDAL's programs in a folder. A string of arguments is split at its spaces. */
export const gdal = (cwd, program, args, input) =>
  execFileSync(program, typeof args === "string" ? args.split(" ") : args, {
    cwd,
    input,
    encoding: "utf8",
    env: { ...process.env, GDAL_PAM_ENABLED: "NO" },
  });

/** One band as GDAL reads it. */
export function gdalBand(folder, path, band = 1) {
  const flags = `-q -of ENVI -ot Float32 -unscale -b ${band}`.split(" ");
  gdal(folder, "gdal_translate", [...flags, path, "band.bin"]);
  return new Float32Array(new Uint8Array(readFileSync(join(folder, "band.bin"))).buffer);
}

export const gdalInfo = (folder, path) => JSON.parse(gdal(folder, "gdalinfo", ["-json", path]));
