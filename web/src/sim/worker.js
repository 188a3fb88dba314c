import * as commands from "./commands.js";

/** Requests are answered in order, even when one has to wait for a site to load. */
let queue = Promise.resolve();

/** @param {{id: number, name: keyof typeof commands, request: never}} message */
async function answer({ id, name, request }) {
  try {
    const result = await commands[name](request);
    const transfer = "frame" in result ? [result.frame.buffer] : [];
    self.postMessage({ id, result }, { transfer });
  } catch (error) {
    self.postMessage({ id, error: error instanceof Error ? error.message : String(error) });
  }
}

self.addEventListener("message", ({ data }) => {
  queue = queue.then(() => answer(data));
});
