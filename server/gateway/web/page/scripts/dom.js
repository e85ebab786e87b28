/** Finds and fills elements. Text is always set as text, never as HTML. */

import { holdClicks } from "./clicks.js";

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
export const findAll = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {Element} element */
export const isShown = (element) => element.getClientRects().length > 0;

/** @param {string} selector */
export const findInput = (selector) => /** @type {HTMLInputElement} */ (find(selector));

/**
 * Set an element's text. Unchanged text is left alone, so it is not announced again or unselected.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Set the texts of several descendants of an element.
 * @param {Element} element
 * @param {Record<string, string>} texts by selector
 */
export function setTexts(element, texts) {
  for (const [selector, text] of Object.entries(texts)) setText(find(selector, element), text);
}

/**
 * Set how much of an element's bar is filled.
 * @param {HTMLElement} element
 * @param {number} share from 0 to 1
 */
export function setBarFraction(element, share) {
  element.style.setProperty("--share", String(Math.max(0, Math.min(1, share || 0))));
}

/**
 * Give a container one copy of a template for each row. A row that stays keeps its element, so
 * that a redraw never takes the focus or spoils a click. If rows go or move, clicks are held.
 * @template Row
 * @param {Element} container
 * @param {string | ((row: Row) => string)} template its selector
 * @param {Row[]} rows
 * @param {(row: Row) => unknown} keyOf
 * @param {(element: HTMLElement, row: Row, index: number) => void} draw
 */
export function renderList(container, template, rows, keyOf, draw) {
  /** @param {Row} row */
  function create(row) {
    const source = find(typeof template === "string" ? template : template(row));
    const { content } = /** @type {HTMLTemplateElement} */ (source);
    return /** @type {HTMLElement} */ (find("*", content).cloneNode(true));
  }
  const keys = rows.map((row) => String(keyOf(row)));
  const children = /** @type {HTMLElement[]} */ ([...container.children]);
  const kept = new Map(children.map((child) => [child.dataset.key, child]));
  if (children.some(({ dataset: { key } }, index) => key && key !== keys[index])) {
    holdClicks(container);
  }
  for (const child of children) {
    const key = child.dataset.key ?? "";
    if (!keys.includes(key) || kept.get(key) !== child) child.remove();
  }
  rows.forEach((row, index) => {
    const key = keys[index];
    const element = kept.get(key) ?? create(row);
    kept.delete(key);
    element.dataset.key = key;
    draw(element, row, index);
    const there = container.children[index];
    if (there !== element) container.insertBefore(element, there ?? null);
  });
}

/**
 * Format a chance as a percent. No chance is ever 0% or 100%, so none is shown as that.
 * @param {number} chance
 */
export const formatChance = (chance) =>
  chance < 0.1 ? "<0.1%" : chance > 99.9 ? ">99.9%" : `${chance}%`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name */
export const withoutArticle = (name) => name.replace(/^(an?|the|some) /i, "");
