/** The line that the player types on, as a command, an answer or a password. */

import { type } from "./commands.js";
import { completions } from "./completion.js";
import { capitalised, find, findInput, list, write } from "./dom.js";
import * as history from "./history.js";
import { latest } from "./messages.js";
import * as story from "./story.js";

const form = find("#entry");
const label = /** @type {HTMLLabelElement} */ (find("#question"));
const line = findInput("#line");
const password = findInput("#password");
const completion = find("#completion");

let question = "";
/** The next question has not come yet, and a line typed ahead of it may be a password. */
let answered = false;
/** Whose password it is, for a password manager. */
let account = "";
/** @type {string[]} What Tab is stepping through. */
let choices = [];

export const field = () => (password.hidden ? line : password);

/** @param {string} text the question, or nothing when the game wants a command */
export function ask(text) {
  const hidden = latest["Client.Input"]?.hidden ?? false;
  [question, answered] = [text, false];
  write(label, text.replaceAll("`", "") || (hidden ? "Password" : "Command"));
  form.classList.toggle("asking", text !== "");
  line.name = line.autocomplete = hidden || text === "Name:" ? "username" : "off";
  password.autocomplete = /new|choose|repeat/i.test(text) ? "new-password" : "current-password";
  if (hidden === password.hidden) hideTyping(hidden);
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
  const secret = !password.hidden || answered || !(question || latest["Char.Name"]);
  const naming = question === "Name:" && !secret;
  // A name and a password may be given together, on one line.
  const [name] = text
    .trim()
    .replace(/^connect /, "")
    .split(" ");
  const shown = secret ? "" : naming ? name : text;
  if (!type(text, answered ? "" : `${question && label.textContent} ${shown}`.trim())) return;
  if (naming) account = name;
  if (!question && !secret) history.remember(text);
  answered = question !== "";
  field().value = "";
  suggest();
}

function suggest() {
  choices = [];
  const [first] = question ? [] : completions(line.value);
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
    if (complete()) event.preventDefault();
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
