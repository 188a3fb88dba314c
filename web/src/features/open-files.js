import { parseJson } from "headland";
import { isBundledName } from "../app/site-address.js";
import { SITE_JSON } from "../base/file-kinds.js";
import { bytesOf } from "../base/read-files.js";
import { button, help } from "../ui/controls.js";
import { fileInput, h } from "../ui/dom.js";
import { playsUnasked } from "../ui/motion.js";
import { previewImport } from "./import.js";

/** @import {App, Scenario} from "../app/types.js" */

const SCENARIO_KEYS = ["site", "seed", "traffic", "vehicles", "workers", "highway"];

/** @param {File} file */
const isSitePart = ({ name }) => SITE_JSON.test(name) || /\.zip$/i.test(name);

/**
 * The scenario in a file, or null if it holds other JSON, such as GeoJSON.
 * @param {File} file
 */
async function scenarioIn(file) {
  if (!/^[^/]*\.json$/i.test(file.name) || isSitePart(file)) return null;
  const value = parseJson(await bytesOf(file), file.name);
  if (typeof value !== "object" || !value || Array.isArray(value) || "type" in value) return null;
  const keys = Object.keys(value).filter((key) => key !== "format");
  const fits = keys.length === 0 || keys.some((key) => SCENARIO_KEYS.includes(key));
  return fits ? /** @type {Scenario} */ (value) : null;
}

/**
 * A site, with the scenario dropped beside it if there is one.
 * @param {App} app
 * @param {File[]} files
 */
async function openSite({ opener }, files) {
  const scenarios = await Promise.all(files.map(scenarioIn));
  const at = scenarios.findIndex(Boolean);
  const scenario = { ...scenarios[at] };
  delete scenario.site;
  const parts = files.filter((_, index) => index !== at);
  await opener.open({ files: parts, scenario, file: files[at]?.name, play: playsUnasked() });
}

/**
 * @param {App} app
 * @param {File} file
 */
async function openScenario({ opener, store, notices }, file) {
  const { site, ...settings } = (await scenarioIn(file)) ?? {};
  const reachable = typeof site === "string" && (isBundledName(site) || /^https?:/i.test(site));
  const chosen = reachable ? site : store.state.scenario.site;
  const scenario = chosen === undefined ? settings : { site: chosen, ...settings };
  if ((await opener.open({ scenario, file: file.name, play: playsUnasked() })) === "declined")
    return;
  const pathIgnored = site !== undefined && site !== chosen;
  notices.show({
    id: "opened",
    tone: pathIgnored ? "warning" : "good",
    title: `Running ${file.name}`,
    details: pathIgnored
      ? [`A page cannot follow the path "${site}", so it runs on the site that was open.`]
      : [],
  });
}

/** @param {File} file */
const withPath = (file) => new File([file], file.webkitRelativePath || file.name);

/**
 * @param {App} app
 * @param {boolean} folder
 * @returns {() => void} opens the system's chooser
 */
function filePicker({ drops }, folder) {
  const input = fileInput((files) => drops.open(files.map(withPath)), { folder });
  document.body.append(input);
  return () => input.click();
}

/**
 * Sites and scenarios from the user's machine.
 * @param {App} app
 */
export function installOpenFiles(app) {
  const { drops, panel, slots, keys } = app;
  drops.add(
    {
      takes: "a site (folder or zip)",
      accepts: (files) => files.some(isSitePart),
      open: (files) => openSite(app, files),
    },
    {
      takes: "a scenario",
      accepts: async (files) => files.length === 1 && (await scenarioIn(files[0])) !== null,
      open: ([file]) => openScenario(app, file),
    },
    {
      // Any other JSON: the importer says what is wrong with it.
      accepts: (files) => files.some(({ name }) => /\.(geo)?json$/i.test(name)),
      open: (files) => previewImport(app, files),
    },
  );

  const [pickFiles, pickFolder] = [filePicker(app, false), filePicker(app, true)];
  slots.actions.append(button("Open", pickFiles, { icon: "open" }));
  panel.addSection(
    "site",
    "Your own farm",
    help(`Drop ${drops.takes} on the map. Files are read in your browser and not uploaded.`),
    h(
      "div",
      { class: "row" },
      button("Choose files", pickFiles),
      button("Choose a folder", pickFolder),
    ),
  );
  keys.add({ key: "o", does: "Open files", run: pickFiles });
}
