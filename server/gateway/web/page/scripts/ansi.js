/** One line of the game's text, with its ANSI colour and OSC 8 links, as a paragraph. */

/** @type {Record<string, string>} */
const TONES = {
  32: "good",
  "1;31": "danger",
  "1;33": "notice",
  33: "fight",
  "1;36": "title",
  36: "exits",
  2: "quiet",
  "1;35": "speech",
};
const FIXED_WIDTH = "11";
// eslint-disable-next-line no-control-regex
const CODE = /\x1b\[([0-9;]*)m|\x1b\]8;[^;\x1b]*;([^\x1b]*)\x1b\\/g;

/** @param {string} line */
export const plain = (line) => line.replace(CODE, "");

/** @param {string} line */
export function paragraph(line) {
  const element = document.createElement("p");
  /** @type {HTMLElement} */
  let parent = element;
  let from = 0;
  for (const code of line.matchAll(CODE)) {
    const [whole, style, target] = code;
    append(parent, line.slice(from, code.index));
    from = code.index + whole.length;
    if (style === FIXED_WIDTH) element.classList.add("fixed");
    else if (style in TONES) element.classList.add(TONES[style]);
    else if (target?.startsWith("send:")) parent = element.appendChild(link(target));
    else if (target !== undefined) parent = element;
  }
  append(parent, line.slice(from));
  // Spaces that indent or line up need letters of one width, and a roll reads best in them.
  if (/^[ []| {2}/.test(element.textContent ?? "") && !element.matches(".speech")) {
    element.classList.add("spaced");
  }
  return element;
}

/** @param {string} target */
function link(target) {
  const element = document.createElement("button");
  element.dataset.command = element.title = decodeURIComponent(target.slice("send:".length));
  // Thousands of tab stops would bury the rest of the page, and each can be typed instead.
  element.tabIndex = -1;
  return element;
}

/**
 * Words between backticks are something to type. They are set apart, and are no link.
 * @param {HTMLElement} parent
 * @param {string} text
 */
export function append(parent, text) {
  text.split(/`([^`]+)`/).forEach((piece, index) => {
    if (index % 2) parent.appendChild(document.createElement("code")).textContent = piece;
    else if (piece) parent.append(piece);
  });
}
