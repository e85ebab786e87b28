/** Keys that work all over the page, and keeping the cursor on the line. */

import { find } from "./dom.js";
import { field } from "./entry.js";
import { fighting, latest } from "./messages.js";
import { nudgeAggression } from "./stance.js";
import * as story from "./story.js";

const hasMouse = matchMedia("(pointer: fine)");

document.addEventListener("keydown", (event) => {
  const { key, altKey, target } = event;
  if (event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  const onControl = target instanceof HTMLElement && target.matches("button, [type=range]");
  if (altKey) {
    if (key !== "ArrowUp" && key !== "ArrowDown") return;
    nudgeAggression(key === "ArrowUp" ? 10 : -10);
  } else if (/^Page(Up|Down)$/.test(key) && !onControl) {
    story.scroll(key === "PageUp" ? -1 : 1);
  } else if (/^\d$/.test(key) && movesHaveKeys()) {
    if (!event.repeat) pressMove(key);
  } else {
    if (key.length === 1 && !(onControl && key === " ")) field().focus();
    return;
  }
  event.preventDefault();
});

/** @param {string} key */
function pressMove(key) {
  const buttons = [...find("#moves").querySelectorAll("button")];
  buttons.find((button) => button.ariaKeyShortcuts === key)?.click();
}

/** No command that works in a fight begins with a digit. */
const movesHaveKeys = () => fighting() && !field().value && !latest["Client.Input"]?.question;

// A pressed button would take the focus, and a phone would put its keyboard away.
document.addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
});

find("#story").addEventListener("click", ({ target }) => {
  const onLink = target instanceof Element && target.closest("button");
  if (hasMouse.matches && !onLink && !story.selecting()) field().focus();
});

if (hasMouse.matches) field().focus();
