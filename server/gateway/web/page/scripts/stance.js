/** Aggression and aim, each with its exact odds against the foe. */

import { run } from "./commands.js";
import { bare, capitalised, fill, find, findInput, list, setShare, write } from "./dom.js";
import { latest, watch } from "./messages.js";

/** A held arrow key makes many steps, and only where it stops is sent. */
const SETTLE_MS = 250;

const slider = findInput("#aggression");
/** @type {number | null} Where the player has put the slider, until the game is told. */
let wanted = null;
let settling = 0;

const aggression = () => wanted ?? latest["Char.Status"]?.aggression ?? 50;

/**
 * No chance is ever none or certain, so none may read so.
 * @param {number} chance
 */
const percent = (chance) => (chance < 0.1 ? "<0.1%" : chance > 99.9 ? ">99.9%" : `${chance}%`);

/** @param {number} change */
export function nudgeAggression(change) {
  wanted = Math.max(0, Math.min(100, aggression() + change));
  drawAggression();
  settle();
}

function settle() {
  clearTimeout(settling);
  settling = setTimeout(() => {
    if (wanted !== null) run(`aggression ${wanted}`);
    wanted = null;
  }, SETTLE_MS);
}

function drawAggression() {
  const now = aggression();
  const { foe = "", spell, aggressions = [] } = latest["Panel.Odds"] ?? {};
  find("#stance").hidden = !latest["Char.Status"];
  slider.value = String(now);
  write(find("#share"), `${now}%`);
  // Under rules with no aggression there is one setting, and so no curve.
  const setting = aggressions.length === 1 ? aggressions[0] : undefined;
  const odds = setting ?? aggressions.find((row) => row.aggression === now);
  find("#stance").classList.toggle("idle", !odds);
  find("#stance").classList.toggle("unused", !!setting);
  slider.ariaValueText = odds
    ? `${now}%: you hit ${percent(odds.hit)}, and are hit ${percent(odds.hurt)}`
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
    { side: "foe", who: capitalised(bare(foe)), chance: odds.hurt, damage: odds.taken },
  ].slice(spell ? 0 : 1);
  list(
    find("#exchanges"),
    "#exchange",
    rows,
    ({ side }) => side,
    (row, { who, chance, damage }) =>
      fill(row, { th: who, ".chance": percent(chance), ".damage": damage.toFixed(1) }),
  );
}

function drawAim() {
  const aims = latest["Panel.Odds"]?.aims ?? [];
  find("#aim").hidden = !aims.length;
  list(
    find("#parts"),
    "#part",
    aims,
    ({ aim }) => aim,
    (button, { aim, hit, dealt }) => {
      fill(button, { span: aim, ".chance": percent(hit), ".damage": dealt.toFixed(1) });
      setShare(button, hit / 100);
      button.ariaLabel = `${aim}: lands ${percent(hit)}, for ${dealt.toFixed(1)} a swing`;
      button.ariaPressed = String(latest["Char.Status"]?.aim.split(" ").at(-1) === aim);
      button.onclick = () => run(`aim ${aim}`);
    },
  );
}

slider.addEventListener("input", () => {
  clearTimeout(settling);
  wanted = slider.valueAsNumber;
  drawAggression();
});
for (const event of ["change", "pointerup", "pointercancel"])
  slider.addEventListener(event, settle);

watch(["Char.Status", "Panel.Odds"], () => {
  drawAggression();
  drawAim();
});
