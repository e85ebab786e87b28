/** Runs the countdowns of cooldowns, effects and wind-ups between messages from the game. */

const STEP_MS = 100;

/** @type {Map<Element, {end: number, draw: (seconds: number) => void}>} */
const countdowns = new Map();
let timer = 0;

/**
 * Redraw an element ten times a second until `end`, or until it leaves the page.
 * @param {Element} element any countdown that it already has is replaced
 * @param {number} end
 * @param {(seconds: number) => void} draw is given the seconds left, and finally 0
 */
export function startCountdown(element, end, draw) {
  countdowns.set(element, { end, draw });
  draw(secondsUntil(end));
  timer ||= setInterval(updateCountdowns, STEP_MS);
}

/** @param {number} end */
const secondsUntil = (end) => Math.max(0, end - Date.now()) / 1000;

function updateCountdowns() {
  for (const [element, { end, draw }] of countdowns) {
    const seconds = secondsUntil(end);
    draw(seconds);
    if (!seconds || !element.isConnected) countdowns.delete(element);
  }
  if (!countdowns.size) {
    clearInterval(timer);
    timer = 0;
  }
}

/** @param {number} seconds */
export function formatSeconds(seconds) {
  if (!seconds) return "";
  return seconds > 90 ? `${Math.round(seconds / 60)}m` : `${Math.ceil(seconds)}s`;
}
