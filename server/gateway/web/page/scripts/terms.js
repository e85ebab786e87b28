/** Puts the world's own words and command names, from `Panel.Words`, into the page's text. */

import { capitalised, findAll, setText } from "./dom.js";
import { latest, subscribe } from "./gmcp.js";

/**
 * Return what a table has for a word, or else the word.
 * @param {Record<string, string> | undefined} table
 * @param {string} word
 */
const lookUp = (table, word) => (table && Object.hasOwn(table, word) ? table[word] : word);

/**
 * Return one of the page's own texts in the world's words. Never pass it a name from the game.
 * @param {string} text
 */
export function reworded(text) {
  return text.replace(/\b([Aa]n? )?([A-Za-z]+)\b/g, (whole, article, written) => {
    const standard = written.toLowerCase();
    const own = lookUp(latest["Panel.Words"]?.terms, standard);
    if (own === standard) return whole;
    if (article) return `${article[0]}${/^[aeiou]/i.test(own) ? "n" : ""} ${own}`;
    return written === standard ? own : capitalised(own);
  });
}

/**
 * Return a command line with the world's name for its command.
 * @param {string} line
 */
export const renamed = (line) =>
  line.replace(/^\S+/, (name) => lookUp(latest["Panel.Words"]?.names, name));

for (const element of findAll("[data-reworded], [data-renamed]")) {
  const text = element.textContent;
  const translate = "renamed" in element.dataset ? renamed : reworded;
  subscribe(["Panel.Words"], () => setText(element, translate(text)));
}
