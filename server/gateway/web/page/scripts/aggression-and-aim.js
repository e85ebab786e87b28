/** Draws the aggression sliders and the aim buttons, with the exact odds of the next rolls. */

import { sendButtonCommand } from "./commands.js";
import {
  withoutArticle,
  capitalised,
  formatChance,
  setTexts,
  find,
  findAll,
  renderList,
  setBarFraction,
  setText,
} from "./dom.js";
import { latest, subscribe } from "./gmcp.js";
import { commandItem, openMenu } from "./menu.js";
import { renamed, reworded } from "./terms.js";

/** How long a slider must rest before its value is sent. A held arrow key makes many steps. */
const DEBOUNCE_MS = 250;
/** How long a slider then stays where it was put, while it waits for the game to agree. */
const REPLY_MS = 1000;

/** One is in the side panel, and one among the controls of a fight on a small screen. */
const sliders = /** @type {HTMLInputElement[]} */ (findAll(".aggression"));
/** @type {number | null} Where the player has put the slider, until the game agrees. */
let wanted = null;
let timer = 0;

const chosen = () => latest["Panel.Odds"]?.chosen ?? latest["Char.Status"]?.aggression ?? 50;

/** @param {number} change */
export function changeAggression(change) {
  wanted = Math.max(0, Math.min(100, (wanted ?? chosen()) + change));
  drawAggression();
  sendDebounced();
}

function sendDebounced() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (wanted !== null && wanted !== chosen()) sendButtonCommand(renamed(`aggression ${wanted}`));
    timer = setTimeout(() => {
      wanted = null;
      drawAggression();
    }, REPLY_MS);
  }, DEBOUNCE_MS);
}

function drawAggression() {
  const setting = wanted ?? chosen();
  const { swinging = chosen(), defending, aggressions = [] } = latest["Panel.Odds"] ?? {};
  // Under rules with no aggression there is one row of odds, and so no curve.
  const isUnused = aggressions.length === 1;
  const isOverridden = swinging !== chosen();
  const inUse = isOverridden || isUnused ? swinging : setting;
  const odds = aggressions.find((row) => row.aggression === inUse);
  const defence = aggressions.find((row) => row.aggression === defending) ?? odds;
  find("#tuning").hidden = !latest["Char.Status"];
  find("#stance").classList.toggle("idle", !odds);
  document.body.classList.toggle("no-aggression", isUnused);
  for (const share of findAll(".share")) setText(share, `${setting}%`);
  for (const slider of sliders) {
    slider.value = String(setting);
    slider.ariaValueText = odds
      ? `${setting}%: you hit ${formatChance(odds.hit)}, and are hit ${formatChance(odds.hurt)}`
      : `${setting}%`;
  }
  const notes = [
    isOverridden && !isUnused && `${reworded("A tactic")} holds it at ${swinging}%.`,
    odds && defence !== odds && `After your next turn, it lands ${formatChance(odds.hurt)}.`,
  ];
  for (const note of findAll(".pending")) setText(note, notes.filter(Boolean).join(" "));
  if (odds && defence) drawOdds(odds, defence);
}

/**
 * @param {import("./gmcp.js").Setting} odds at the aggression of the player's next swing
 * @param {import("./gmcp.js").Setting} defence at that of the last, which defends until then
 */
function drawOdds(odds, defence) {
  const { foe = "", spell, aggressions = [] } = latest["Panel.Odds"] ?? {};
  for (const chance of /** @type {const} */ (["hit", "hurt", "spell_hit"])) {
    const rows = aggressions.filter((row) => chance in row);
    const points = rows.map((row) => `${row.aggression},${100 - Number(row[chance])}`);
    find(`#curves .${chance}`).setAttribute("points", points.join(" "));
  }
  for (const end of ["x1", "x2"]) find("#mark").setAttribute(end, String(odds.aggression));
  const { hit, dealt, spell_hit = 0, spell_dealt = 0 } = odds;
  const enemy = capitalised(withoutArticle(foe));
  const rows = [
    { side: "spell", who: `Your ${spell}`, chance: spell_hit, damage: spell_dealt },
    { side: "you", who: "Your swing", chance: hit, damage: dealt },
    { side: "foe", who: enemy, chance: defence.hurt, damage: defence.taken },
  ].slice(spell ? 0 : 1);
  renderList(
    find("#exchanges"),
    "#exchange",
    rows,
    ({ side }) => side,
    (row, { who, chance, damage }) =>
      setTexts(row, { th: who, ".chance": formatChance(chance), ".damage": damage.toFixed(1) }),
  );
  renderList(
    find("#chances"),
    "#line-of-text",
    rows.filter(({ side }) => !(spell && side === "you")),
    ({ side }) => side,
    (line, { who, chance, damage }) =>
      setText(line, `${who} lands ${formatChance(chance)}, for ${damage.toFixed(1)} a turn`),
  );
}

function drawAim() {
  const { aims = [], aiming = "none" } = latest["Panel.Odds"] ?? {};
  const choices = aims.map((row) => ({
    ...row,
    command: renamed(`aim ${row.aim}`),
    note: `${formatChance(row.hit)}, ${row.dealt.toFixed(1)}`,
    marked: aiming.split(" ").at(-1) === row.aim,
  }));
  const opener = find("#choose-aim");
  find("#aim").hidden = opener.hidden = !aims.length;
  setText(opener, `${renamed("aim")}: ${aiming}`);
  opener.onclick = () =>
    openMenu(
      opener,
      choices.map((choice) => commandItem(choice.command, { ...choice, label: choice.aim })),
    );
  renderList(
    find("#parts"),
    "#part",
    choices,
    ({ aim }) => aim,
    (button, { aim, hit, dealt, command, marked }) => {
      setTexts(button, { span: aim, ".chance": formatChance(hit), ".damage": dealt.toFixed(1) });
      setBarFraction(button, hit / 100);
      button.ariaLabel = `${aim}: lands ${formatChance(hit)}, for ${dealt.toFixed(1)} a swing`;
      button.ariaPressed = String(marked);
      button.onclick = () => sendButtonCommand(command);
    },
  );
}

for (const slider of sliders) {
  slider.addEventListener("input", () => {
    clearTimeout(timer);
    wanted = slider.valueAsNumber;
    drawAggression();
  });
  for (const event of ["change", "pointerup", "pointercancel"])
    slider.addEventListener(event, sendDebounced);
}

subscribe(["Char.Status", "Panel.Odds", "Panel.Words"], () => {
  if (wanted === chosen()) wanted = null;
  drawAggression();
  drawAim();
});
