import { answer } from "../study/runner.js";

self.addEventListener("message", ({ data }) => void answer(data, (r) => self.postMessage(r)));
