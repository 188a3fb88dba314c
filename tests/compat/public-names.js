// Everything public, by name, as the library, the command and the C headers offer it now.
import { readdirSync, readFileSync } from "node:fs";
import * as library from "headland";
import * as study from "headland/study";

const inRoot = (path) => new URL(`../../${path}`, import.meta.url);

/** The members of an object and of its classes. */
function membersOf(object) {
  if (object === null || object === Object.prototype) return [];
  const own = Object.getOwnPropertyNames(object).filter((name) => name !== "constructor");
  return [...own, ...membersOf(Object.getPrototypeOf(object))];
}

export async function publicNames() {
  const site = await library.loadSite("acre");
  const sim = site.simulate({});
  const objects = {
    site,
    "site.frame": site.frame,
    "site.highway": site.highway,
    "site.relief()": site.relief(),
    "site.roadGraph()": site.roadGraph(),
    "site.earthworks()": site.earthworks([]),
    "site.simulate()": sim,
    "site.simulate().agents()[0]": sim.agents()[0],
    "new Timeline()": new library.Timeline(sim),
  };
  const names = { headland: Object.keys(library), "headland/study": Object.keys(study) };
  for (const [name, object] of Object.entries(objects)) names[name] = membersOf(object);
  for (const file of readdirSync(inRoot("wasm/cli/commands"))) {
    const { options } = await import(inRoot(`wasm/cli/commands/${file}`));
    names[`headland ${file.replace(".js", "")}`] = Object.entries(options).map(
      ([flag, { value }]) => (value ? `--${flag}=` : `--${flag}`),
    );
  }
  for (const file of readdirSync(inRoot("core/include/headland"))) {
    const header = readFileSync(inRoot(`core/include/headland/${file}`), "utf8");
    names[`headland/${file}`] = header.match(/\bhl_\w+(?=\()/g) ?? [];
  }
  return names;
}
