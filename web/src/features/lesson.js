import { whenShown } from "../ui/when-shown.js";

/** @import {App} from "../app/types.js" */

/**
 * What a teacher needs for a class, and the card that tells a scenario's note to whoever opens it.
 * @param {App} app
 */
export function installLesson(app) {
  const tools = async () => (await import("../gallery/class-tools.js")).classTools(app);
  app.panel.addSection("safety", "For a class", whenShown(app, tools));

  let isAsked = false;
  app.store.watch(["scenario"], ({ scenario }) => {
    if (isAsked || !scenario.note) return;
    isAsked = true;
    import("../gallery/lesson-card.js").then(
      ({ addLessonCard }) => addLessonCard(app),
      (error) => app.notices.error("The scenario's note could not be shown", error),
    );
  });
}
