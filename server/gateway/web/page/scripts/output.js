/** Splits each frame of text into lines for the scrollback, and its final prompt or question. */

import { stripCodes } from "./ansi.js";
import { setQuestion } from "./command-input.js";
import { latest, subscribe } from "./gmcp.js";
import * as scrollback from "./scrollback.js";
import { saveOnPageHide, load } from "./storage.js";

/** Matches the default prompt, which is not shown because the gauges give the same figures. */
const DEFAULT_PROMPT = /^HP: \d+\/\d+ .*>$/;

let prompt = load("prompt", "");
let isFirstFrame = false;
saveOnPageHide("prompt", () => prompt);

/** @param {string} text */
export function show(text) {
  const all = text.split("\r\n");
  const lastLine = stripCodes(all.pop() ?? "").trim();
  const lines = all.filter((line) => !DEFAULT_PROMPT.test(stripCodes(line).trim()));
  // On a terminal, that line break moves the text off the prompt's line.
  if (prompt && lines[0] === "") lines.shift();
  const isQuestion = latest["Client.Input"]?.question;
  const isNewCustomPrompt =
    lastLine && lastLine !== prompt && !isQuestion && !DEFAULT_PROMPT.test(lastLine);
  scrollback.add(
    isNewCustomPrompt ? [...lines, `\x1b[2m${lastLine}`] : lines,
    isFirstFrame ? "opening" : undefined,
  );
  isFirstFrame = false;
  prompt = lastLine;
  updateQuestion();
}

export function reset() {
  [prompt, isFirstFrame] = ["", true];
}

const updateQuestion = () => setQuestion(latest["Client.Input"]?.question ? prompt : "");

subscribe(["Client.Input", "Panel.Choices"], updateQuestion);
