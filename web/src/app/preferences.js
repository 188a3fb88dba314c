// Storage throws in some frames and private windows; a preference is then simply not kept.

/** @param {string} name */
export function readPreference(name) {
  try {
    return localStorage.getItem(`headland.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {boolean} whether it was kept
 */
export function writePreference(name, value) {
  try {
    localStorage.setItem(`headland.${name}`, value);
    return true;
  } catch {
    return false;
  }
}
