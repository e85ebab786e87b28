/** The line that the player types on, as a command, an answer or a password. */

import { clicked, type } from "./commands.js";
import { completions } from "./completion.js";
import { capitalised, find, findInput, list, write } from "./dom.js";
import * as history from "./history.js";
import { mayHoldPassword, mayLeadToPassword, NAME_QUESTION } from "./masking.js";
import { latest, watch } from "./messages.js";
import * as story from "./story.js";

const form = find("#entry");
const label = /** @type {HTMLLabelElement} */ (find("#question"));
const line = findInput("#line");
const password = findInput("#password");
const completion = find("#completion");

let question = "";
/**
 * How far a line that may bring a password question has got. Until the reply, typing is masked.
 * @type {"sent" | "echoed" | "answered"}
 */
let progress = "answered";
/** The text in the field was begun before that reply, so it stays masked until it is gone. */
let typedAhead = false;
/** Whose password it is, for a password manager. */
let account = "";
/** @type {string[]} What Tab is stepping through. */
let choices = [];

export const field = () => (password.hidden ? line : password);

/** @param {string} text the question, or nothing when the game wants a command */
export function ask(text) {
  const hidden = latest["Client.Input"]?.hidden ?? false;
  question = text;
  if (progress === "echoed") progress = "answered";
  write(label, text.replaceAll("`", "") || (hidden ? "Password" : "Command"));
  form.classList.toggle("asking", text !== "");
  line.name = line.autocomplete = hidden || text === NAME_QUESTION ? "username" : "off";
  password.autocomplete = /new|choose|repeat/i.test(text) ? "new-password" : "current-password";
  if (hidden === password.hidden) hideTyping(hidden);
  updateMask();
  const answers = (text && latest["Panel.Choices"]?.choices) || [];
  find("#choices").hidden = !answers.length;
  list(find("#choices"), "#button", answers, String, (button, answer) => {
    write(button, capitalised(answer));
    button.onclick = () => send(answer);
  });
}

/** @param {boolean} hidden */
function hideTyping(hidden) {
  const hadFocus = form.contains(document.activeElement);
  password.hidden = !hidden;
  label.htmlFor = field().id;
  // The name stays in the form, out of sight, so that a manager files the password under it.
  line.classList.toggle("unseen", hidden);
  line.tabIndex = hidden ? -1 : 0;
  line.ariaLabel = hidden ? "Name" : null;
  if (hidden) password.value ||= line.value;
  else password.value = "";
  line.value = hidden ? (latest["Char.Name"]?.name ?? account) : "";
  if (hadFocus) field().focus();
}

/** @param {string} text */
function send(text) {
  if (!type(text)) return;
  if (mayLeadToPassword(text, question)) progress = "sent";
  field().value = "";
  history.reset();
  suggest();
}

/** Show the game's echo of a line, and add it to the history if it was typed and is whole. */
function showEcho() {
  const echo = latest["Echo.Line"];
  if (!echo) return clicked.clear();
  if (progress === "sent") progress = "echoed";
  const shown = `${echo.answer ? label.textContent : ""} ${echo.text}`.trim();
  if (shown) story.add([shown], "typed");
  if (question === NAME_QUESTION) [account] = echo.text.split(" ");
  if (!clicked.delete(echo.text) && !echo.answer && !echo.masked) history.remember(echo.text);
}

/** Draw the field as dots while it may hold a password. */
function updateMask() {
  const text = password.hidden ? line.value : "";
  typedAhead = text !== "" && (typedAhead || progress !== "answered");
  line.classList.toggle("masked", typedAhead || mayHoldPassword(text, question));
}

function suggest() {
  updateMask();
  choices = [];
  const [first] = question || line.matches(".masked") ? [] : completions(line.value);
  completion.hidden = !first;
  write(completion, first?.split(" ").at(-1) ?? "");
}

/** @returns {boolean} whether there was anything to finish it with */
function complete() {
  if (!choices.length && !question) choices = completions(line.value);
  const next = choices[choices.indexOf(line.value) + 1];
  completion.hidden = true;
  // After the last choice Tab moves on, so that it never traps the keyboard.
  if (next) line.value = next;
  return next !== undefined;
}

watch(["Echo.Line"], showEcho);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(field().value);
});

completion.addEventListener("click", () => {
  complete();
  line.value += " ";
  suggest();
});

line.addEventListener("input", () => {
  history.reset();
  suggest();
});

line.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
  if (event.key === "Tab") {
    if (question === NAME_QUESTION && /^\S+$/.test(line.value)) {
      // People press Tab between a name and a password, as in any login form.
      line.value += " ";
      updateMask();
      event.preventDefault();
    } else if (complete()) event.preventDefault();
    return;
  }
  if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    if (question) return;
    line.value = history.step(line.value, event.key === "ArrowUp" ? -1 : 1);
  } else if (event.key === "Escape") {
    line.value = "";
    history.reset();
    story.showLatest();
  } else return;
  event.preventDefault();
  suggest();
});
