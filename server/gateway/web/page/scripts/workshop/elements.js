/** Makes the workshop's elements. Text always goes in as text. */

import { appendText } from "../ansi.js";
import { find } from "../dom.js";

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, unknown>} Attributes A function is a listener; false is left out.
 */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if ((value ?? false) !== false) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, "data-focus": label, ...attributes }, label);

/**
 * @param {string[][]} options each a value, and perhaps its label
 * @param {string} chosen
 * @param {Attributes} attributes
 */
export const select = (options, chosen, attributes = {}) =>
  html("select", attributes, ...optionsOf(options, chosen));

/** @type {(options: string[][], chosen: string) => HTMLOptionElement[]} */
export const optionsOf = (options, chosen) =>
  options.map(([value, label = value]) => new Option(label, value, false, value === chosen));

/**
 * Return a paragraph of the game's words, with what is between backticks set as code.
 * @param {string} text
 * @param {Attributes} attributes
 */
export function words(text, attributes = {}) {
  const paragraph = html("p", attributes);
  appendText(paragraph, text);
  for (const code of paragraph.children) code.textContent = code.textContent.slice(1, -1);
  return paragraph;
}

/**
 * @param {string} caption
 * @param {string[]} headings
 * @param {Child[][]} rows each led by its heading
 */
export function table(caption, headings, rows) {
  /** @type {(cell: Child, index: number) => HTMLElement} */
  const cell = (content, index) =>
    index ? html("td", {}, content) : html("th", { scope: "row" }, content);
  return html(
    "table",
    {},
    caption && html("caption", {}, caption),
    html("thead", {}, html("tr", {}, ...headings.map((one) => html(one ? "th" : "td", {}, one)))),
    html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map(cell)))),
  );
}

/**
 * Replace a container's children. The focus and the caret go to the same `data-focus` as before.
 * @param {Element} container
 * @param {Child[]} children
 */
export function redraw(container, ...children) {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const key = container.contains(focused) && focused.dataset.focus;
  const { selectionStart, selectionEnd } = focused;
  container.replaceChildren(filled(html("div"), {}, children));
  const again = key ? focusOn(container, key) : null;
  if (typeof selectionStart === "number") again?.setSelectionRange?.(selectionStart, selectionEnd);
}

/**
 * @param {Element} container
 * @param {string} key
 */
export function focusOn(container, key) {
  const found = container.querySelector(`[data-focus="${CSS.escape(key)}"]`);
  const control = /** @type {HTMLInputElement | null} */ (found);
  control?.focus({ preventScroll: true });
  return control;
}

const NOTICE_MS = 15_000;
let noticeTimer = 0;

/**
 * Say something in the line at the foot of the page.
 * @param {string} text
 */
export function notify(text, isBad = false) {
  clearTimeout(noticeTimer);
  if (text && !isBad) noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
  find("#notice").replaceChildren(...words(text).childNodes);
  find("#notice").className = isBad ? "fault" : "";
}
