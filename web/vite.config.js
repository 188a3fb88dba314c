import { cpSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

/** @param {string} path */
const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));
const outDir = fromHere("../dist/web");

/**
 * Puts the example, with its earlier versions, beside the page and names it as the site to open.
 * @returns {import("vite").Plugin}
 */
function bundleExample() {
  const earlier_sites = readdirSync(fromHere("../examples")).filter((name) => name.includes("@"));
  return {
    name: "bundle-example",
    generateBundle() {
      const source = `${JSON.stringify({ site: "acre", earlier_sites }, null, 2)}\n`;
      this.emitFile({ type: "asset", fileName: "config.json", source });
    },
    writeBundle() {
      for (const name of ["acre", "crossroads", ...earlier_sites]) {
        cpSync(fromHere(`../examples/${name}`), `${outDir}/sites/${name}`, { recursive: true });
      }
    },
  };
}

export default defineConfig({
  root: fromHere("."),
  base: "./",
  plugins: [bundleExample()],
  worker: { format: "es" },
  // Nothing is inlined as a data: URL, so a strict content security policy can stay strict.
  build: { outDir, emptyOutDir: true, assetsInlineLimit: 0, target: "es2022" },
});
