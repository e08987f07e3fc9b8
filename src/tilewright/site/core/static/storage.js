/** Keeps JSON values in localStorage, which may be unavailable in a private window. */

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
 * @param {unknown} value Null deletes the entry.
 */
export function saveLocal(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Nothing depends on the value being stored.
  }
}
