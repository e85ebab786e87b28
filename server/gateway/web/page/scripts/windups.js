/** The warning of a foe's wind-up, with its countdown and its answers. */

import { run } from "./commands.js";
import { countDown } from "./countdown.js";
import { find, setShare, write } from "./dom.js";
import { deadline, latest, watch } from "./messages.js";

const banner = find("#windup");
/** @type {Map<number, number>} How long each wind-up had when it was first seen. */
let lengths = new Map();

/** Of several, the first that the player has yet to answer, or else the first to land. */
export function pressingWindup() {
  const windups = latest["Combat.Windups"]?.windups ?? [];
  return windups.find(({ you, ready }) => you && !ready) ?? windups.at(0);
}

watch(["Combat.Windups"], () => {
  const windups = latest["Combat.Windups"]?.windups ?? [];
  lengths = new Map(windups.map(({ id, seconds }) => [id, lengths.get(id) ?? seconds]));
  const windup = pressingWindup();
  banner.hidden = !windup;
  if (!windup) return write(find("#warning"), "");
  const { id, you, ready, target, warning, advice, seconds, answers } = windup;
  const others = windups.length > 1 ? ` ${windups.length - 1} more to come.` : "";
  banner.classList.toggle("yours", you && !ready);
  banner.classList.toggle("ready", ready);
  write(find("#warning"), warning);
  const whom = you || !target ? "" : `At ${target}. `;
  write(find("#advice"), `${whom}${ready ? "You are ready for it." : advice}${others}`);
  find("#answer").hidden = ready || !answers.length;
  write(find("#answer"), answers[0] ?? "");
  find("#answer").onclick = () => run(answers[0]);
  countDown(banner, deadline("Combat.Windups", seconds), (left) => {
    write(find("#seconds"), String(Math.ceil(left)));
    setShare(banner, left / (lengths.get(id) ?? seconds));
  });
});
