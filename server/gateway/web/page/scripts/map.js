/** Draws the map of nearby rooms. A click on a room walks there, and a touch first names it. */

import { sendButtonCommand } from "./commands.js";
import { find, renderList, setText } from "./dom.js";
import { latest, subscribe } from "./gmcp.js";
import { openMenu } from "./menu.js";
import { renamed } from "./terms.js";

const ROOMS_ACROSS = 7;
const HALF_DOOR = 0.17;

/**
 * Return the x and y offsets on the screen of one step in a direction.
 * @param {string} direction such as `ne`
 */
const offsetOf = (direction) => [
  Number(direction.includes("e")) - Number(direction.includes("w")),
  Number(direction.includes("s")) - Number(direction.includes("n")),
];

/**
 * Return the SVG path of a bar across a passage, halfway to the next room.
 * @param {import("./gmcp.js").MapRoom} room
 * @param {string} direction
 */
function doorPath({ x, y }, direction) {
  const [right, down] = offsetOf(direction);
  const [dx, dy] = [down * HALF_DOOR, -right * HALF_DOOR];
  return `M${x + right / 2 - dx} ${down / 2 - y - dy}l${2 * dx} ${2 * dy}`;
}

/**
 * Walk to a room. The story shows its name in place of its number.
 * @param {number} number
 * @param {string} name
 */
export function walkTo(number, name) {
  sendButtonCommand(renamed(`walk ${number}`), renamed(`walk to ${name}`));
}

/**
 * @param {HTMLElement} button
 * @param {import("./gmcp.js").MapRoom} room
 * @param {number} index 0 for the player's own room
 */
function drawRoom(button, { num, name, x, y, exits, safe }, index) {
  const [up, down] = [exits.includes("u"), exits.includes("d")];
  button.style.left = `${50 + (100 * x) / ROOMS_ACROSS}%`;
  button.style.top = `${50 - (100 * y) / ROOMS_ACROSS}%`;
  button.dataset.stairs = `${up ? "up" : ""} ${down ? "down" : ""}`;
  button.classList.toggle("safe", safe);
  button.ariaLabel = name;
  button.ariaCurrent = index ? null : "location";
  // The map is one tab stop, and the arrow keys go through its rooms.
  button.tabIndex = index ? -1 : 0;
  const run = () => (index ? walkTo(num, name) : sendButtonCommand(renamed("look")));
  button.onclick = ({ detail }) => {
    const canHover = !detail || matchMedia("(hover: hover)").matches;
    if (canHover || !index) run();
    else openMenu(button, [{ label: `Walk to ${name}`, run }]);
  };
  button.onpointerenter = button.onfocus = () => setText(find("#map-caption"), name);
  button.onpointerleave = button.onblur = () => setText(find("#map-caption"), "");
}

subscribe(["Panel.Map"], () => {
  const rooms = latest["Panel.Map"]?.rooms ?? [];
  find("#map").hidden = !rooms.length;
  // Each room draws its own half of a passage, so an exit that leaves the map shows as a stub.
  const halfPassages = rooms.flatMap(({ x, y, exits }) =>
    exits.map((direction) => `M${x} ${-y}l${offsetOf(direction).map((length) => length / 2)}`),
  );
  find("#paths").setAttribute("d", halfPassages.join(""));
  for (const state of ["open", "closed"]) {
    const doors = rooms.flatMap((room) =>
      room.exits.filter((way) => room.doors[way] === state).map((way) => doorPath(room, way)),
    );
    find(`#${state}-doors`).setAttribute("d", doors.join(""));
  }
  setText(find("#map-caption"), "");
  renderList(find("#rooms"), "#button", rooms, ({ num }) => num, drawRoom);
});

// Where the panel is too short for the whole map, it shows the middle, which is the player's room.
new ResizeObserver(([{ target }]) => {
  target.scrollTop =
    (target.scrollHeight - target.clientHeight + find("h2", target).offsetHeight) / 2;
}).observe(find("#map"));
