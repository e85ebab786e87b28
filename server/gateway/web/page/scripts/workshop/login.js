/** Shows the game's own login questions, and sends their answers. */

import { stripCodes } from "../ansi.js";
import { find, findInput, setText } from "../dom.js";
import { connect, sendLine } from "../socket.js";
import { words } from "./elements.js";

const [answer, question] = [findInput("#answer"), find("#question")];
let [isGreeting, hasEnded] = [true, false];

/** @param {boolean} wanted */
export function showLogin(wanted) {
  find("#login").hidden = find("#login form").hidden = !wanted;
  find("#opening").hidden = true;
  find("#bench").hidden = find("#tools").hidden = wanted;
}

/** Say that the login has worked, since a large world takes a while to read. */
export function showWaiting() {
  find("#login form").hidden = true;
  find("#opening").hidden = false;
}

/** @param {"begun" | "resumed" | "ended"} news what has become of the session */
export function noteSession(news) {
  const isTurnedAway = isGreeting;
  [isGreeting, hasEnded] = [news === "begun", news === "ended"];
  answer.hidden = question.hidden = hasEnded;
  setText(find("#login button"), hasEnded ? "Log in again" : "Go on");
  // What comes before any answer is only a greeting, unless it is why the game has hung up.
  find("#login").classList.toggle("ended", hasEnded && isTurnedAway);
  if (news !== "resumed") showLogin(true);
}

/** @param {{hidden: boolean}} mode */
export function setInputMode({ hidden }) {
  answer.type = hidden ? "password" : "text";
  answer.autocomplete = hidden ? "current-password" : "username";
  setText(question, hidden ? "Password" : "Name");
  answer.focus();
}

/**
 * Show what the game says, but for its question and its greeting, which is written for players.
 * @param {string} text
 */
export function showText(text) {
  const lines = stripCodes(text).split("\r\n").slice(0, -1);
  find("#login-text").append(words(lines.join(" "), { class: isGreeting && "greeting" }));
}

find("#login form").onsubmit = (event) => {
  event.preventDefault();
  isGreeting = false;
  find("#login-text").replaceChildren();
  if (hasEnded) connect();
  else if (sendLine(answer.value, "")) answer.value = "";
};
