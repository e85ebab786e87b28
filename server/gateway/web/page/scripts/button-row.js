/** Draws a row of buttons that never scrolls. Any that do not fit go in a last one's menu. */

import { renderList, setText } from "./dom.js";
import { openMenu } from "./menu.js";

/**
 * @typedef {object} RowButton
 * @property {string} key
 * @property {string} label
 * @property {(anchor: HTMLElement) => void} run is given the button to open any menu by
 * @property {string} [note]
 * @property {boolean} [marked]
 * @property {boolean} [dim]
 * @property {number} [priority] the lowest leave the row first, and among equals the last
 */

/** @type {Map<Element, RowButton[]>} */
const rows = new Map();
const observer = new ResizeObserver((changes) => changes.forEach(({ target }) => fit(target)));
const MORE = { key: "", label: "", run() {} };

/**
 * @template {RowButton} Button
 * @param {HTMLElement} row
 * @param {string} template its selector
 * @param {Button[]} buttons
 * @param {(element: HTMLElement, button: Button) => void} draw
 */
export function renderRow(row, template, buttons, draw) {
  if (!rows.has(row)) observer.observe(row);
  rows.set(row, buttons);
  /** @type {RowButton[]} */
  const all = [...buttons, MORE];
  renderList(
    row,
    (button) => (button === MORE ? "#button" : template),
    all,
    ({ key }) => key,
    (element, button, index) => {
      if (button === MORE) return;
      element.classList.toggle("marked", !!button.marked);
      element.classList.toggle("dim", !!button.dim);
      element.onclick = () => button.run(element);
      draw(element, buttons[index]);
    },
  );
  fit(row);
}

/**
 * Hide buttons until the rest fit, and put the hidden ones in the last button's menu.
 * @param {Element} row
 */
function fit(row) {
  const buttons = rows.get(row) ?? [];
  const elements = /** @type {HTMLElement[]} */ ([...row.children]);
  const more = elements[buttons.length];
  for (const element of elements) element.hidden = element === more;
  const overflows = () => row.scrollWidth > row.clientWidth || row.scrollHeight > row.clientHeight;
  const staying = buttons.toSorted((a, b) => (b.priority ?? 0) - (a.priority ?? 0));
  while (staying.length && overflows()) {
    const leaving = /** @type {RowButton} */ (staying.pop());
    elements[buttons.indexOf(leaving)].hidden = true;
    more.hidden = false;
    setText(more, `+${buttons.length - staying.length}`);
  }
  const hidden = buttons.filter((button) => !staying.includes(button));
  more.className = "more";
  more.ariaHasPopup = "menu";
  more.ariaLabel = `${hidden.length} more`;
  more.onclick = () =>
    openMenu(
      more,
      hidden.map((button) => ({ ...button, run: () => button.run(more) })),
    );
}
