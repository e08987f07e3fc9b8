/** What this browser remembers. A private window may remember nothing. */

/**
 * @param {string} name
 * @returns {any}
 */
export function loadLocal(name) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Null forgets it.
 */
export function saveLocal(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // It is only a convenience.
  }
}
