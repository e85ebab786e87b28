/** Earlier lines. Stepping back visits only those that begin with what was typed so far. */

import { keepOnLeaving, recall } from "./storage.js";

const MOST_LINES = 200;

let lines = recall("history", /** @type {string[]} */ ([]));
let place = lines.length;
let draft = "";
keepOnLeaving("history", () => lines);

/** @param {string} line */
export function remember(line) {
  if (line.trim()) lines = [...lines.filter((earlier) => earlier !== line), line];
  lines = lines.slice(-MOST_LINES);
  reset();
}

export function reset() {
  place = lines.length;
}

export function forget() {
  lines = [];
  reset();
}

/**
 * @param {string} current
 * @param {-1 | 1} way
 */
export function step(current, way) {
  if (place === lines.length) draft = current;
  let next = place + way;
  while (lines[next] !== undefined && !lines[next].startsWith(draft)) next += way;
  if (next < 0) return current;
  place = Math.min(next, lines.length);
  return lines[place] ?? draft;
}
