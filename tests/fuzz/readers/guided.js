// libFuzzer's way into the readers, through Jazzer.js. An input's first byte chooses one of the
// target's files, and the rest takes that file's place.
import { writeFileSync } from "node:fs";
import { inRoot } from "../../../wasm/scripts/shell.js";
import { save } from "./fuzz.js";
import { outcomeOf } from "./outcome.js";
import { readersOf } from "./readers.js";

const target = process.env.HEADLAND_FUZZ_TARGET;
const places = (await readersOf(target)).flatMap((reader) =>
  Object.keys(reader.files).map((file) => ({ ...reader, file })),
);
for (const [index, { files, file }] of places.entries()) {
  const seed = Buffer.concat([Buffer.of(index), files[file]]);
  writeFileSync(inRoot("build/fuzz/corpus", target, `seed-${index}`), seed);
}

export async function fuzz(data) {
  const { name, read, files, file } = places[(data[0] ?? 0) % places.length];
  const input = { name, files: { ...files, [file]: Buffer.from(data.subarray(1)) } };
  const { fault } = await outcomeOf(read, input.files);
  if (fault) throw new Error(`${name}: ${fault}\n${save(target, "guided", input)}`);
}
