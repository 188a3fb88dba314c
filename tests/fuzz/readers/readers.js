import { checkFinite } from "./outcome.js";

const bytesOf = (content) =>
  Buffer.from(content.constructor === Object ? JSON.stringify(content) : content);

/** A target's readers, each with the files that it starts from. */
export async function readersOf(target) {
  const { SEEDS } = await import(`./targets/${target}.js`);
  const readers = Object.entries(SEEDS).map(([name, { files, read }]) => {
    const entries = Object.entries(files).map(([file, content]) => [file, bytesOf(content)]);
    return { name, read, files: Object.fromEntries(entries) };
  });
  // A seed that is refused would leave its reader's inner parts untried.
  for (const { read, files } of readers) checkFinite(await read(files));
  return readers;
}
