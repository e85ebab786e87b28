/** Converts a line of the game's text, with its ANSI colours and OSC 8 links, to a paragraph. */

/** @type {Record<string, string>} */
const TONE_CLASSES = {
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
const LONGEST_COMMAND = 48;
// eslint-disable-next-line no-control-regex
const ESCAPE_CODE = /\x1b\[([0-9;]*)m|\x1b\]8;[^;\x1b]*;([^\x1b]*)\x1b\\/g;

/** @param {string} line */
export const stripCodes = (line) => line.replace(ESCAPE_CODE, "");

/** @param {string} line */
export function toParagraph(line) {
  const element = document.createElement("p");
  /** @type {HTMLElement} */
  let parent = element;
  let from = 0;
  /** @param {string} text */
  const append = (text) =>
    element.matches(".speech") ? parent.append(text) : appendText(parent, text);
  for (const code of line.matchAll(ESCAPE_CODE)) {
    const [whole, style, target] = code;
    append(line.slice(from, code.index));
    from = code.index + whole.length;
    if (style === FIXED_WIDTH) element.classList.add("fixed");
    else if (style in TONE_CLASSES) element.classList.add(TONE_CLASSES[style]);
    else if (target?.startsWith("send:")) parent = element.appendChild(createLink(target));
    else if (target !== undefined) parent = element;
  }
  append(line.slice(from));
  // Indented lines, aligned columns and dice rolls are set in a fixed-width font.
  if (/^[ []| {2}/.test(element.textContent ?? "") && !element.matches(".speech")) {
    element.classList.add("spaced");
  }
  // The figures of each roll are there to be looked up, and would drown a fight if read aloud.
  if (/^ +\[.*\]$/.test(element.textContent ?? "")) {
    element.ariaLive = "off";
    element.classList.add("roll");
  }
  return element;
}

/** @param {string} target */
function createLink(target) {
  const element = document.createElement("button");
  element.dataset.command = decodeURIComponent(target.slice("send:".length));
  // Links stay out of the tab order, since there are thousands and each can be typed instead.
  element.tabIndex = -1;
  return element;
}

/**
 * Append text to an element. A short command between backticks is set as code, and never as a link.
 * The backticks stay, unless the game has made it a link: anyone may have written the rest.
 * @param {HTMLElement} parent
 * @param {string} text
 */
export function appendText(parent, text) {
  text.split(/(`[^`]*`)/).forEach((piece, index) => {
    if (index % 2 && piece.length <= LONGEST_COMMAND) {
      const code = parent.appendChild(document.createElement("code"));
      code.textContent = parent.matches("button") ? piece.slice(1, -1) : piece;
    } else if (piece) parent.append(piece);
  });
}
