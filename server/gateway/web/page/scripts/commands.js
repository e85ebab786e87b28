/** Sends command lines to the game. Buttons and links act only by sending one. */

import { latest } from "./gmcp.js";
import * as scrollback from "./scrollback.js";
import { sendLine } from "./socket.js";

/** @type {Map<string, string>} How to show each button's command that the game has yet to echo. */
export const pendingButtonCommands = new Map();

/**
 * Return a command as a player would read it: `get sword` for `get sword#41`.
 * @param {string} command
 */
export const withoutIds = (command) => command.replace(/(?<=\S)#\d+/g, "");

/**
 * Send a line, and scroll to the latest text. The line is shown when the game echoes it.
 * @param {string} line
 * @param {string} shown what to show of the line if it never reaches the game
 * @returns {boolean} whether there was a link to send it on
 */
export function sendTypedLine(line, shown) {
  scrollback.scrollToEnd();
  return sendLine(line, shown);
}

/**
 * Send the command of a button or link, unless the game would take it as the answer to a question.
 * @param {string} command
 * @param {string} shown what to show in place of the command
 */
export function sendButtonCommand(command, shown = withoutIds(command)) {
  if (latest["Client.Input"]?.question) return;
  if (sendTypedLine(command, shown)) pendingButtonCommands.set(command, shown);
  else showUnsent(shown);
}

/** @param {string} shown */
export function showUnsent(shown) {
  scrollback.add([`${shown} (not sent)`], "unsent");
}
