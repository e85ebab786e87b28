/** What outlasts a reload of this tab. Where the browser forbids storage, nothing does. */

/**
 * @template Value
 * @param {string} key
 * @param {Value} otherwise
 * @param {"sessionStorage" | "localStorage"} place
 * @returns {Value}
 */
export function recall(key, otherwise, place = "sessionStorage") {
  try {
    return JSON.parse(window[place].getItem(key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {"sessionStorage" | "localStorage"} place
 */
export function keep(key, value, place = "sessionStorage") {
  try {
    window[place].setItem(key, JSON.stringify(value));
  } catch {
    // The game can be played without it.
  }
}

/**
 * Keep a value whenever the page may be about to go. A phone gives no later warning than this.
 * @param {string} key
 * @param {() => unknown} current
 */
export function keepOnLeaving(key, current) {
  addEventListener("pagehide", () => keep(key, current()));
  document.addEventListener("visibilitychange", () => keep(key, current()));
}
