/** Lists the player's spells for menus, and words and checks what a spell or a move costs. */

import { latest } from "./gmcp.js";
import { commandItem } from "./menu.js";
import { renamed } from "./terms.js";

/** @typedef {import("./gmcp.js").Cost} Cost */

/** @param {string} id */
const meterCalled = (id) => latest["Char.Meters"]?.meters.find((meter) => meter.id === id);

/** @param {Cost} cost */
export const canPay = (cost) =>
  Object.entries(cost).every(([id, points]) => points <= (meterCalled(id)?.now ?? 0));

/** @param {Cost} cost */
export const describeCost = (cost) =>
  Object.entries(cost)
    .map(([id, points]) => `${points} ${(meterCalled(id)?.name ?? id).toLowerCase()}`)
    .join(", ");

/**
 * Make a menu item for each spell that the player knows.
 * @param {{helpful?: boolean, target?: string}} [only] one kind of spell, and whom to cast it on
 */
export function spellItems({ helpful, target = "" } = {}) {
  return (latest["Panel.Words"]?.spells ?? [])
    .filter((spell) => helpful === undefined || spell.helpful === helpful)
    .map(({ name, costs, cost_text }) =>
      commandItem(renamed(`cast ${name} ${target}`.trim()), {
        note: cost_text,
        dim: !canPay(costs),
      }),
    );
}
