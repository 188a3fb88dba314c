import { HeadlandError } from "../api/errors.js";

export const coreCount = () => navigator.hardwareConcurrency || 2;

/**
 * @param {(reply: import("../study/runner.js").Reply) => void} receive
 * @param {(error: Error) => void} fail
 * @returns {import("../study/types.js").Thread}
 */
export function startThread(receive, fail) {
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", ({ data }) => receive(data));
  worker.addEventListener("error", () => {
    fail(new HeadlandError("network", "A worker could not start; check the connection."));
  });
  return { send: (message) => worker.postMessage(message), stop: () => worker.terminate() };
}
