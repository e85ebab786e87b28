/** Keeps the focus from being lost, and moves it among buttons by the arrow keys. */

import { activeField } from "./command-input.js";
import { find, isShown } from "./dom.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How much more a step to the side counts than one ahead, in finding the nearest button. */
const SIDEWAYS_COST = 3;

/** @type {HTMLElement | null} The control that last had the focus, unless that was the input. */
let focused = null;
let isTouching = matchMedia("(pointer: coarse)").matches;

/** Give the focus to the input field or, where that would raise a keyboard, to the story. */
export function focusHome() {
  const field = isShown(find("#again")) ? find("#again") : activeField();
  (isTouching ? find("#story") : field).focus({ preventScroll: true });
}

/** Put the focus back if a redraw has moved its control, and home if the control has gone. */
function restoreFocus() {
  if (!focused) return;
  if (!isShown(focused)) focusHome();
  else if (document.activeElement === document.body) focused.focus();
}

/**
 * Return the shown button of a container that is nearest to an element in one direction.
 * @param {Element} container
 * @param {Element} from
 * @param {[number, number]} direction
 */
function nearestButton(container, from, [right, down]) {
  const start = from.getBoundingClientRect();
  const candidates = [...container.querySelectorAll("button")].filter(isShown).map((button) => {
    const box = button.getBoundingClientRect();
    const across = Math.max(0, box.left - start.right + 2, start.left - box.right + 2);
    const along = Math.max(0, box.top - start.bottom + 2, start.top - box.bottom + 2);
    const [ahead, aside] = right ? [across, along] : [along, across];
    const isThatWay = (box.left - start.left) * right + (box.top - start.top) * down > 0;
    return { button, cost: ahead && isThatWay ? ahead + SIDEWAYS_COST * aside : Infinity };
  });
  return candidates.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost)[0]
    ?.button;
}

document.addEventListener("focusin", ({ target }) => {
  focused = target instanceof HTMLElement && !target.closest("#entry") ? target : null;
});

document.addEventListener("pointerdown", ({ pointerType, target }) => {
  isTouching = pointerType === "touch";
  if (target instanceof Element && !target.closest("button")) focused = null;
});

// A pressed button would take the focus, and a phone would put its keyboard away.
document.addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
});

document.addEventListener(
  "keydown",
  (event) => {
    const { key, altKey, target } = event;
    isTouching = false;
    const container = target instanceof HTMLButtonElement && target.closest("[data-arrows]");
    if (!container || altKey || !(key in ARROWS)) return;
    nearestButton(container, target, ARROWS[key])?.focus();
    event.preventDefault();
  },
  { capture: true },
);

// It waits for the task to end, since nothing has the focus while it passes from one to another.
new MutationObserver(() => focused && setTimeout(restoreFocus)).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden"],
});

if (!isTouching) focusHome();
