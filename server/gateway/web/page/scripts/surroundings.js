/** Out of a fight: the room's exits, and who and what is in it. Also the links in the story. */

import { run } from "./commands.js";
import { bare, fill, find, list, write } from "./dom.js";
import { offer } from "./menu.js";
import { fighting, latest, watch } from "./messages.js";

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

watch(["Room.Info"], () => {
  const { name = "", area = "", exits = {}, doors = {} } = latest["Room.Info"] ?? {};
  fill(find("#place"), { "#place-name": name, "#place-area": area });
  const ways = Object.keys(DIRECTIONS).filter((way) => way in exits);
  list(find("#exits"), "#button", ways, String, (button, way) => {
    const shut = way in doors && doors[way] !== "open";
    write(button, DIRECTIONS[way] + (shut ? ` (${doors[way]})` : ""));
    button.onclick = () => run(DIRECTIONS[way]);
  });
});

watch(["Panel.Here"], () => {
  list(
    find("#things"),
    "#button",
    latest["Panel.Here"]?.things ?? [],
    ({ name }) => name,
    (button, { name, kind, count, commands }) => {
      write(button, bare(name) + (count > 1 ? ` \u00d7${count}` : ""));
      button.dataset.kind = kind;
      button.ariaHasPopup = "menu";
      button.onclick = () => offer(button, commands);
    },
  );
});

watch(["Char.Vitals"], () => {
  find("#stage").hidden = find("#actions").hidden = !latest["Char.Vitals"];
  find("#place").hidden = find("#here").hidden = fighting();
  find("#target").hidden = find("#moves").hidden = !fighting();
});

for (const button of find("#habits").querySelectorAll("button")) {
  button.onclick = () => run(button.textContent);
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
  if (thing && command.startsWith("look ")) offer(link, thing.commands);
  else run(command);
});
