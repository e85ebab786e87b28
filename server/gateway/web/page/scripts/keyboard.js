/** Handles the page's keyboard shortcuts, and keeps the focus in the input field. */

import { changeAggression } from "./aggression-and-aim.js";
import { activeField } from "./command-input.js";
import { find } from "./dom.js";
import { isFighting, latest } from "./gmcp.js";
import * as scrollback from "./scrollback.js";

const hasMouse = matchMedia("(pointer: fine)");

document.addEventListener("keydown", (event) => {
  const { key, altKey, target } = event;
  if (event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  const onControl = target instanceof HTMLElement && target.matches("button, [type=range]");
  if (altKey) {
    if (key !== "ArrowUp" && key !== "ArrowDown") return;
    changeAggression(key === "ArrowUp" ? 10 : -10);
  } else if (/^Page(Up|Down)$/.test(key) && !onControl) {
    scrollback.scrollPages(key === "PageUp" ? -1 : 1);
  } else if (/^\d$/.test(key) && digitsTriggerMoves()) {
    if (!event.repeat) pressMove(key);
  } else {
    if (key.length === 1 && !(onControl && key === " ")) activeField().focus();
    return;
  }
  event.preventDefault();
});

/** @param {string} key */
function pressMove(key) {
  const buttons = [...find("#moves").querySelectorAll("button")];
  buttons.find((button) => button.ariaKeyShortcuts === key)?.click();
}

/** Say whether digits press the move buttons. No command of a fight begins with a digit. */
const digitsTriggerMoves = () =>
  isFighting() && !activeField().value && !latest["Client.Input"]?.question;

// A pressed button would take the focus, and a phone would put its keyboard away.
document.addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
});

find("#story").addEventListener("click", ({ target }) => {
  const onLink = target instanceof Element && target.closest("button");
  if (hasMouse.matches && !onLink && !scrollback.hasSelection()) activeField().focus();
});

if (hasMouse.matches) activeField().focus();
