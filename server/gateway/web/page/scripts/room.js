/** Draws the room's name, exits and contents, and handles clicks on links in the scrollback. */

import { sendButtonCommand } from "./commands.js";
import { withoutArticle, setTexts, find, renderList, setText } from "./dom.js";
import { isFighting, latest, subscribe } from "./gmcp.js";
import { openMenu } from "./menu.js";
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
  const directions = Object.keys(DIRECTIONS).filter((direction) => direction in exits);
  renderList(find("#exits"), "#button", directions, String, (button, direction) => {
    const shut = direction in doors && doors[direction] !== "open";
    setText(button, DIRECTIONS[direction] + (shut ? ` (${doors[direction]})` : ""));
    button.onclick = () => sendButtonCommand(DIRECTIONS[direction]);
  });
});

subscribe(["Panel.Here"], () => {
  renderList(
    find("#things"),
    "#button",
    latest["Panel.Here"]?.things ?? [],
    ({ name }) => name,
    (button, { name, kind, count, commands }) => {
      setText(button, withoutArticle(name) + (count > 1 ? ` \u00d7${count}` : ""));
      button.dataset.kind = kind;
      button.ariaHasPopup = "menu";
      button.onclick = () => openMenu(button, commands);
    },
  );
});

subscribe(["Char.Vitals"], () => {
  find("#stage").hidden = find("#actions").hidden = !latest["Char.Vitals"];
  find("#place").hidden = find("#here").hidden = isFighting();
  find("#target").hidden = find("#moves").hidden = !isFighting();
});

for (const button of find("#habits").querySelectorAll("button")) {
  const command = button.textContent;
  button.onclick = () => sendButtonCommand(command);
  subscribe(["Panel.Words"], () => setText(button, renamed(command)));
}

// A row that is too long scrolls sideways, which a mouse's wheel would not do by itself.
for (const row of document.querySelectorAll(".buttons")) {
  row.addEventListener(
    "wheel",
    (event) => row.scrollBy(/** @type {WheelEvent} */ (event).deltaY, 0),
    { passive: true },
  );
}

find("#story").addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("button");
  const command = link && link.dataset.command;
  if (!command) return;
  const thing = latest["Panel.Here"]?.things.find(({ commands }) => commands.includes(command));
  if (thing && command.startsWith("look ")) openMenu(link, thing.commands);
  else sendButtonCommand(command);
});
