/** Draws a foe's wind-up: its warning, its countdown, and each answer with its price. */

import { renderRow } from "./button-row.js";
import { holdClicks } from "./clicks.js";
import { sendButtonCommand } from "./commands.js";
import { startCountdown } from "./countdown.js";
import { capitalised, find, formatChance, setBarFraction, setText, setTexts } from "./dom.js";
import { expiryTime, latest, subscribe } from "./gmcp.js";
import { describeCost } from "./spells.js";

/** @typedef {import("./gmcp.js").Windup} Windup */

const banner = find("#windup");
/** @type {Map<number, number>} How long each wind-up had when it was first seen. */
let durations = new Map();
/** @type {number | undefined} */
let shownId;

/**
 * Return the player's own wind-up that lands first, or else anyone's.
 * It stays once it is answered, because an answer to the next one would undo that.
 */
export function shownWindup() {
  const windups = latest["Combat.Windups"]?.windups ?? [];
  return windups.find(({ you }) => you) ?? windups.at(0);
}

/** @param {Windup} windup */
function adviceOn(windup) {
  const { you, ready, target, advice, for_ally, interruptions } = windup;
  const next = latest["Combat.Windups"]?.windups.find((other) => other.you && other !== windup);
  return [
    target && target !== latest["Char.Name"]?.name && `At ${target}.`,
    ready ? "You are ready." : (you || for_ally) && advice,
    interruptions && `${interruptions} must stop it.`,
    next && `Then ${next.move}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {number} damage */
const formatDamage = (damage) => `${damage.toFixed(damage < 10 ? 1 : 0)} dmg`;

/**
 * Return what an answer costs, its chance of stopping the blow, and the damage left.
 * @param {import("./gmcp.js").Price} price
 * @param {boolean} isAtRisk whether the blow can fall on the player
 */
function describePrice({ cost, weak, chance, damage }, isAtRisk) {
  return [
    (!weak && describeCost(cost)) || "free",
    chance === null ? (weak ? "weak" : "sure") : `stops ${formatChance(chance)}`,
    isAtRisk ? formatDamage(damage) : "",
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {Windup} windup */
function drawAnswers({ answers, prices, chosen, unanswered, for_ally = false }) {
  const buttons = answers.map((command, index) => ({
    key: command,
    label: command,
    note: prices ? describePrice(prices[index], for_ally || unanswered !== undefined) : "",
    marked: command === chosen,
    priority: -(prices?.[index].damage ?? 0),
    run: () => sendButtonCommand(command),
  }));
  find("#unanswered").hidden = unanswered === undefined;
  setText(find("#unanswered small"), `free\nopening\n${formatDamage(unanswered ?? 0)}`);
  renderRow(find("#answers"), "#answer", buttons, (button, { label, note, marked }) => {
    setTexts(button, { b: label, small: note.replaceAll(", ", "\n") });
    button.ariaPressed = String(marked);
  });
}

subscribe(["Combat.Windups"], () => {
  const windups = latest["Combat.Windups"]?.windups ?? [];
  durations = new Map(windups.map(({ id, seconds }) => [id, durations.get(id) ?? seconds]));
  const windup = shownWindup();
  if (!banner.hidden && windup?.id !== shownId) holdClicks(banner);
  shownId = windup?.id;
  banner.hidden = !windup;
  find("#outlook").hidden = !!windup;
  if (!windup) return setText(find("#warning"), "");
  const { id, you, ready, move, warning, seconds } = windup;
  banner.classList.toggle("yours", you && !ready);
  banner.classList.toggle("ready", ready);
  // Only the player's own wind-ups interrupt a screen reader. The log tells of the others.
  find("[role=alert]", banner).ariaLive = you && !ready ? "assertive" : "off";
  setTexts(banner, {
    "#warning": warning,
    "#move-name": `${capitalised(move)}!`,
    "#advice": adviceOn(windup),
  });
  drawAnswers(windup);
  startCountdown(banner, expiryTime("Combat.Windups", seconds), (left) => {
    setText(find("#seconds"), String(Math.ceil(left)));
    setBarFraction(banner, left / (durations.get(id) ?? seconds));
  });
});
