/** Sorts each frame of text into lines for the story and the prompt or question that ends it. */

import { plain } from "./ansi.js";
import { ask } from "./entry.js";
import { latest, watch } from "./messages.js";
import { keepOnLeaving, recall } from "./storage.js";
import * as story from "./story.js";

/** The gauges say all that this one does. */
const USUAL_PROMPT = /^HP: \d+\/\d+ .*>$/;

let prompt = recall("prompt", "");
let opening = false;
keepOnLeaving("prompt", () => prompt);

/** @param {string} text */
export function show(text) {
  const all = text.split("\r\n");
  const ending = plain(all.pop() ?? "").trim();
  const lines = all.filter((line) => !USUAL_PROMPT.test(plain(line).trim()));
  // On a terminal, that line break moves the text off the prompt's line.
  if (prompt && lines[0] === "") lines.shift();
  const isQuestion = latest["Client.Input"]?.question;
  const isNews = ending && ending !== prompt && !isQuestion && !USUAL_PROMPT.test(ending);
  story.add(isNews ? [...lines, `\x1b[2m${ending}`] : lines, opening ? "opening" : undefined);
  opening = false;
  prompt = ending;
  askAgain();
}

export function forget() {
  [prompt, opening] = ["", true];
}

const askAgain = () => ask(latest["Client.Input"]?.question ? prompt : "");

watch(["Client.Input", "Panel.Choices"], askAgain);
