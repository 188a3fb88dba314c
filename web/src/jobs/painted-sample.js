export { paintedSample as run } from "headland";
