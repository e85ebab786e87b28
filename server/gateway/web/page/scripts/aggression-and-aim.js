/** Draws the aggression slider and the aim buttons, each with its exact odds against the foe. */

import { sendButtonCommand } from "./commands.js";
import {
  withoutArticle,
  capitalised,
  setTexts,
  find,
  findInput,
  renderList,
  setBarFraction,
  setText,
} from "./dom.js";
import { latest, subscribe } from "./gmcp.js";

/** How long the slider must rest before its value is sent. A held arrow key makes many steps. */
const DEBOUNCE_MS = 250;

const slider = findInput("#aggression");
/** @type {number | null} Where the player has put the slider, until the game is told. */
let pendingAggression = null;
let debounceTimer = 0;

const aggression = () => pendingAggression ?? latest["Char.Status"]?.aggression ?? 50;

/**
 * Format a chance as a percent. No chance is ever 0% or 100%, so none is shown as that.
 * @param {number} chance
 */
const formatChance = (chance) => (chance < 0.1 ? "<0.1%" : chance > 99.9 ? ">99.9%" : `${chance}%`);

/** @param {number} change */
export function changeAggression(change) {
  pendingAggression = Math.max(0, Math.min(100, aggression() + change));
  drawAggression();
  sendDebounced();
}

function sendDebounced() {
  clearTimeout(debounceTimer);
  debounceTimer = setTimeout(() => {
    if (pendingAggression !== null) sendButtonCommand(`aggression ${pendingAggression}`);
    pendingAggression = null;
  }, DEBOUNCE_MS);
}

function drawAggression() {
  const now = aggression();
  const { foe = "", spell, aggressions = [] } = latest["Panel.Odds"] ?? {};
  find("#stance").hidden = !latest["Char.Status"];
  slider.value = String(now);
  setText(find("#share"), `${now}%`);
  // Under rules with no aggression there is one setting, and so no curve.
  const setting = aggressions.length === 1 ? aggressions[0] : undefined;
  const odds = setting ?? aggressions.find((row) => row.aggression === now);
  find("#stance").classList.toggle("idle", !odds);
  find("#stance").classList.toggle("unused", !!setting);
  slider.ariaValueText = odds
    ? `${now}%: you hit ${formatChance(odds.hit)}, and are hit ${formatChance(odds.hurt)}`
    : `${now}%`;
  if (!odds) return;
  for (const chance of /** @type {const} */ (["hit", "hurt", "spell_hit"])) {
    const rows = aggressions.filter((row) => chance in row);
    const points = rows.map((row) => `${row.aggression},${100 - Number(row[chance])}`);
    find(`#curves .${chance}`).setAttribute("points", points.join(" "));
  }
  for (const end of ["x1", "x2"]) find("#mark").setAttribute(end, String(now));
  const rows = [
    {
      side: "spell",
      who: `Your ${spell}`,
      chance: odds.spell_hit ?? 0,
      damage: odds.spell_dealt ?? 0,
    },
    { side: "you", who: "Your swing", chance: odds.hit, damage: odds.dealt },
    { side: "foe", who: capitalised(withoutArticle(foe)), chance: odds.hurt, damage: odds.taken },
  ].slice(spell ? 0 : 1);
  renderList(
    find("#exchanges"),
    "#exchange",
    rows,
    ({ side }) => side,
    (row, { who, chance, damage }) =>
      setTexts(row, { th: who, ".chance": formatChance(chance), ".damage": damage.toFixed(1) }),
  );
}

function drawAim() {
  const aims = latest["Panel.Odds"]?.aims ?? [];
  find("#aim").hidden = !aims.length;
  renderList(
    find("#parts"),
    "#part",
    aims,
    ({ aim }) => aim,
    (button, { aim, hit, dealt }) => {
      setTexts(button, { span: aim, ".chance": formatChance(hit), ".damage": dealt.toFixed(1) });
      setBarFraction(button, hit / 100);
      button.ariaLabel = `${aim}: lands ${formatChance(hit)}, for ${dealt.toFixed(1)} a swing`;
      button.ariaPressed = String(latest["Char.Status"]?.aim.split(" ").at(-1) === aim);
      button.onclick = () => sendButtonCommand(`aim ${aim}`);
    },
  );
}

slider.addEventListener("input", () => {
  clearTimeout(debounceTimer);
  pendingAggression = slider.valueAsNumber;
  drawAggression();
});
for (const event of ["change", "pointerup", "pointercancel"])
  slider.addEventListener(event, sendDebounced);

subscribe(["Char.Status", "Panel.Odds"], () => {
  drawAggression();
  drawAim();
});
