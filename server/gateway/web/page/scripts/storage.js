/** Saves values across a reload of this tab. If the browser forbids storage, nothing is saved. */

/**
 * @template Value
 * @param {string} key
 * @param {Value} fallback
 * @param {"sessionStorage" | "localStorage"} storageName
 * @returns {Value}
 */
export function load(key, fallback, storageName = "sessionStorage") {
  try {
    return JSON.parse(window[storageName].getItem(key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {"sessionStorage" | "localStorage"} storageName
 */
export function save(key, value, storageName = "sessionStorage") {
  try {
    window[storageName].setItem(key, JSON.stringify(value));
  } catch {
    // The game can be played without it.
  }
}

/**
 * Save a value whenever the page is hidden or left. A phone may close a hidden page unannounced.
 * @param {string} key
 * @param {() => unknown} getValue
 */
export function saveOnPageHide(key, getValue) {
  addEventListener("pagehide", () => save(key, getValue()));
  document.addEventListener("visibilitychange", () => save(key, getValue()));
}
