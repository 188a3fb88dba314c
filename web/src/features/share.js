import { LINK_LENGTH_LIMIT, TICK_S } from "headland";
import { currentLink, reachWarnings } from "../app/current-link.js";
import { saveSite, SITE_ZIP } from "../app/save-site.js";
import { formatClock, formatNumber } from "../base/units.js";
import { button } from "../ui/controls.js";
import { offerText, showDialog } from "../ui/dialog.js";
import { download, h } from "../ui/dom.js";

/** @import {App, Link, Site} from "../app/types.js" */

/** @param {Link["scenario"]} scenario */
function saveScenario(scenario) {
  const content = { format: 1, site: SITE_ZIP, ...scenario };
  download("scenario.json", `${JSON.stringify(content, null, 2)}\n`);
}

/**
 * @param {Site} site
 * @param {Link} state
 */
function offerFiles(site, { scenario, tick }) {
  const carried = scenario.site === undefined;
  const advice = carried
    ? "Send both files instead: the site is the farm, and the scenario has its pads and settings. Chosen together under Open, or dropped on the map, they start the same run."
    : "Send the scenario file instead. Dropped on the map, it starts the same run.";
  showDialog(
    "Too much for a link",
    h("p", {}, `The link would pass ${formatNumber(LINK_LENGTH_LIMIT)} characters. ${advice}`),
    h("p", {}, `This moment is at ${formatClock(tick * TICK_S)}.`),
    h(
      "div",
      { class: "row end" },
      carried && button("Save site", () => saveSite(site), { primary: true }),
      button("Save scenario", () => saveScenario(scenario), { primary: true }),
    ),
  );
}

/** @param {App} app */
async function copyLink(app) {
  const { site } = app.store.state;
  if (!site) return;
  const { url, state } = await currentLink(app);
  if (!url) return offerFiles(site, state);
  try {
    await navigator.clipboard.writeText(url);
  } catch {
    // Browsers keep the clipboard from pages on plain http, and from some frames.
    return offerText("Copy this link", { label: "Link to this moment", text: url });
  }
  const details = [
    `It replays to ${formatClock(state.tick * TICK_S)} and opens on this view.`,
    ...reachWarnings(),
  ];
  app.notices.show({ id: "copied", tone: "good", title: "Link copied", details });
}

/** @param {App} app */
export function installShare(app) {
  const copy = () => copyLink(app).catch((error) => app.notices.error("No link was made", error));
  app.slots.actions.append(button("Copy link", copy, { icon: "link", primary: true }));
  app.keys.add({ key: "c", does: "Copy a link to this moment", run: copy });
}
