/** Sends command lines to the game. Buttons and links act only by sending one. */

import { latest } from "./messages.js";
import { sendLine } from "./socket.js";
import * as story from "./story.js";

/** @type {Set<string>} The commands that buttons have sent and the game has yet to echo. */
export const clicked = new Set();

/**
 * Send a line, and scroll to the latest text. The line is shown when the game echoes it.
 * @param {string} line
 * @returns {boolean} whether it was sent
 */
export function type(line) {
  if (!sendLine(line)) return false;
  story.showLatest();
  return true;
}

/**
 * Send the command of a button or link, unless the game would take it as the answer to a question.
 * @param {string} command
 */
export function run(command) {
  if (!latest["Client.Input"]?.question && type(command)) clicked.add(command);
}
