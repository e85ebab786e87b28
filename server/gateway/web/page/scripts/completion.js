/** Finds Tab completions: command names for the first word, and nearby things for later words. */

import { withoutArticle } from "./dom.js";
import { latest } from "./gmcp.js";
import { carriedItems } from "./inventory.js";
import { renamed } from "./terms.js";

/**
 * List the words of a name, the last first, since that is usually its noun.
 * @param {string} name
 */
const wordsIn = (name) => withoutArticle(name).toLowerCase().split(" ").reverse();

/**
 * List the words that may follow a command.
 * @param {string} command
 */
function argumentWords(command) {
  const words = latest["Panel.Words"];
  const parts = [
    ...(latest["Panel.Odds"]?.aims ?? []).map(({ aim }) => aim),
    ...(latest["Combat.Foes"]?.foes ?? []).flatMap((foe) => foe.parts),
  ];
  if (command === "help") return words?.commands ?? [];
  if (command === renamed("aim") || command === "strike") return parts;
  const wares = (latest["Panel.Here"]?.things ?? []).flatMap(({ sells = [] }) => sells);
  if (command === renamed("buy") || command === renamed("list")) return wares.flatMap(wordsIn);
  const things = [
    ...(latest["Panel.Here"]?.things ?? []),
    ...carriedItems(),
    ...(latest["Group.Members"]?.members ?? []),
  ];
  return [
    ...(command === renamed("cast") ? (words?.spells ?? []).map(({ name }) => name) : []),
    ...things.flatMap(({ name }) => wordsIn(name)),
  ];
}

/**
 * List the ways to complete the last word of a line.
 * @param {string} line
 * @returns {string[]} whole lines, the likeliest first
 */
export function completions(line) {
  const start = line.lastIndexOf(" ") + 1;
  const [, ordinal, prefix] = /^((?:\w+\.)?)(.*)$/.exec(line.slice(start).toLowerCase()) ?? [];
  if (!prefix) return [];
  const words = start
    ? argumentWords(line.split(" ", 1)[0].toLowerCase())
    : (latest["Panel.Words"]?.commands ?? []);
  const found = words.filter((word) => word.startsWith(prefix) && word !== prefix);
  return [...new Set(found)].map((word) => line.slice(0, start) + ordinal + word);
}
