// JSON.parse words its errors differently on each engine and often gives no position.

const SPACE = /[ \t\r\n]*/y;
const LITERAL = /(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)(?![\w.])/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const CUT_OFF = "the text ends too soon; the file may be cut off";

/** @typedef {{offset: number, reason: string}} Fault */

/**
 * The offset of the first bracket deeper than the limit, or -1.
 * @param {string} text
 * @param {number} limit
 */
export function findTooDeep(text, limit) {
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') quoted = !quoted;
    else if (quoted) at += char === "\\" ? 1 : 0;
    else if (char === "]" || char === "}") depth--;
    else if ((char === "[" || char === "{") && ++depth > limit) return at;
  }
  return -1;
}

/**
 * The offset after a sticky pattern's match, or -1.
 * @param {RegExp} pattern
 * @param {string} text
 * @param {number} at
 */
function skip(pattern, text, at) {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/**
 * @param {string} text
 * @param {number} start the opening quote
 * @returns {number | Fault} the offset after the closing quote
 */
function skipString(text, start) {
  for (let offset = start + 1; offset < text.length; offset++) {
    const char = text[offset];
    if (char === '"') return offset + 1;
    if (char < " ") return { offset, reason: "a line break or tab in text; is a quote missing?" };
    if (char !== "\\") continue;
    if (skip(ESCAPE, text, offset) < 0) return { offset, reason: "write a backslash as \\\\" };
    offset++;
  }
  return { offset: text.length, reason: CUT_OFF };
}

/**
 * @param {string} text
 * @param {number} offset
 * @param {string} wanted
 * @returns {Fault}
 */
function unexpected(text, offset, wanted) {
  const rest = text.slice(offset, offset + 20);
  const found = JSON.stringify(/^(?:[\w.+-]+|[^])/.exec(rest)?.[0]);
  let reason = `expected ${wanted}, found ${found}`;
  if (rest === "") reason = text.trim() ? CUT_OFF : "the file is empty";
  else if (/^(?:\/[/*]|#)/.test(rest)) reason = "JSON has no comments; remove this one";
  else if (/^['‘’“”]/.test(rest)) reason = 'use straight double quotes (")';
  else if (/^(?:NaN|-?Infinity)/.test(rest)) reason = `${found} is not a finite number`;
  else if (/^[\]}]/.test(rest) && text.slice(0, offset).trimEnd().endsWith(",")) {
    reason = `remove the comma before this ${rest[0]}`;
  }
  return { offset, reason };
}

/**
 * The first fault in text that JSON.parse refused.
 * @param {string} text
 * @returns {Fault}
 */
export function findJsonFault(text) {
  /** @type {string[]} */
  const closers = [];
  /** @type {"value" | "key" | "colon" | "comma"} */
  let state = "value";
  let justOpened = false;
  for (let at = skip(SPACE, text, 0); ; at = skip(SPACE, text, at)) {
    const char = text[at];
    const closer = closers.at(-1);
    const mayClose = justOpened || state === "comma";
    justOpened = false;
    if (closer && mayClose && char === closer) {
      closers.pop();
      state = "comma";
      at++;
    } else if (state === "comma") {
      if (!closer) return unexpected(text, at, "the end of the file");
      if (char !== ",") return unexpected(text, at, `a comma or ${closer}`);
      state = closer === "}" ? "key" : "value";
      at++;
    } else if (state === "colon") {
      if (char !== ":") return unexpected(text, at, "a colon");
      state = "value";
      at++;
    } else if (char === '"') {
      const end = skipString(text, at);
      if (typeof end !== "number") return end;
      state = state === "key" ? "colon" : "comma";
      at = end;
    } else if (state === "key") {
      return unexpected(text, at, "a key in double quotes");
    } else if (char === "{" || char === "[") {
      closers.push(char === "{" ? "}" : "]");
      state = char === "{" ? "key" : "value";
      justOpened = true;
      at++;
    } else {
      const end = skip(LITERAL, text, at);
      if (end < 0) return unexpected(text, at, "a value");
      state = "comma";
      at = end;
    }
  }
}
