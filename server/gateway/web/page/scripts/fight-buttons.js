/** Draws the buttons of a fight: maneuvers with their cooldowns, spells, potions and `flee`. */

import { sendButtonCommand } from "./commands.js";
import { formatSeconds, startCountdown } from "./countdown.js";
import { setTexts, find, renderList, setBarFraction, setText } from "./dom.js";
import { expiryTime, latest, subscribe } from "./gmcp.js";
import { openMenu } from "./menu.js";
import { renamed, reworded } from "./terms.js";
import { mostUrgentWindup } from "./windups.js";

/**
 * @typedef {object} Action
 * @property {string} command
 * @property {string} description
 * @property {{line: string, note: string}[]} [options] whole commands to choose among
 * @property {number} [cooldown]
 * @property {number} [seconds]
 */

/** @returns {Action[]} */
function actions() {
  const me = latest["Char.Name"]?.name;
  const foe = latest["Combat.Foes"]?.foes.find(({ current }) => current);
  const targetsByNeed = {
    "": undefined,
    part: foe?.parts ?? [],
    ally: (latest["Group.Members"]?.members ?? [])
      .filter(({ name, here }) => here && name !== me)
      .map(({ name }) => name.toLowerCase()),
  };
  const spells = latest["Panel.Words"]?.spells ?? [];
  const potions = (latest["Panel.Pack"]?.items ?? []).filter(({ kind }) => kind === "potion");
  const moves = (latest["Char.Moves"]?.moves ?? []).map((move) => ({
    ...move,
    options: targetsByNeed[move.needs]?.map((word) => ({
      line: `${move.command} ${word}`,
      note: "",
    })),
  }));
  const cast = {
    command: renamed("cast"),
    description: reworded("Cast a spell."),
    options: spells.map(({ name, cost_text }) => ({
      line: renamed(`cast ${name}`),
      note: cost_text,
    })),
  };
  const quaff = {
    command: renamed("quaff"),
    description: reworded("Drink a potion."),
    options: potions.map(({ commands, figures }) => ({ line: commands[0], note: figures })),
  };
  // Potions come last, so that running out of them moves no other button's key.
  return [
    ...moves.filter(({ cooldown }) => !cooldown),
    ...(spells.length ? [cast] : []),
    ...moves.filter(({ cooldown }) => cooldown),
    ...(potions.length ? [quaff] : []),
    { command: renamed("flee"), description: "Try to run from the fight." },
  ];
}

/**
 * @param {HTMLElement} button
 * @param {Action} action
 * @param {number} index
 */
function drawButton(button, { command, description, options, cooldown = 1, seconds = 0 }, index) {
  const key = command === renamed("flee") ? "0" : index < 9 ? String(index + 1) : "";
  const answer = mostUrgentWindup()?.answers.find((line) => `${line} `.startsWith(`${command} `));
  setTexts(button, { kbd: key, span: command });
  button.title = description;
  button.ariaKeyShortcuts = key || null;
  button.classList.toggle("answer", !!answer);
  button.onclick = () => {
    if (answer || !options?.length) return sendButtonCommand(answer ?? command);
    if (options.length === 1) return sendButtonCommand(options[0].line);
    const lines = options.map(({ line }) => line);
    const notes = options.map(({ note }) => note);
    openMenu(button, lines, notes);
  };
  startCountdown(button, expiryTime("Char.Moves", seconds), (left) => {
    setText(find("time", button), formatSeconds(left));
    setBarFraction(button, left / cooldown);
    button.classList.toggle("cooling", left > 0);
    button.ariaLabel = left ? `${command}, not ready` : command;
  });
}

subscribe(
  ["Char.Moves", "Combat.Foes", "Combat.Windups", "Group.Members", "Panel.Words", "Panel.Pack"],
  () => renderList(find("#moves"), "#move", actions(), ({ command }) => command, drawButton),
);
