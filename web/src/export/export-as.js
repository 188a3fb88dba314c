/**
 * Fetches the code that exports, and runs it. A failure becomes a notice.
 * @type {typeof import("./save.js").save}
 */
export const exportAs = (app, format) =>
  import("./save.js")
    .then(({ save }) => save(app, format))
    .catch((error) => app.notices.error("Nothing was exported", error));
