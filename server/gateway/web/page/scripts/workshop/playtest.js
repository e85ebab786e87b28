/** Takes the builder's character into the zone, in the play page. */

import { saveForm } from "./editor.js";
import { notify } from "./elements.js";
import { ask } from "./requests.js";
import { listOf, state } from "./state.js";

/**
 * @param {string} room
 * @param {number} level by default, that of the zone's highest foe
 * @param {string} foe a creature, against which to be built as in its charts
 */
export async function playtest(room, level = highestLevel(), foe = "") {
  await saveForm();
  const request = { zone: state.zone, kind: "room", id: room, text: String(level), foe };
  await ask("playtest", request, ({ is_playing }) => {
    if (is_playing) return notify(`Your character is there at level ${level}. Switch to the game.`);
    open("./", "_blank", "noopener");
    notify(`Log in to the game in the new tab, and you are taken there at level ${level}.`);
  });
}

const highestLevel = () =>
  Math.max(1, ...listOf("creatures").map(({ level = 1, peaceful }) => (peaceful ? 1 : level)));
