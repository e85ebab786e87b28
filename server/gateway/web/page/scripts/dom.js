/** Finding and filling elements. Text only ever goes in as text. */

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/** @param {string} selector */
export const findInput = (selector) => /** @type {HTMLInputElement} */ (find(selector));

/**
 * Unchanged text is left alone, so that it is not announced again or unselected.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Element} element
 * @param {Record<string, string>} texts by selector
 */
export function fill(element, texts) {
  for (const [selector, text] of Object.entries(texts)) write(find(selector, element), text);
}

/**
 * @param {HTMLElement} element
 * @param {number} share from 0 to 1
 */
export function setShare(element, share) {
  element.style.setProperty("--share", String(Math.max(0, Math.min(1, share || 0))));
}

/**
 * Give a container one copy of a template for each row. A row that stays keeps its element, so
 * that a redraw never takes the focus or spoils a click.
 * @template Row
 * @param {Element} container
 * @param {string} template its selector
 * @param {Row[]} rows
 * @param {(row: Row) => unknown} keyOf
 * @param {(element: HTMLElement, row: Row, index: number) => void} draw
 */
export function list(container, template, rows, keyOf, draw) {
  const { content } = /** @type {HTMLTemplateElement} */ (find(template));
  const keys = rows.map((row) => String(keyOf(row)));
  const children = /** @type {HTMLElement[]} */ ([...container.children]);
  const kept = new Map(children.map((child) => [child.dataset.key, child]));
  for (const child of children) {
    const key = child.dataset.key ?? "";
    if (!keys.includes(key) || kept.get(key) !== child) child.remove();
  }
  rows.forEach((row, index) => {
    const key = keys[index];
    const element =
      kept.get(key) ?? /** @type {HTMLElement} */ (find("*", content).cloneNode(true));
    kept.delete(key);
    element.dataset.key = key;
    draw(element, row, index);
    const there = container.children[index];
    if (there !== element) container.insertBefore(element, there ?? null);
  });
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name */
export const bare = (name) => name.replace(/^(an?|the|some) /i, "");
