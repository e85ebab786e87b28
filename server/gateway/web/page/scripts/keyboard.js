/** Handles the keys that work wherever the focus is. Any other letter goes to the input field. */

import { changeAggression } from "./aggression-and-aim.js";
import { activeField, setLine } from "./command-input.js";
import { find } from "./dom.js";
import { pressMoveKey } from "./fight-buttons.js";
import { focusHome } from "./focus.js";
import { isFighting, latest, subscribe } from "./gmcp.js";
import { closeMenu } from "./menu.js";
import { closeOffer } from "./offer.js";
import * as scrollback from "./scrollback.js";
import { closeTab } from "./tabs.js";

/** For this long after a fight, a digit was meant for a move, and is not typed into the line. */
const LATE_KEY_MS = 1500;

let fightEndedAt = -Infinity;

document.addEventListener("keydown", (event) => {
  const { key, altKey, target } = event;
  if (event.ctrlKey || event.metaKey || event.defaultPrevented || event.isComposing) return;
  if (altKey) {
    if (key !== "ArrowUp" && key !== "ArrowDown") return;
    changeAggression(key === "ArrowUp" ? 10 : -10);
  } else if (/^Page(Up|Down)$/.test(key)) {
    scrollback.scrollPages(key === "PageUp" ? -1 : 1);
  } else if (key === "Escape") {
    if (find("#keys").matches(":popover-open")) return;
    escape();
  } else if (/^\d$/.test(key) && digitsAreMoves()) {
    if (isFighting() && !event.repeat) pressMoveKey(key);
  } else {
    const pressesButton = key === " " && target instanceof HTMLButtonElement;
    if (key.length === 1 && !pressesButton) activeField().focus();
    return;
  }
  event.preventDefault();
});

/** Undo one thing: an open menu, else the typed line, else an offer or a tab's panel. */
function escape() {
  if (closeMenu()) return;
  if (activeField().value) setLine("");
  else if (!closeOffer()) closeTab();
  scrollback.scrollToEnd();
  focusHome();
}

/** Say whether digits are the keys of moves. No command of a fight begins with a digit. */
function digitsAreMoves() {
  const isOrWasFighting = isFighting() || performance.now() - fightEndedAt < LATE_KEY_MS;
  return isOrWasFighting && !activeField().value && !latest["Client.Input"]?.question;
}

subscribe(["fighting"], () => {
  if (!isFighting()) fightEndedAt = latest["Char.Vitals"] ? performance.now() : -Infinity;
  else if (/^\d+$/.test(activeField().value) && !latest["Client.Input"]?.question) setLine("");
});

find("#story").addEventListener("click", ({ target }) => {
  const onLink = target instanceof Element && target.closest("button");
  if (!onLink && !scrollback.hasSelection()) focusHome();
});
