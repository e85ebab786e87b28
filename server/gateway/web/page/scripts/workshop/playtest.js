/** Takes the builder's character into the zone, in the play page. */

import { saveForm } from "./editor.js";
import { notify } from "./elements.js";
import { ask } from "./requests.js";
import { listOf, state } from "./state.js";

/**
 * @param {string} room
 * @param {import("./state.js").Summary} [foe] whose level, and whose charts' build, to take on
 */
export async function playtest(room, foe = hardestFoe()) {
  await saveForm();
  const level = foe?.level ?? 1;
  const request = { zone: state.zone, id: room, text: String(level), foe: foe?.id };
  await ask("playtest", request, ({ is_playing }) => {
    if (is_playing) return notify(`Your character is there at level ${level}. Switch to the game.`);
    open("./", "_blank", "noopener");
    notify(`Log in to the game in the new tab, and you are taken there at level ${level}.`);
  });
}

function hardestFoe() {
  /** @param {import("./state.js").Summary} foe */
  const rank = ({ level = 1, boss }) => 2 * level + Number(boss);
  const foes = listOf("creatures").filter(({ peaceful }) => !peaceful);
  return foes.sort((one, other) => rank(one) - rank(other)).at(-1);
}
