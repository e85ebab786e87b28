/** Shows a pop-up menu of commands beside the button that was clicked. */

import { sendButtonCommand } from "./commands.js";
import { setTexts, find, renderList } from "./dom.js";

const MARGIN = 6;

const menu = find("#menu");
/** @type {Element | null} */
let previousFocus = null;

/**
 * Open the menu next to an element.
 * @param {HTMLElement} anchor
 * @param {string[]} commands
 * @param {string[]} notes a short description of each command
 */
export function openMenu(anchor, commands, notes = []) {
  if (!commands.length) return;
  renderList(menu, "#menu-item", commands, String, (button, command, index) => {
    setTexts(button, {
      kbd: index < 9 ? String(index + 1) : "",
      span: command,
      small: notes[index] ?? "",
    });
    button.onclick = () => {
      closeMenu();
      sendButtonCommand(command);
    };
  });
  menu.ariaLabel = anchor.textContent;
  if (!menu.contains(document.activeElement)) previousFocus = document.activeElement;
  menu.showPopover();
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const below = bottom + menu.offsetHeight < innerHeight * 0.75;
  menu.style.top = `${Math.max(MARGIN, below ? bottom : top - menu.offsetHeight - MARGIN)}px`;
  menu.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - menu.offsetWidth - MARGIN))}px`;
  const keyboardIsUp = previousFocus?.matches("input") && matchMedia("(pointer: coarse)").matches;
  if (!keyboardIsUp) find("button", menu).focus();
}

function closeMenu() {
  menu.hidePopover();
  if (previousFocus instanceof HTMLElement) previousFocus.focus();
}

find("#entry").addEventListener("input", () => menu.hidePopover());

menu.addEventListener("keydown", (event) => {
  const buttons = [...menu.querySelectorAll("button")];
  const focusedIndex = buttons.findIndex((button) => button === document.activeElement);
  if (event.key === "ArrowDown") buttons[(focusedIndex + 1) % buttons.length].focus();
  else if (event.key === "ArrowUp") buttons.at(focusedIndex - 1)?.focus();
  else if (event.key === "Escape" || event.key === "Tab") closeMenu();
  else if (/^[1-9]$/.test(event.key)) buttons[Number(event.key) - 1]?.click();
  else {
    if (/^\S$/.test(event.key)) closeMenu();
    return;
  }
  event.preventDefault();
});
