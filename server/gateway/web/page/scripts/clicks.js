/** Keeps a click from landing on something other than what the player saw there. */

const DOUBLE_CLICK_MS = 450;
const DOUBLE_CLICK_PIXELS = 24;
const HOLD_MS = 300;

let last = { time: -Infinity, x: 0, y: 0 };

/**
 * Make an element ignore the pointer for a moment, because its controls have just changed.
 * @param {Element} element
 */
export function holdClicks(element) {
  element.animate({ pointerEvents: ["none", "none"] }, HOLD_MS);
}

// The second click of a double click would act on whatever the first had brought up, so it is
// dropped. A click that is made by a key has no count of presses, and always goes through.
document.addEventListener(
  "click",
  (event) => {
    const { detail, target, timeStamp: time, clientX: x, clientY: y } = event;
    if (!detail) return;
    const isNear = Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK_PIXELS;
    if (isNear && time - last.time < DOUBLE_CLICK_MS) {
      event.stopPropagation();
      event.preventDefault();
    } else if (target instanceof Element && target.closest("button")) last = { time, x, y };
  },
  { capture: true },
);
