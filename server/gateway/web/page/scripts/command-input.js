/** Handles the input field, where the player types commands, answers and passwords. */

import { pendingButtonCommands, sendTypedLine } from "./commands.js";
import { completions } from "./completion.js";
import { capitalised, find, findInput, renderList, setText } from "./dom.js";
import { latest, subscribe } from "./gmcp.js";
import * as history from "./history.js";
import { mayHoldPassword, mayLeadToPassword, NAME_QUESTION, safeToShow } from "./masking.js";
import * as scrollback from "./scrollback.js";

const form = find("#entry");
const label = /** @type {HTMLLabelElement} */ (find("#question"));
const lineField = findInput("#line");
const passwordField = findInput("#password");
const completionButton = find("#completion");

let question = "";
/**
 * How far a line that may bring a password question has got. Until the reply, typing is masked.
 * @type {"sent" | "echoed" | "answered"}
 */
let progress = "answered";
/** The text in the field was begun before that reply, so it stays masked until it is gone. */
let typedAhead = false;
/** The name given at the login, which a password manager files the password under. */
let username = "";
/** @type {string[]} The completions that Tab is stepping through. */
let tabCompletions = [];

export const activeField = () => (passwordField.hidden ? lineField : passwordField);

/**
 * Label the field with the game's question, and show its choices as buttons.
 * @param {string} text the question, or "" when the game wants a command
 */
export function setQuestion(text) {
  const hidden = latest["Client.Input"]?.hidden ?? false;
  question = text;
  if (progress === "echoed") progress = "answered";
  setText(label, text.replaceAll("`", "") || (hidden ? "Password" : "Command"));
  form.classList.toggle("asking", text !== "");
  lineField.name = lineField.autocomplete = hidden || text === NAME_QUESTION ? "username" : "off";
  passwordField.autocomplete = /new|choose|repeat/i.test(text)
    ? "new-password"
    : "current-password";
  if (hidden === passwordField.hidden) showPasswordField(hidden);
  updateMask();
  const { choices = [], back = false } = (text && latest["Panel.Choices"]) || {};
  const answers = back ? [...choices, "back"] : choices;
  find("#choices").hidden = !answers.length;
  renderList(find("#choices"), "#button", answers, String, (button, answer) => {
    setText(button, capitalised(answer));
    button.onclick = () => submitLine(answer);
  });
}

/** @param {boolean} hidden */
function showPasswordField(hidden) {
  const hadFocus = form.contains(document.activeElement);
  passwordField.hidden = !hidden;
  label.htmlFor = activeField().id;
  // The name stays in the form, out of sight, so that a manager files the password under it.
  lineField.classList.toggle("unseen", hidden);
  lineField.tabIndex = hidden ? -1 : 0;
  lineField.ariaLabel = hidden ? "Name" : null;
  if (hidden) passwordField.value ||= lineField.value;
  else passwordField.value = "";
  lineField.value = hidden ? (latest["Char.Name"]?.name ?? username) : "";
  if (hadFocus) activeField().focus();
}

/**
 * Put text in the field, in place of what it holds.
 * @param {string} text
 */
export function setLine(text) {
  activeField().value = text;
  history.resetPosition();
  updateSuggestion();
}

/** @param {string} text */
function submitLine(text) {
  const shown = lineField.matches(".masked") ? "****" : safeToShow(text, question);
  if (!sendTypedLine(text, shown)) return;
  if (mayLeadToPassword(text, question)) progress = "sent";
  setLine("");
}

/** Show the game's echo of a line, and add it to the history if it was typed and is whole. */
function showEcho() {
  const echo = latest["Echo.Line"];
  if (!echo) return pendingButtonCommands.clear();
  if (progress === "sent") progress = "echoed";
  const text = pendingButtonCommands.get(echo.text) ?? echo.text;
  const shown = `${echo.answer ? label.textContent : ""} ${text}`.trim();
  if (shown) scrollback.add([shown], "typed");
  if (question === NAME_QUESTION) [username] = echo.text.split(" ");
  if (!pendingButtonCommands.delete(echo.text) && !echo.answer && !echo.masked)
    history.add(echo.text);
}

/** Draw the field as dots while it may hold a password. */
function updateMask() {
  const text = passwordField.hidden ? lineField.value : "";
  typedAhead = text !== "" && (typedAhead || progress !== "answered");
  lineField.classList.toggle("masked", typedAhead || mayHoldPassword(text, question));
}

function updateSuggestion() {
  updateMask();
  tabCompletions = [];
  const [first] = question || lineField.matches(".masked") ? [] : completions(lineField.value);
  completionButton.hidden = !first;
  setText(completionButton, first?.split(" ").at(-1) ?? "");
}

/**
 * Replace the line with its next completion.
 * @returns {boolean} whether there was one
 */
function completeLine() {
  if (!tabCompletions.length && !question) tabCompletions = completions(lineField.value);
  const next = tabCompletions[tabCompletions.indexOf(lineField.value) + 1];
  completionButton.hidden = true;
  // After the last choice Tab moves on, so that it never traps the keyboard.
  if (next) lineField.value = next;
  return next !== undefined;
}

subscribe(["Echo.Line"], showEcho);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submitLine(activeField().value);
});

completionButton.addEventListener("click", () => {
  completeLine();
  lineField.value += " ";
  updateSuggestion();
});

lineField.addEventListener("input", () => {
  history.resetPosition();
  updateSuggestion();
});

lineField.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
  if (event.key === "Tab") {
    if (question === NAME_QUESTION && /^\S+$/.test(lineField.value)) {
      // People press Tab between a name and a password, as in any login form.
      lineField.value += " ";
      updateMask();
      event.preventDefault();
    } else if (completeLine()) event.preventDefault();
    return;
  }
  if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    if (question) return;
    lineField.value = history.move(lineField.value, event.key === "ArrowUp" ? -1 : 1);
  } else return;
  event.preventDefault();
  updateSuggestion();
});
