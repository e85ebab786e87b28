/** Starts the workshop and connects it to the socket. Each part draws itself from the state. */

import "../appearance.js";
// The views are shown or hidden here, before any of them measures itself.
import "./navigation.js";
import "./balance.js";
import "./fight.js";
import "./map.js";
import "./review.js";

import { find } from "../dom.js";
import * as socket from "../socket.js";
import { saveForm } from "./editor.js";
import { notify } from "./elements.js";
import * as login from "./login.js";
import { playtest } from "./playtest.js";
import { ask, receive, Refused, reset, Unlinked } from "./requests.js";
import { loadZone, loadZoneSoon, state } from "./state.js";

/** The game may say several times in a row that it is ready. */
const START_AFTER_MS = 50;

let startTimer = 0;

/**
 * Begin, or go on after a lost link or a restart, which may have lost any request.
 * @param {{name: string, role: string}} builder
 */
function start(builder) {
  // Nothing of one builder's may stay on the page for the next.
  if (state.builder.name && state.builder.name !== builder.name) return location.reload();
  state.builder = builder;
  reset(true);
  login.showWaiting();
  clearTimeout(startTimer);
  startTimer = setTimeout(async () => {
    const isFirst = !state.zone;
    state.forms = await ask("forms");
    login.showLogin(false);
    await loadZone();
    notify(
      isFirst && builder.role !== "player" ? "To begin a place of your own, press New zone." : "",
    );
  }, START_AFTER_MS);
}

/** @type {Record<string, (body: any) => void>} */
const HANDLERS = {
  "Client.Input": login.setInputMode,
  "Workshop.Ready": start,
  "Workshop.Reply": receive,
  "Workshop.Changed": loadZoneSoon,
};

socket.start(["Workshop"], {
  text: login.showText,
  message: (name, body) => HANDLERS[name]?.(body),
  lost() {},
  session: (resumed) => login.noteSession(resumed ? "resumed" : "begun"),
  state(link) {
    if (link === "open") return notify("");
    if (link === "slow") return;
    reset(false);
    if (link === "ended" || link === "moved") login.noteSession("ended");
    else notify(new Unlinked().message, true);
  },
});

/** @param {"undo" | "redo"} name */
async function retrace(name) {
  await saveForm();
  await ask(name);
  notify(name === "undo" ? "Undone." : "Redone.");
}

find("#undo").onclick = () => retrace("undo");
find("#redo").onclick = () => retrace("redo");
find("#playtest").onclick = () => playtest(state.contents.entrance);

addEventListener("keydown", (event) => {
  const isTyping = document.activeElement?.matches("input, textarea, dialog *");
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || isTyping) return;
  event.preventDefault();
  retrace(event.shiftKey ? "redo" : "undo");
});

// A refusal that no form or dialog has shown beside its cause is shown at the foot of the page.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused || event.reason instanceof Unlinked)) return;
  event.preventDefault();
  notify(event.reason.message, true);
});
