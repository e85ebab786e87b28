/** What the player has undertaken, and the way to where it goes on. */

import { append } from "./ansi.js";
import { run } from "./commands.js";
import { fill, find, list } from "./dom.js";
import { latest, watch } from "./messages.js";

watch(["Panel.Journal", "Room.Info"], () => {
  const entries = latest["Panel.Journal"]?.entries ?? [];
  find("#journal").hidden = !entries.length;
  list(
    find("#entries"),
    "#task",
    entries,
    ({ name }) => name,
    (item, { name, goals, room, place }) => {
      fill(item, { h3: name, button: `Walk to ${place}` });
      const button = find("button", item);
      button.hidden = !room || room === latest["Room.Info"]?.num;
      button.onclick = () => run(`walk ${room}`);
      list(
        find("ul", item),
        "#goal",
        goals,
        ({ text }) => text,
        (goal, { text, done }) => {
          goal.classList.toggle("done", done);
          goal.replaceChildren();
          append(goal, done ? `${text} (done)` : text);
        },
      );
    },
  );
});
