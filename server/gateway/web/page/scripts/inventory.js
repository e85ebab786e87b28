/** Draws the Pack panel: what the player wears, wields and carries. */

import { withoutArticle, setTexts, find, renderList, setText } from "./dom.js";
import { latest, subscribe } from "./gmcp.js";
import { openMenu } from "./menu.js";
import { reworded } from "./terms.js";

/** @typedef {import("./gmcp.js").Item} Item */

/**
 * List the player's items, each open bag followed by what is in it.
 * @param {Item[]} items
 * @returns {(Item & {depth: number})[]}
 */
export function carriedItems(items = latest["Panel.Pack"]?.items ?? [], depth = 0) {
  return items.flatMap((item) => [
    { ...item, depth },
    ...carriedItems(item.contents ?? [], depth + 1),
  ]);
}

subscribe(["Panel.Pack", "Char.Status", "Panel.Words"], () => {
  const { items = [], pounds = 0, limit = 0 } = latest["Panel.Pack"] ?? {};
  const coins = latest["Char.Status"]?.gold ?? 0;
  find("#pack").hidden = !items.length && !coins;
  const load = `${coins} ${coins === 1 ? "coin" : "coins"}, ${pounds} of ${limit} lb`;
  setText(find("#load"), reworded(load));
  renderList(
    find("#items"),
    "#item",
    carriedItems(),
    ({ id }) => id,
    (item, { name, count, slot, figures, commands, depth }) => {
      setTexts(item, {
        span: withoutArticle(name),
        small: slot || (count > 1 ? `\u00d7${count}` : ""),
      });
      item.style.setProperty("--depth", String(depth));
      const button = find("button", item);
      button.title = figures;
      button.onclick = () => openMenu(button, commands);
    },
  );
});
