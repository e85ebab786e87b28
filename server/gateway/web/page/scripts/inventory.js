/** Draws the Pack panel: what the player wears, wields and carries. */

import { withoutArticle, setTexts, find, renderList, setText } from "./dom.js";
import { latest, subscribe } from "./gmcp.js";
import { openMenu } from "./menu.js";
import { reworded } from "./terms.js";

subscribe(["Panel.Pack", "Char.Status", "Panel.Words"], () => {
  const { items = [], pounds = 0, limit = 0 } = latest["Panel.Pack"] ?? {};
  const coins = latest["Char.Status"]?.gold ?? 0;
  find("#pack").hidden = !items.length && !coins;
  const load = `${coins} ${coins === 1 ? "coin" : "coins"}, ${pounds} of ${limit} lb`;
  setText(find("#load"), reworded(load));
  renderList(
    find("#items"),
    "#item",
    items,
    ({ name, slot }) => `${slot} ${name}`,
    (item, { name, count, slot, figures, commands }) => {
      setTexts(item, {
        span: withoutArticle(name),
        small: slot || (count > 1 ? `\u00d7${count}` : ""),
      });
      const button = find("button", item);
      button.title = figures;
      button.onclick = () => openMenu(button, commands);
    },
  );
});
