import "./conflicts.css";
import { LIMITS, TICK_S, TRACK_FORMATS } from "headland";
import { button, dropdown, field, help, numberInput } from "../ui/controls.js";
import { download, h } from "../ui/dom.js";
import { runToReplay } from "./replay.js";

const FORMATS = { csv: "CSV", geojson: "GeoJSON", fcd: "SUMO FCD" };

/**
 * Charts and files of where everyone has been.
 * @param {import("../app/types.js").App} app
 */
export function tracksForm(app) {
  const select = dropdown(Object.entries(FORMATS));
  const every = numberInput({
    min: TICK_S,
    max: LIMITS.run_s,
    step: TICK_S,
    value: 1,
    required: true,
  });
  async function save() {
    const run = every.reportValidity() && (await runToReplay(app));
    if (!run) return;
    const format = /** @type {import("headland").TrackFormat} */ (select.value);
    const { file } = TRACK_FORMATS[format];
    const request = { ...run, format, every_s: every.valueAsNumber };
    const blob = await app.jobs.run("writeRunTracks", request, { title: `Writing ${file}` });
    if (blob) download(file, blob);
  }
  const diagram = button(
    "Time–space diagram",
    () =>
      import("./charts.js")
        .then(({ chartHighway }) => chartHighway(app))
        .catch((error) => app.notices.error("The charts could not be drawn", error)),
    { icon: "chart" },
  );
  app.store.watch(["site"], ({ site }) => (diagram.hidden = !site?.highway));
  return [
    diagram,
    h("div", { class: "row" }, field("Format", select), field("A point every (s)", every)),
    button("Download tracks", () =>
      save().catch((error) => app.notices.error("The tracks were not saved", error)),
    ),
    help("Everyone's place and speed, from the start until now."),
  ];
}
