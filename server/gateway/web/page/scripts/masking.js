/**
 * Guesses whether the text in the command field may be a password, so that it is drawn as dots.
 * This affects only the field. What is shown and stored after Enter is what the game echoes.
 */

import { latest } from "./gmcp.js";

export const NAME_QUESTION = "Name:";

/** @param {string} text */
const wordsOf = (text) => text.trimStart().toLowerCase().split(/ +/);

/**
 * Return how many words of a command are safe to show, or undefined if it takes no password.
 * @param {string} command
 */
function wordsBeforePassword(command) {
  const counts = new Map(Object.entries(latest["Panel.Words"]?.passwords ?? {}));
  return counts.get(wordsOf(command)[0]);
}

/**
 * Say whether the text typed so far has reached a place where people type passwords.
 * @param {string} text
 * @param {string} question the question that it answers, or "" for a command
 */
export function mayHoldPassword(text, question) {
  const words = wordsOf(text);
  if (!question) return words.length > (wordsBeforePassword(text) ?? Infinity);
  if (question === NAME_QUESTION) return words.length > (words[0] === "connect" ? 2 : 1);
  const choices = latest["Panel.Choices"]?.choices ?? [];
  const answer = text.trim().toLowerCase();
  return choices.includes("yes") && ![...choices, "back"].some((one) => one.startsWith(answer));
}

/**
 * Return what is safe to show of a line that the game never got, and so never masked.
 * @param {string} line
 * @param {string} question the question that it answers, or "" for a command
 */
export function safeToShow(line, question) {
  const known = [
    ...(latest["Panel.Words"]?.commands ?? []),
    ...(latest["Char.Moves"]?.moves ?? []).map(({ command }) => command),
  ];
  /** @param {string} step */
  const isPlainCommand = (step) =>
    wordsBeforePassword(step) === undefined &&
    known.some((name) => name.startsWith(wordsOf(step)[0]));
  return !question && line.split(";").every(isPlainCommand) ? line : "****";
}

/**
 * Say whether the game may reply to this line by asking for a password.
 * @param {string} line
 * @param {string} question the question that it answers, or "" for a command
 */
export function mayLeadToPassword(line, question) {
  if (question) return !latest["Char.Name"] || !!latest["Client.Input"]?.hidden;
  return wordsBeforePassword(line) !== undefined;
}
