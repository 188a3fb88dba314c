/**
 * Changes the run under way, and keeps the page's scenario the one that replays it. Nothing is
 * changed while a run is being opened, and a refusal becomes a notice.
 * @param {import("./types.js").App} app
 * @param {Omit<Parameters<typeof import("../sim/commands.js").amend>[0], "selected">} change
 */
export async function amendRun({ store, engine, playback, notices }, change) {
  const { site, opening, selected } = store.state;
  if (!site || opening) return;
  try {
    const { scenario, snapshot } = await engine.call("amend", { ...change, selected });
    store.set({ scenario: { ...scenario } });
    if (!store.state.playing) playback.jumpTo(snapshot);
  } catch (error) {
    notices.error("The run was left as it was", error);
  }
}
