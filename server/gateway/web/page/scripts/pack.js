/** What the player wears, wields and carries. */

import { bare, fill, find, list, write } from "./dom.js";
import { offer } from "./menu.js";
import { latest, watch } from "./messages.js";

watch(["Panel.Pack", "Char.Status"], () => {
  const { items = [], pounds = 0, limit = 0 } = latest["Panel.Pack"] ?? {};
  const coins = latest["Char.Status"]?.gold ?? 0;
  find("#pack").hidden = !items.length && !coins;
  write(find("#load"), `${coins} ${coins === 1 ? "coin" : "coins"}, ${pounds} of ${limit} lb`);
  list(
    find("#items"),
    "#item",
    items,
    ({ name, slot }) => `${slot} ${name}`,
    (item, { name, count, slot, figures, commands }) => {
      fill(item, { span: bare(name), small: slot || (count > 1 ? `\u00d7${count}` : "") });
      const button = find("button", item);
      button.title = figures;
      button.onclick = () => offer(button, commands);
    },
  );
});
