/** Shows a pop-up menu for the button that was clicked. */

import { sendButtonCommand, withoutIds } from "./commands.js";
import { setTexts, find, isShown, renderList } from "./dom.js";
import { focusHome } from "./focus.js";

/**
 * @typedef {object} MenuItem
 * @property {string} label
 * @property {() => void} run
 * @property {string} [note]
 * @property {boolean} [marked] whether it is the present setting, or answers a wind-up
 * @property {boolean} [dim] whether the game would refuse it just now
 */

const MARGIN = 6;

const menu = find("#menu");
/** @type {HTMLElement | null} The button that the open menu belongs to. */
let owner = null;
/** @type {HTMLElement | null} */
let previousFocus = null;
// A menu closes when its button goes, as at the end of a fight.
const ownerObserver = new ResizeObserver(() => owner && !isShown(owner) && closeMenu());

/**
 * Make a menu item that sends a command.
 * @param {string} command
 * @param {Partial<MenuItem>} [details]
 * @returns {MenuItem}
 */
export function commandItem(command, details) {
  return { label: withoutIds(command), run: () => sendButtonCommand(command), ...details };
}

/**
 * Open a button's menu, or close it if it is open.
 * @param {HTMLElement} anchor
 * @param {(MenuItem | string)[]} entries each an item or a command
 */
export function openMenu(anchor, entries) {
  const wasOpen = anchor === owner;
  closeMenu();
  if (wasOpen || !entries.length) return;
  const items = entries.map((entry) => (typeof entry === "string" ? commandItem(entry) : entry));
  menu.replaceChildren();
  renderList(menu, "#menu-item", items, items.indexOf.bind(items), drawItem);
  menu.ariaLabel = anchor.ariaLabel ?? anchor.textContent;
  [owner, previousFocus] = [anchor, /** @type {HTMLElement} */ (document.activeElement)];
  ownerObserver.observe(anchor);
  menu.showPopover();
  place(anchor);
  const keyboardIsUp = previousFocus?.matches("input") && matchMedia("(pointer: coarse)").matches;
  if (!keyboardIsUp) find("button", menu).focus();
}

/**
 * @param {HTMLElement} button
 * @param {MenuItem} item
 * @param {number} index
 */
function drawItem(button, { label, run, note = "", marked = false, dim = false }, index) {
  setTexts(button, { kbd: index < 9 ? String(index + 1) : "", span: label, small: note });
  button.classList.toggle("marked", marked);
  button.classList.toggle("dim", dim);
  button.onclick = () => {
    closeMenu();
    run();
  };
}

/**
 * Put the menu by its button, and clear of the dock, where a wind-up may come at any time.
 * @param {HTMLElement} anchor
 */
function place(anchor) {
  const button = anchor.getBoundingClientRect();
  const dock = find("#dock").getBoundingClientRect();
  const story = find("#reading").getBoundingClientRect();
  const dockIsBeside = dock.left >= story.right || button.right <= dock.left;
  const right = (dockIsBeside ? dock.left : innerWidth) - MARGIN;
  const bottom = (dockIsBeside || !dock.height ? innerHeight : dock.top) - MARGIN;
  menu.style.left = "0";
  menu.style.maxWidth = `${right - MARGIN}px`;
  menu.style.maxHeight = `${bottom - MARGIN}px`;
  menu.classList.remove("columns");
  menu.classList.toggle("columns", menu.scrollHeight > menu.clientHeight);
  const { offsetWidth: width, offsetHeight: height } = menu;
  const top = button.bottom + height <= bottom ? button.bottom : button.top - height;
  menu.style.top = `${Math.max(MARGIN, Math.min(top, bottom - height))}px`;
  menu.style.left = `${Math.max(MARGIN, Math.min(button.left, right - width))}px`;
}

/** @returns {boolean} whether a menu was open */
export function closeMenu() {
  if (!owner) return false;
  const hadFocus = menu.contains(document.activeElement);
  ownerObserver.disconnect();
  owner = null;
  menu.hidePopover();
  if (!hadFocus) return true;
  if (previousFocus && previousFocus !== document.body && isShown(previousFocus)) {
    previousFocus.focus({ preventScroll: true });
  } else focusHome();
  return true;
}

document.addEventListener(
  "click",
  ({ target }) => {
    if (target instanceof Node && !menu.contains(target) && !owner?.contains(target)) closeMenu();
  },
  { capture: true },
);
find("#entry").addEventListener("input", closeMenu);
addEventListener("resize", () => owner && place(owner));

menu.addEventListener("keydown", (event) => {
  if (event.key === "Tab") closeMenu();
  else if (/^[1-9]$/.test(event.key)) {
    if (!event.repeat) menu.querySelectorAll("button")[Number(event.key) - 1]?.click();
  } else {
    if (/^\S$/.test(event.key)) closeMenu();
    return;
  }
  event.preventDefault();
});
