/**
 * UTF-16 without a byte-order mark shows as a zero beside each ASCII character.
 * @param {Uint8Array} bytes
 */
function utf16Kind([first, second, third, fourth]) {
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && !fourth)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && !third)) return "utf-16be";
  return null;
}

/**
 * Text as editors and spreadsheets save it: UTF-8 or UTF-16, with or without a byte-order mark,
 * else Windows-1252.
 * @param {Uint8Array} bytes
 * @returns {string}
 */
export function decodeText(bytes) {
  const utf16 = utf16Kind(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Streaming keeps some Node versions off a fast path that reads 0x80-0x9F as Latin-1.
    return new TextDecoder("windows-1252").decode(bytes, { stream: true });
  }
}

/**
 * The start of a file, to tell its kind by. A cut through a letter makes UTF-8 pass for
 * Windows-1252, byte-order mark and all.
 * @param {Uint8Array} bytes
 * @param {number} length
 */
export const decodeStart = (bytes, length) =>
  decodeText(bytes.subarray(0, length)).replace(/^(?:ï»¿|\uFEFF)+/, "");

/** @param {string} text */
export const encodeText = (text) => new TextEncoder().encode(text);

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isRecord = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Any value from JSON as text. `String` throws at an object that has a member named "toString".
 * @param {unknown} value
 * @returns {string}
 */
export function asText(value) {
  if (Array.isArray(value)) return value.map((item) => asText(item ?? "")).join();
  return isRecord(value) ? JSON.stringify(value) : String(value);
}

/**
 * A user's value in quotes, short enough for a one-line message.
 * @param {unknown} value
 */
export function quote(value) {
  const text = typeof value === "string" ? value : String(JSON.stringify(value));
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/**
 * Such as "1 field" or "1,200 fields".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
