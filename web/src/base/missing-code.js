// The page fetches most of its code on first use, and that can fail.

export const MISSING_CODE =
  "Part of Headland could not be fetched: the connection is down, or a new release has replaced it.";

/** In the words of Chromium and Firefox, of Safari, and of Vite. */
const WORDINGS = /dynamically imported module|Importing a module script|Unable to preload CSS/;

/**
 * @param {unknown} error also one that the library has put in other words
 * @returns {boolean}
 */
export const isMissingCode = (error) =>
  error instanceof Error &&
  (error.message === MISSING_CODE || WORDINGS.test(error.message) || isMissingCode(error.cause));

/**
 * What to tell the user.
 * @param {unknown} error
 */
export function reasonOf(error) {
  if (isMissingCode(error)) return MISSING_CODE;
  return error instanceof Error ? error.message : String(error);
}
