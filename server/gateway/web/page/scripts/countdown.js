/** Times that run out on the page, between the messages that give them. */

const STEP_MS = 100;

/** @type {Map<Element, {end: number, draw: (seconds: number) => void}>} */
const running = new Map();
let timer = 0;

/**
 * @param {Element} element its count replaces any that it had, and stops if it leaves the page
 * @param {number} end
 * @param {(seconds: number) => void} draw given what is left, and at last 0
 */
export function countDown(element, end, draw) {
  running.set(element, { end, draw });
  draw(secondsUntil(end));
  timer ||= setInterval(step, STEP_MS);
}

/** @param {number} end */
const secondsUntil = (end) => Math.max(0, end - Date.now()) / 1000;

function step() {
  for (const [element, { end, draw }] of running) {
    const seconds = secondsUntil(end);
    draw(seconds);
    if (!seconds || !element.isConnected) running.delete(element);
  }
  if (!running.size) {
    clearInterval(timer);
    timer = 0;
  }
}

/** @param {number} seconds */
export function brief(seconds) {
  if (!seconds) return "";
  return seconds > 90 ? `${Math.round(seconds / 60)}m` : `${Math.ceil(seconds)}s`;
}
