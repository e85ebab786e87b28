/** Keeps the command history. Up and Down visit only lines that begin with the text so far. */

import { saveOnPageHide, load } from "./storage.js";

const MAX_LINES = 200;

let lines = load("history", /** @type {string[]} */ ([]));
let position = lines.length;
let draft = "";
saveOnPageHide("history", () => lines);

/** @param {string} line */
export function add(line) {
  if (line.trim()) lines = [...lines.filter((earlier) => earlier !== line), line];
  lines = lines.slice(-MAX_LINES);
  resetPosition();
}

export function resetPosition() {
  position = lines.length;
}

export function clear() {
  lines = [];
  resetPosition();
}

/**
 * Move to the previous or next matching line, and return it.
 * @param {string} current
 * @param {-1 | 1} direction
 */
export function move(current, direction) {
  if (position === lines.length) draft = current;
  let next = position + direction;
  while (lines[next] !== undefined && !lines[next].startsWith(draft)) next += direction;
  if (next < 0) return current;
  position = Math.min(next, lines.length);
  return lines[position] ?? draft;
}
