import { holdLifeline } from "../base/lifeline.js";
import { reasonOf } from "../base/missing-code.js";
import { JOBS } from "./list.js";

/**
 * The memory of the arrays in a result, to be handed over and not copied.
 * @param {unknown} value
 * @returns {ArrayBufferLike[]}
 */
function buffersIn(value) {
  if (ArrayBuffer.isView(value)) return [value.buffer];
  return value && typeof value === "object" ? Object.values(value).flatMap(buffersIn) : [];
}

/** @param {{name: keyof typeof JOBS, request: never}} message */
async function answer({ name, request }) {
  try {
    const job = await JOBS[name]();
    /** @type {(request: never, progress: import("./list.js").Progress) => unknown} */
    const run = job.run;
    const result = await run(request, (share) => self.postMessage({ share }));
    self.postMessage({ result }, { transfer: [...new Set(buffersIn(result))] });
  } catch (error) {
    // Cloning an Error drops its own properties, such as `code`.
    const failure = error instanceof Error ? error : new Error(String(error));
    const isCrash = failure instanceof WebAssembly.RuntimeError || failure instanceof RangeError;
    const crash = `The work failed (${failure.message}). Try again, or with something smaller.`;
    self.postMessage({ error: { ...failure, message: isCrash ? crash : reasonOf(failure) } });
  }
}

holdLifeline();
self.addEventListener("message", ({ data }) => void answer(data));
