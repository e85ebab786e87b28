/** The text of the game. It follows the end, except while someone reads back or selects. */

import { paragraph } from "./ansi.js";
import { find } from "./dom.js";
import { keepOnLeaving, recall } from "./storage.js";

const MOST_LINES = 1500;
const MOST_LINES_WHILE_READING = 5000;
const LINES_OVER_A_RELOAD = 300;

const story = find("#story");
const latestButton = find("#latest");

/** @typedef {{lines: string[], kind?: "typed" | "opening"}} Burst */
/** @type {Burst[]} */
const bursts = [];
let lineCount = 0;
let following = true;
let lastTop = 0;
let lastSize = "";
let frame = 0;

/**
 * One element for each burst, so that a screen reader says it once and whole.
 * @param {string[]} lines
 * @param {Burst["kind"]} [kind] what the player wrote, or the first that a session says
 */
export function add(lines, kind) {
  if (!lines.length) return;
  const element = document.createElement("div");
  if (kind) element.className = kind;
  if (kind === "typed") {
    element.ariaLive = "off";
    element.textContent = lines.join(" ");
  } else {
    element.append(...lines.map(paragraph));
    const first = find("p", element);
    first.classList.toggle("masthead", kind === "opening" && first.textContent === document.title);
  }
  story.append(element);
  bursts.push({ lines, kind });
  lineCount += lines.length;
  trim(MOST_LINES_WHILE_READING);
  frame ||= requestAnimationFrame(follow);
}

export function clear() {
  story.replaceChildren();
  bursts.length = lineCount = 0;
}

export function showLatest() {
  following = true;
  if (selecting()) getSelection()?.removeAllRanges();
  follow();
}

/** @param {number} pages */
export function scroll(pages) {
  story.scrollBy(0, pages * story.clientHeight * 0.85);
}

export function selecting() {
  const selection = getSelection();
  return !!selection && !selection.isCollapsed && story.contains(selection.anchorNode);
}

/** How many fixed-width letters fit across. */
export function columns() {
  const probe = story.appendChild(paragraph(`\x1b[11m${"0".repeat(10)}`));
  const range = new Range();
  range.selectNodeContents(probe);
  const count = (10 * probe.clientWidth) / range.getBoundingClientRect().width;
  probe.remove();
  return Math.floor(count) || 80;
}

function follow() {
  frame = 0;
  lastSize = size();
  const held = !following || selecting();
  latestButton.hidden = !held || atEnd();
  if (held) return;
  trim(MOST_LINES);
  story.scrollTop = story.scrollHeight;
  lastTop = story.scrollTop;
}

/** @param {number} most */
function trim(most) {
  while (lineCount > most && bursts.length > 1) {
    lineCount -= bursts.shift()?.lines.length ?? 0;
    story.firstElementChild?.remove();
    // The browser now scrolls up to keep its place, and that too is no reading back.
    lastTop = 0;
  }
}

const size = () => `${story.clientWidth} ${story.clientHeight}`;
const atEnd = () => story.scrollHeight - story.scrollTop - story.clientHeight < 8;

story.addEventListener("scroll", () => {
  if (atEnd()) following = latestButton.hidden = true;
  // A change of size scrolls too, and that is no one's wish to read back.
  else if (story.scrollTop < lastTop && size() === lastSize) following = false;
  lastTop = story.scrollTop;
});
latestButton.addEventListener("click", showLatest);
new ResizeObserver(follow).observe(story);

for (const { lines, kind } of recall("story", /** @type {Burst[]} */ ([]))) add(lines, kind);
// Only now, or a screen reader would read all of that again.
story.role = "log";
keepOnLeaving("story", () => {
  let room = LINES_OVER_A_RELOAD;
  return bursts.slice(bursts.findLastIndex(({ lines }) => (room -= lines.length) < 0) + 1);
});
