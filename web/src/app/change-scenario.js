/**
 * Restarts the run with some of its keys changed. A refusal is shown and leaves it as it was.
 * @param {import("./types.js").App} app
 * @param {import("./types.js").Scenario} changes
 * @param {string} refusal the title of the message
 */
export async function changeScenario({ opener, notices }, changes, refusal) {
  try {
    await opener.open({ scenario: (present) => ({ ...present, ...changes }) });
  } catch (error) {
    notices.error(refusal, error);
  }
}
