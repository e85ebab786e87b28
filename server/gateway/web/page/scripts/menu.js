/** A short list of commands, opened beside whatever they concern. */

import { run } from "./commands.js";
import { fill, find, list } from "./dom.js";

const MARGIN = 6;

const menu = find("#menu");
/** @type {Element | null} */
let focusBefore = null;

/**
 * @param {HTMLElement} anchor
 * @param {string[]} commands
 * @param {string[]} notes a few words on each
 */
export function offer(anchor, commands, notes = []) {
  if (!commands.length) return;
  list(menu, "#menu-item", commands, String, (button, command, index) => {
    fill(button, {
      kbd: index < 9 ? String(index + 1) : "",
      span: command,
      small: notes[index] ?? "",
    });
    button.onclick = () => {
      close();
      run(command);
    };
  });
  menu.ariaLabel = anchor.textContent;
  if (!menu.contains(document.activeElement)) focusBefore = document.activeElement;
  menu.showPopover();
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const below = bottom + menu.offsetHeight < innerHeight * 0.75;
  menu.style.top = `${Math.max(MARGIN, below ? bottom : top - menu.offsetHeight - MARGIN)}px`;
  menu.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - menu.offsetWidth - MARGIN))}px`;
  const keyboardIsUp = focusBefore?.matches("input") && matchMedia("(pointer: coarse)").matches;
  if (!keyboardIsUp) find("button", menu).focus();
}

function close() {
  menu.hidePopover();
  if (focusBefore instanceof HTMLElement) focusBefore.focus();
}

find("#entry").addEventListener("input", () => menu.hidePopover());

menu.addEventListener("keydown", (event) => {
  const buttons = [...menu.querySelectorAll("button")];
  const at = buttons.findIndex((button) => button === document.activeElement);
  if (event.key === "ArrowDown") buttons[(at + 1) % buttons.length].focus();
  else if (event.key === "ArrowUp") buttons.at(at - 1)?.focus();
  else if (event.key === "Escape" || event.key === "Tab") close();
  else if (/^[1-9]$/.test(event.key)) buttons[Number(event.key) - 1]?.click();
  else {
    if (/^\S$/.test(event.key)) close();
    return;
  }
  event.preventDefault();
});
