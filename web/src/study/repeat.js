import { decodeLink } from "headland";
import { button, help } from "../ui/controls.js";
import { download, h } from "../ui/dom.js";

const FILES = ["baseline.json", "what-if.json"];
const SITE_ZIP = "site.zip";

/**
 * The files and the command line that run a study again.
 * @param {import("headland/study").StudyPlan} plan
 */
export function repeatByCommand({ scenarios, seeds, seconds }) {
  // Of the bundled sites, the command knows only ACRE by name.
  const sites = scenarios.map(({ link }) => {
    const { site = "" } = decodeLink(link).scenario;
    return site === "acre" || /^https?:/i.test(site) ? site : SITE_ZIP;
  });
  const buttons = scenarios.map(({ name, scenario }, index) => {
    const content = { format: 1, ...scenario, name, site: sites[index] };
    const save = () => download(FILES[index], `${JSON.stringify(content, null, 2)}\n`);
    return button(`Save ${FILES[index]}`, save);
  });
  const files = FILES.slice(0, scenarios.length).join(" ");
  const line = `npx headland study ${files} --seeds ${seeds.join("..")} --seconds ${seconds} --out results`;
  return h(
    "details",
    {},
    h("summary", {}, "Repeat it with the command"),
    h(
      "div",
      { class: "stack" },
      ...buttons,
      sites.includes(SITE_ZIP) && help(`Save the site beside them as ${SITE_ZIP}: Site → Export.`),
      h("code", {}, line),
    ),
  );
}
