/** Sends command lines to the game. Buttons and links act only by sending one. */

import { latest } from "./gmcp.js";
import * as scrollback from "./scrollback.js";
import { sendLine } from "./socket.js";
import { renamed } from "./terms.js";

/** @type {Set<string>} The commands that buttons have sent and the game has yet to echo. */
export const pendingButtonCommands = new Set();

/**
 * Send a line, and scroll to the latest text. The line is shown when the game echoes it.
 * @param {string} line
 * @returns {boolean} whether it was sent
 */
export function sendTypedLine(line) {
  if (!sendLine(line)) return false;
  scrollback.scrollToEnd();
  return true;
}

/**
 * Send the command of a button or link, unless the game would take it as the answer to a question.
 * @param {string} command
 */
export function sendButtonCommand(command) {
  const line = renamed(command);
  if (!latest["Client.Input"]?.question && sendTypedLine(line)) pendingButtonCommands.add(line);
}
