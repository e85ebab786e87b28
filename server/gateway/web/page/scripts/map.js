/** The rooms nearby. A click on one walks there. */

import { run } from "./commands.js";
import { find, list, write } from "./dom.js";
import { latest, watch } from "./messages.js";

const [COLUMNS, ROWS] = [8, 7];

/** @param {string} way such as `ne` */
const step = (way) => [
  Number(way.includes("e")) - Number(way.includes("w")),
  Number(way.includes("s")) - Number(way.includes("n")),
];

watch(["Panel.Map"], () => {
  const rooms = latest["Panel.Map"]?.rooms ?? [];
  find("#map").hidden = !rooms.length;
  // Each room draws its own half of a passage, so an exit that leaves the map shows as a stub.
  const halves = rooms.flatMap(({ x, y, exits }) =>
    exits.map((way) => `M${x} ${-y}l${step(way).map((length) => length / 2)}`),
  );
  find("#paths").setAttribute("d", halves.join(""));
  write(find("#map-caption"), "");
  list(
    find("#rooms"),
    "#button",
    rooms,
    ({ num }) => num,
    (button, { num, name, x, y, exits, safe }, index) => {
      const [up, down] = [exits.includes("u"), exits.includes("d")];
      button.style.left = `${50 + (100 * x) / COLUMNS}%`;
      button.style.top = `${50 - (100 * y) / ROWS}%`;
      button.dataset.stairs = `${up ? "up" : ""} ${down ? "down" : ""}`;
      button.classList.toggle("safe", safe);
      button.ariaLabel = name;
      button.ariaCurrent = index ? null : "location";
      button.tabIndex = index ? -1 : 0;
      button.onclick = () => run(index ? `walk ${num}` : "look");
      button.onpointerenter = button.onfocus = () => write(find("#map-caption"), name);
      button.onpointerleave = button.onblur = () => write(find("#map-caption"), "");
    },
  );
});

// The map is one tab stop, and the arrow keys go through its rooms, nearest first.
find("#rooms").addEventListener("keydown", (event) => {
  if (!event.key.startsWith("Arrow") || !(event.target instanceof Element)) return;
  const back = event.key === "ArrowLeft" || event.key === "ArrowUp";
  const next = back ? event.target.previousElementSibling : event.target.nextElementSibling;
  if (next instanceof HTMLElement) next.focus();
  event.preventDefault();
});
