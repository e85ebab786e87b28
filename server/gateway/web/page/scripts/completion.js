/** The ways to finish a line: a command first, and after it whatever is at hand. */

import { bare } from "./dom.js";
import { latest } from "./messages.js";

/** @param {string} command */
function wordsAfter(command) {
  const words = latest["Panel.Words"];
  const parts = [
    ...(latest["Panel.Odds"]?.aims ?? []).map(({ aim }) => aim),
    ...(latest["Combat.Foes"]?.foes ?? []).flatMap((foe) => foe.parts),
  ];
  if (command === "help") return words?.commands ?? [];
  if (command === "aim" || command === "strike") return parts;
  const things = [
    ...(latest["Panel.Here"]?.things ?? []),
    ...(latest["Panel.Pack"]?.items ?? []),
    ...(latest["Group.Members"]?.members ?? []),
  ];
  return [
    ...(command === "cast" ? (words?.spells ?? []).map(({ name }) => name) : []),
    ...things.flatMap(({ name }) => bare(name).toLowerCase().split(" ").reverse()),
  ];
}

/**
 * @param {string} line
 * @returns {string[]} whole lines, the likeliest first
 */
export function completions(line) {
  const start = line.lastIndexOf(" ") + 1;
  const [, ordinal, begun] = /^((?:\w+\.)?)(.*)$/.exec(line.slice(start).toLowerCase()) ?? [];
  if (!begun) return [];
  const words = start
    ? wordsAfter(line.split(" ", 1)[0].toLowerCase())
    : (latest["Panel.Words"]?.commands ?? []);
  const found = words.filter((word) => word.startsWith(begun) && word !== begun);
  return [...new Set(found)].map((word) => line.slice(0, start) + ordinal + word);
}
