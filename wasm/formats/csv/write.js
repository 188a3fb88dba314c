/** East Asian spreadsheets take the full-width signs too. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** Signed numbers in any locale, and a lone dash, are harmless. */
const NUMBER = /^\s*[+-][\d.,' \u00A0]*(?:e[+-]?\d+)?%?$/i;

/**
 * A cell that a spreadsheet shows as it is: text that could run as a formula gets an apostrophe.
 * @param {string} text
 */
export function csvCell(text) {
  const safe = FORMULA_START.test(text) && !NUMBER.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** @param {string[]} cells */
export const csvCells = (cells) => cells.map(csvCell).join(",");

/**
 * To three decimals (millimetres, for lengths), without trailing zeros.
 * @param {number} value
 */
export const csvNumber = (value) => String(Math.round(value * 1000) / 1000);

/** @param {string | number | null} value a number, or one of the engine's own names */
export const runCell = (value) => (typeof value === "number" ? csvNumber(value) : (value ?? ""));
