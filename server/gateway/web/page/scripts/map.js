/** Draws the map of nearby rooms. A click on a room walks there. */

import { sendButtonCommand } from "./commands.js";
import { find, renderList, setText } from "./dom.js";
import { latest, subscribe } from "./gmcp.js";

const [COLUMNS, ROWS] = [8, 7];

/**
 * Return the x and y offsets on the screen of one step in a direction.
 * @param {string} direction such as `ne`
 */
const offsetOf = (direction) => [
  Number(direction.includes("e")) - Number(direction.includes("w")),
  Number(direction.includes("s")) - Number(direction.includes("n")),
];

subscribe(["Panel.Map"], () => {
  const rooms = latest["Panel.Map"]?.rooms ?? [];
  find("#map").hidden = !rooms.length;
  // Each room draws its own half of a passage, so an exit that leaves the map shows as a stub.
  const halfPassages = rooms.flatMap(({ x, y, exits }) =>
    exits.map((direction) => `M${x} ${-y}l${offsetOf(direction).map((length) => length / 2)}`),
  );
  find("#paths").setAttribute("d", halfPassages.join(""));
  setText(find("#map-caption"), "");
  renderList(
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
      button.onclick = () => sendButtonCommand(index ? `walk ${num}` : "look");
      button.onpointerenter = button.onfocus = () => setText(find("#map-caption"), name);
      button.onpointerleave = button.onblur = () => setText(find("#map-caption"), "");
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
