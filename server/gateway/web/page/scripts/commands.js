/** The one way that the page acts: it types a command, and the story shows that it did. */

import { latest } from "./messages.js";
import { sendLine } from "./socket.js";
import * as story from "./story.js";

/**
 * @param {string} line
 * @param {string} shown what the story has in its place
 * @returns {boolean} whether it was sent
 */
export function type(line, shown = line) {
  if (!sendLine(line)) return false;
  if (shown) story.add([shown], "typed");
  story.showLatest();
  return true;
}

/**
 * For a button or a link, which must never be taken as the answer to a question.
 * @param {string} command
 */
export function run(command) {
  if (!latest["Client.Input"]?.question) type(command);
}
