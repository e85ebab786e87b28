/** Draws the Journal panel: the lesson and quests, each with a button to walk to its goal. */

import { appendText } from "./ansi.js";
import { setTexts, find, renderList } from "./dom.js";
import { latest, subscribe } from "./gmcp.js";
import { walkTo } from "./map.js";

subscribe(["Panel.Journal", "Room.Info"], () => {
  const entries = latest["Panel.Journal"]?.entries ?? [];
  find("#journal").hidden = !entries.length;
  renderList(
    find("#entries"),
    "#task",
    entries,
    ({ name }) => name,
    (item, { name, goals, room = 0, place = "" }) => {
      setTexts(item, { h3: name, button: `Walk to ${place}` });
      const button = find("button", item);
      button.hidden = !room || room === latest["Room.Info"]?.num;
      button.onclick = () => walkTo(room, place);
      renderList(
        find("ul", item),
        "#line-of-text",
        goals,
        ({ text }) => text,
        (goal, { text, done }) => {
          goal.classList.toggle("done", done);
          goal.replaceChildren();
          appendText(goal, done ? `${text} (done)` : text);
        },
      );
    },
  );
});
