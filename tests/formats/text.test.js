import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { findJsonFault } from "../../wasm/base/json-faults.js";
import { parseJson, writeJson } from "../../wasm/base/json.js";
import { decodeText } from "../../wasm/base/text.js";

test("every common encoding gives the same text", () => {
  const text = '{"name": "Müller’s €"}';
  const utf16 = (value) => Buffer.from(value, "utf16le");
  const encodings = [text, `\uFEFF${text}`].flatMap((value) => [
    Buffer.from(value),
    utf16(value),
    utf16(value).swap16(),
  ]);
  encodings.push(Buffer.from('{"name": "M\xfcller\x92s \x80"}', "latin1"));
  for (const bytes of encodings) assert.equal(decodeText(bytes), text);
});

test("broken JSON is named with its line, column and cause", () => {
  for (const [text, message] of [
    ['{\r\n "a": 1,\r\n}', /line 3, column 1: .*remove the comma/],
    ['{"a": 1\n "b": 2}', /line 2, column 2: .*expected a comma or }/],
    ['{"a": NaN}', /column 7: .*not a finite number/],
    ["{\n// note\n}", /line 2, column 1: .*no comments/],
    ["{“a”: 1}", /column 2: .*straight double quotes/],
    ['{"a": "C:\\sites"}', /column 10: .*backslash/],
    ['{"a": [1, 2', /cut off/],
    [" ", /empty/],
  ]) {
    assert.throws(() => parseJson(text, "a.json"), { code: "invalid", message });
  }
});

test("the fault finder passes all valid JSON and stops at what follows", () => {
  const stopsAtEnd = (json) => findJsonFault(`${json} ?`).offset === json.length + 1;
  fc.assert(fc.property(fc.json(), stopsAtEnd), { seed: 1, numRuns: 500 });
});

test("JSON may be 64 deep, and brackets in text do not count", () => {
  const nested = (depth) => `${"[".repeat(depth)}"\\"[[["${"]".repeat(depth)}`;
  assert.deepEqual(parseJson(nested(64)).flat(64), ['"[[[']);
  assert.throws(() => parseJson(nested(65)), { code: "limit", message: /column 65/ });
});

test("what is undefined is written as JSON.stringify would", () => {
  const document = { a: undefined, b: [{}, undefined], c: 1 };
  assert.deepEqual(parseJson(writeJson(document)), JSON.parse(JSON.stringify(document)));
});
