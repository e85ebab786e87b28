/** Shows the game's text, and scrolls to its end unless the player is reading back or selecting. */

import { toParagraph } from "./ansi.js";
import { find } from "./dom.js";
import { saveOnPageHide, load } from "./storage.js";

const MAX_LINES = 1500;
const MAX_LINES_WHILE_READING = 5000;
const LINES_SAVED = 300;

const story = find("#story");
const latestButton = find("#latest");

/** @typedef {{lines: string[], kind?: "typed" | "unsent" | "opening"}} Block */
/** @type {Block[]} */
const blocks = [];
let lineCount = 0;
let autoScroll = true;
let lastScrollTop = 0;
let lastSize = "";
let animationFrame = 0;

/**
 * Add lines as one element, so that a screen reader says them once and together.
 * @param {string[]} lines
 * @param {Block["kind"]} [kind] "typed" for an echoed line, "unsent" for a lost one, and
 *   "opening" for a session's first text
 */
export function add(lines, kind) {
  if (!lines.length) return;
  const element = document.createElement("div");
  if (kind) element.className = kind;
  if (kind === "typed" || kind === "unsent") {
    if (kind === "typed") element.ariaLive = "off";
    element.textContent = lines.join(" ");
  } else {
    element.append(...lines.map(toParagraph));
    const first = find("p", element);
    first.classList.toggle("masthead", kind === "opening" && first.textContent === document.title);
  }
  story.append(element);
  blocks.push({ lines, kind });
  lineCount += lines.length;
  trim(MAX_LINES_WHILE_READING);
  animationFrame ||= requestAnimationFrame(updateScroll);
}

export function clear() {
  story.replaceChildren();
  blocks.length = lineCount = lastScrollTop = 0;
  scrollToEnd();
}

export function scrollToEnd() {
  autoScroll = true;
  if (hasSelection()) getSelection()?.removeAllRanges();
  updateScroll();
}

/** @param {number} pages */
export function scrollPages(pages) {
  story.scrollBy(0, pages * story.clientHeight * 0.85);
}

export function hasSelection() {
  const selection = getSelection();
  return !!selection && !selection.isCollapsed && story.contains(selection.anchorNode);
}

/** Measure how many fixed-width letters fit on a line. */
export function countColumns() {
  const probe = story.appendChild(toParagraph(`\x1b[11m${"0".repeat(10)}`));
  const range = new Range();
  range.selectNodeContents(probe);
  const count = (10 * probe.clientWidth) / range.getBoundingClientRect().width;
  probe.remove();
  return Math.floor(count) || 80;
}

function updateScroll() {
  animationFrame = 0;
  lastSize = size();
  const paused = !autoScroll || hasSelection();
  latestButton.hidden = !paused || atEnd();
  if (paused) return;
  trim(MAX_LINES);
  story.scrollTop = story.scrollHeight;
  lastScrollTop = story.scrollTop;
}

/** @param {number} maxLines */
function trim(maxLines) {
  while (lineCount > maxLines && blocks.length > 1) {
    lineCount -= blocks.shift()?.lines.length ?? 0;
    story.firstElementChild?.remove();
    // The browser now scrolls up to keep its place, which must not count as reading back.
    lastScrollTop = 0;
  }
}

const size = () => `${story.clientWidth} ${story.clientHeight}`;
const atEnd = () => story.scrollHeight - story.scrollTop - story.clientHeight < 8;

story.addEventListener("scroll", () => {
  if (atEnd()) autoScroll = latestButton.hidden = true;
  // A resize also causes a scroll event, which must not count as reading back.
  else if (story.scrollTop < lastScrollTop && size() === lastSize) autoScroll = false;
  lastScrollTop = story.scrollTop;
});
latestButton.addEventListener("click", scrollToEnd);
new ResizeObserver(updateScroll).observe(story);

for (const { lines, kind } of load("story", /** @type {Block[]} */ ([]))) add(lines, kind);
// The role is set after the saved text is restored, or a screen reader would read it all again.
story.role = "log";
saveOnPageHide("story", () => {
  let linesLeft = LINES_SAVED;
  return blocks.slice(blocks.findLastIndex(({ lines }) => (linesLeft -= lines.length) < 0) + 1);
});
