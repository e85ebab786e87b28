/** Draws the buttons of a fight: maneuvers with their cooldowns, spells, potions and `flee`. */

import { renderRow } from "./button-row.js";
import { formatSeconds, startCountdown } from "./countdown.js";
import { setTexts, find, isShown, setBarFraction, setText, withoutArticle } from "./dom.js";
import { expiryTime, isFighting, latest, subscribe } from "./gmcp.js";
import { carriedItems } from "./inventory.js";
import { commandItem, openMenu } from "./menu.js";
import { canPay, describeCost, spellItems } from "./spells.js";
import { renamed } from "./terms.js";
import { shownWindup } from "./windups.js";

/**
 * @typedef {import("./menu.js").MenuItem} MenuItem
 * @typedef {import("./button-row.js").RowButton & {digit?: string, title?: string,
 *   cooldown?: number, seconds?: number}} Action
 */

/** On a narrow screen, stances leave the row first, since a wind-up brings its own buttons. */
const PRIORITY = { stance: 0, attack: 1, essential: 2 };

const row = find("#moves");
/** @type {Action[]} */
let actions = [];
/** The last potion's button stays for the rest of the fight, so that no other takes its place. */
let hadPotions = false;

/**
 * Make the button of a command. With several options it opens a menu, with any answer first.
 * @param {string} command
 * @param {MenuItem[]} [options]
 */
function actionFor(command, options = [commandItem(command)]) {
  const answers = shownWindup()?.answers ?? [];
  const items = options.map((item) => ({ ...item, marked: answers.includes(item.label) }));
  items.sort((a, b) => Number(b.marked) - Number(a.marked));
  return {
    key: command,
    label: command,
    marked: items.some(({ marked }) => marked),
    dim: items.every(({ dim }) => dim),
    priority: PRIORITY.essential,
    run: (/** @type {HTMLElement} */ anchor) =>
      items.length === 1 ? items[0].run() : openMenu(anchor, items),
  };
}

/**
 * @param {import("./gmcp.js").Move} move
 * @returns {Action}
 */
function moveAction({ command, description, needs, cooldown, seconds, cost, works_unpaid }) {
  const me = latest["Char.Name"]?.name;
  const targets = {
    "": [],
    part: latest["Combat.Foes"]?.foes.find(({ current }) => current)?.parts ?? [],
    ally: (latest["Group.Members"]?.members ?? [])
      .filter(({ name, here }) => here && name !== me)
      .map(({ name }) => name.toLowerCase()),
  }[needs];
  const options = targets.map((target) => commandItem(`${command} ${target}`));
  return {
    ...actionFor(command, options.length ? options : undefined),
    note: !canPay(cost) && works_unpaid ? "weak" : describeCost(cost),
    dim: !canPay(cost) && !works_unpaid,
    priority: cooldown ? PRIORITY.attack : PRIORITY.stance,
    title: description,
    cooldown,
    seconds,
  };
}

/** @returns {Action[]} */
function listActions() {
  const moves = (latest["Char.Moves"]?.moves ?? []).map(moveAction);
  const spells = spellItems();
  const potions = carriedItems().filter(({ kind }) => kind === "potion");
  const drinks = potions.map(({ name, commands, figures }) =>
    commandItem(commands[0], { label: withoutArticle(name), note: figures }),
  );
  const count = potions.reduce((sum, { count }) => sum + count, 0);
  hadPotions = count > 0 || (hadPotions && isFighting());
  const numbered = [
    ...moves.filter(({ cooldown }) => !cooldown),
    ...(spells.length ? [actionFor(renamed("cast"), spells)] : []),
    ...moves.filter(({ cooldown }) => cooldown),
  ].map((action, index) => ({ ...action, digit: index < 8 ? String(index + 1) : "" }));
  const quaff = { ...actionFor(renamed("quaff"), drinks), digit: "9", note: `${count} left` };
  return [
    ...numbered,
    ...(hadPotions ? [quaff] : []),
    { ...actionFor(renamed("flee")), digit: "0" },
  ];
}

/**
 * @param {HTMLElement} button
 * @param {Action} action
 */
function drawButton(button, { label, note = "", digit = "", title = "", cooldown, seconds = 0 }) {
  setTexts(button, { kbd: digit, span: label, small: note });
  button.title = title;
  button.dataset.digit = digit;
  button.ariaKeyShortcuts = digit || null;
  startCountdown(button, expiryTime("Char.Moves", seconds), (left) => {
    setText(find("time", button), formatSeconds(left));
    setBarFraction(button, left / (cooldown ?? 1));
    button.classList.toggle("cooling", left > 0);
    button.ariaDescription = left ? "Not ready" : null;
  });
}

/**
 * Do what the button with this key does, even if there was no room to show the button.
 * @param {string} digit
 */
export function pressMoveKey(digit) {
  const index = actions.findIndex((action) => action.digit === digit);
  const button = /** @type {HTMLElement} */ (row.children[index]);
  actions[index]?.run(isShown(button) ? button : find(".more", row));
}

subscribe(
  [
    "Char.Moves",
    "Char.Meters",
    "Combat.Foes",
    "Combat.Windups",
    "Group.Members",
    "Panel.Words",
    "Panel.Pack",
    "fighting",
  ],
  () => renderRow(row, "#move", (actions = listActions()), drawButton),
);
