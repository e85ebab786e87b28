/** Draws the room's name, exits and contents, and handles clicks on links in the scrollback. */

import { renderRow } from "./button-row.js";
import { holdClicks } from "./clicks.js";
import { sendButtonCommand } from "./commands.js";
import { withoutArticle, setTexts, find, setText } from "./dom.js";
import { isFighting, latest, subscribe } from "./gmcp.js";
import { openMenu } from "./menu.js";
import { spellItems } from "./spells.js";
import { renamed } from "./terms.js";

/** @type {Record<string, string>} */
const DIRECTIONS = {
  n: "north",
  ne: "northeast",
  e: "east",
  se: "southeast",
  s: "south",
  sw: "southwest",
  w: "west",
  nw: "northwest",
  u: "up",
  d: "down",
};

subscribe(["Room.Info"], () => {
  const { name = "", area = "", exits = {}, doors = {} } = latest["Room.Info"] ?? {};
  setTexts(find("#place"), { "#place-name": name, "#place-area": area });
  const buttons = Object.entries(DIRECTIONS)
    .filter(([key]) => key in exits)
    .map(([key, direction]) => ({
      key,
      label: direction + (key in doors && doors[key] !== "open" ? ` (${doors[key]})` : ""),
      run: () => sendButtonCommand(direction),
    }));
  renderRow(find("#exits"), "#button", buttons, (button, { label }) => setText(button, label));
});

subscribe(["Panel.Here"], () => {
  const buttons = (latest["Panel.Here"]?.things ?? []).map(
    ({ id, name, kind, count, commands }) => ({
      key: String(id),
      label: withoutArticle(name) + (count > 1 ? ` \u00d7${count}` : ""),
      kind,
      run: (/** @type {HTMLElement} */ anchor) => openMenu(anchor, commands),
    }),
  );
  renderRow(find("#things"), "#button", buttons, (button, { label, kind }) => {
    setText(button, label);
    button.dataset.kind = kind;
    button.ariaHasPopup = "menu";
  });
});

subscribe(["Char.Vitals"], () => {
  find("#dock").toggleAttribute("hidden", !latest["Char.Vitals"]);
});

subscribe(["fighting"], () => {
  find("#exploring").hidden = isFighting();
  find("#fighting").hidden = !isFighting();
  document.body.classList.toggle("fighting", isFighting());
  holdClicks(find("#dock"));
});

find("#habits").onclick = () =>
  openMenu(find("#habits"), [
    ...(latest["Room.Info"]?.waypoint ? [renamed("travel")] : []),
    ...(latest["Panel.Words"]?.menu ?? []),
    ...spellItems({ helpful: true }),
  ]);

find("#story").addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("button");
  const command = link && link.dataset.command;
  if (!command) return;
  const thing = latest["Panel.Here"]?.things.find(({ id }) => command.endsWith(`#${id}`));
  if (thing) openMenu(link, thing.commands);
  else sendButtonCommand(command);
});
