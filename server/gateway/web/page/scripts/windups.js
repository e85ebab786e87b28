/** Draws the warning of a foe's wind-up, with its countdown and a button that answers it. */

import { sendButtonCommand } from "./commands.js";
import { startCountdown } from "./countdown.js";
import { find, setBarFraction, setText } from "./dom.js";
import { expiryTime, latest, subscribe } from "./gmcp.js";

const banner = find("#windup");
/** @type {Map<number, number>} How long each wind-up had when it was first seen. */
let durations = new Map();

/** Return the first wind-up that the player has yet to answer, or else the first to land. */
export function mostUrgentWindup() {
  const windups = latest["Combat.Windups"]?.windups ?? [];
  return windups.find(({ you, ready }) => you && !ready) ?? windups.at(0);
}

subscribe(["Combat.Windups"], () => {
  const windups = latest["Combat.Windups"]?.windups ?? [];
  durations = new Map(windups.map(({ id, seconds }) => [id, durations.get(id) ?? seconds]));
  const windup = mostUrgentWindup();
  banner.hidden = !windup;
  if (!windup) return setText(find("#warning"), "");
  const { id, you, ready, target, warning, advice, seconds, answers } = windup;
  const others = windups.length > 1 ? ` ${windups.length - 1} more to come.` : "";
  banner.classList.toggle("yours", you && !ready);
  banner.classList.toggle("ready", ready);
  setText(find("#warning"), warning);
  const whom = you || !target ? "" : `At ${target}. `;
  setText(find("#advice"), `${whom}${ready ? "You are ready for it." : advice}${others}`);
  find("#answer").hidden = ready || !answers.length;
  setText(find("#answer"), answers[0] ?? "");
  find("#answer").onclick = () => sendButtonCommand(answers[0]);
  startCountdown(banner, expiryTime("Combat.Windups", seconds), (left) => {
    setText(find("#seconds"), String(Math.ceil(left)));
    setBarFraction(banner, left / (durations.get(id) ?? seconds));
  });
});
