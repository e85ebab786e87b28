/** Draws one level of the zone as a map, and edits it by mouse or by keys. */

import { find, setText } from "../dom.js";
import { createAndOpen, remove } from "./creating.js";
import { button, focusOn, html, redraw, svg } from "./elements.js";
import { addExit, beside, changeDoor, dig, move, opposite, removeExit, STEPS } from "./exits.js";
import { playtest } from "./playtest.js";
import { choose, currentRoom, on, state, summaryOf } from "./state.js";

/** @typedef {import("./state.js").Room} Room */

const [CELL_WIDTH, CELL_HEIGHT, WIDTH, HEIGHT] = [156, 104, 112, 60];
const LETTERS_IN_A_LINE = 17;
/** @type {Record<string, string>} */
const KEYS = {
  ...{ ArrowUp: "north", ArrowRight: "east", ArrowDown: "south", ArrowLeft: "west" },
  ...{ PageUp: "up", PageDown: "down" },
};
const COMPASS = ["north", "east", "south", "west"];
const HELP =
  "Click + to add a room or join the next, and an exit for a door. " +
  "Arrows and Page Up/Down walk; with Shift they add a room.";

const scroller = find("#map-scroll");
let [zoom, isMoving, shownRoom] = [1, false, ""];
/** @type {Map<string, Room>} */
let byPlace = new Map();

/** @type {(at: number[]) => number[]} */
const centreOf = ([east, north]) => [east * CELL_WIDTH, -north * CELL_HEIGHT];
/** @type {(point: number[]) => string} */
const translation = (point) => `translate(${point})`;

/** @type {(label: string, act: () => unknown) => Record<string, unknown>} */
const pressable = (label, act) => ({
  ...{ role: "button", tabindex: 0, "aria-label": label, "data-focus": label, onclick: act },
  onkeydown: (/** @type {KeyboardEvent} */ { key }) => void (["Enter", " "].includes(key) && act()),
});

function draw() {
  if (state.view !== "map") return;
  const { rooms } = state.contents;
  const current = currentRoom();
  drawTools(current);
  if (!current)
    return redraw(
      scroller,
      button("Add the first room", () => createAndOpen("room")),
    );
  byPlace = new Map(rooms.toReversed().map((room) => [String(room.at), room]));
  const level = rooms.filter(({ at }) => at[2] === current.at[2]);
  // Rooms whose exits lead them to the same cell are fanned out, so that each can be clicked.
  const centres = new Map(
    [...Map.groupBy(level, ({ at }) => String(at)).values()].flatMap((sharing) =>
      sharing.map((room, index) => [room.id, centreOf(room.at).map((one) => one + 16 * index)]),
    ),
  );
  const [left, top, width, height] = bounds([...centres.values()]);
  const byId = new Map(rooms.map((room) => [room.id, room]));
  const spawns = Map.groupBy(state.contents.spawns, ({ room }) => room);
  const warnings = Map.groupBy(state.contents.warnings, ({ kind, id }) =>
    kind === "room" ? id.split("/")[1] : "",
  );
  const size = { width: width * zoom, height: height * zoom };
  const { scrollLeft, scrollTop } = scroller;
  redraw(
    scroller,
    svg(
      "svg",
      { viewBox: [left, top, width, height], ...size, role: "group", "aria-label": "Map" },
      ...level.flatMap((room) => exitShapes(room, byId, centres)),
      ...level.map((room) =>
        roomShape(room, centres.get(room.id) ?? [], spawns.get(room.id), warnings.get(room.id)),
      ),
      ...(isMoving ? moveTargets(current, level) : digTargets(current)),
    ),
  );
  scroller.scrollTo(scrollLeft, scrollTop);
  if (shownRoom !== `${state.zone} ${current.id} ${zoom}`) {
    shownRoom = `${state.zone} ${current.id} ${zoom}`;
    find(".room.current").scrollIntoView({ block: "center", inline: "center" });
  }
}

/** @param {number[][]} points */
function bounds(points) {
  const [across, down] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...across), Math.min(...down)];
  const [width, height] = [Math.max(...across) - left, Math.max(...down) - top];
  const [side, above] = [(isMoving ? 1.5 : 1) * CELL_WIDTH, 1.5 * CELL_HEIGHT];
  return [left - side, top - above, width + 2 * side, height + 2 * above];
}

/** @param {Room | undefined} room */
function drawTools(room) {
  setText(find("#map-help"), isMoving ? "Choose the room's new place. Escape cancels." : HELP);
  if (!room) return redraw(find("#map-tools"));
  const needsExit = { disabled: !Object.keys(room.exits).length };
  const floors = [...new Set(state.contents.rooms.map(({ at }) => at[2]))].sort((a, b) => a - b);
  /** @param {number} floor */
  const floorButton = (floor) => {
    const first = state.contents.rooms.find(({ at }) => at[2] === floor) ?? room;
    const pressed = { "aria-pressed": String(floor === room.at[2]) };
    return button(`Floor ${floor}`, () => choose("room", first.id), pressed);
  };
  /** @type {(label: string, name: string, factor: number) => HTMLElement} */
  const zoomButton = (label, name, factor) =>
    button(label, () => ((zoom = Math.min(1.5, Math.max(0.1, zoom * factor))), draw()), {
      "aria-label": name,
    });
  redraw(
    find("#map-tools"),
    button("Add creature", () => createAndOpen("creature")),
    button("Add item", () => createAndOpen("item")),
    button("Door", () => changeDoor(room), needsExit),
    button("Link", () => addExit(room)),
    button("Unlink", () => removeExit(room), needsExit),
    button("Move", () => setMoving(!isMoving), { "aria-pressed": String(isMoving) }),
    button("Play here", () => playtest(room.id)),
    html("span", { class: "gap" }),
    ...(floors.length > 1 ? floors.map(floorButton) : []),
    zoomButton("\u2212", "Zoom out", 2 / 3),
    zoomButton("+", "Zoom in", 3 / 2),
  );
}

/** @param {boolean} wanted */
function setMoving(wanted) {
  isMoving = wanted;
  draw();
}

/** @param {string} name */
function linesOf(name) {
  const lines =
    name.match(new RegExp(`\\S.{0,${LETTERS_IN_A_LINE - 1}}(?=\\s|$)|\\S+`, "gu")) ?? [];
  const cut = (/** @type {string} */ line) => `${line.slice(0, LETTERS_IN_A_LINE - 1)}\u2026`;
  const kept = lines.length > 2 ? [lines[0], cut(lines[1])] : lines;
  return kept.map((line = "") => (line.length > LETTERS_IN_A_LINE ? cut(line) : line));
}

/**
 * @param {Room} room
 * @param {number[]} centre
 * @param {import("./state.js").Spawn[]} spawns
 * @param {import("./state.js").Fault[]} warnings
 */
function roomShape(room, centre, spawns = [], warnings = []) {
  const things = spawns.map(({ creature, item }) => {
    const one = summaryOf(creature ? "creature" : "item", creature ?? item);
    const look = !creature ? "item" : one?.boss ? "boss" : one?.peaceful ? "peaceful" : "foe";
    return { look, name: one?.name ?? creature ?? item };
  });
  const marks = things.slice(0, 7).map(({ look }, index, { length }) => {
    const x = 13 * (index - (length - 1) / 2);
    return look === "item"
      ? svg("path", { class: look, d: `M${x} 15l4 5-4 5-4-5z` })
      : svg("circle", { class: look, cx: x, cy: 20, r: look === "boss" ? 5.5 : 3.5 });
  });
  const stairs = (room.exits.up ? "\u25b2" : "") + (room.exits.down ? "\u25bc" : "");
  const exits = Object.keys(room.exits).map((way) =>
    `${way} ${room.doors[way]?.name ?? ""}`.trim(),
  );
  const label = [room.name, exits.join(", "), things.map(({ name }) => name).join(", ")]
    .concat(warnings.map(({ message }) => message))
    .filter(Boolean)
    .join(". ");
  const isCurrent = room.id === state.room;
  return svg(
    "g",
    {
      ...pressable(label, () => choose("room", room.id)),
      ...{ class: isCurrent ? "room current" : "room", transform: translation(centre) },
      ...{ tabindex: isCurrent ? 0 : -1, "data-focus": room.id },
    },
    svg("title", {}, label),
    svg("rect", { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 6 }),
    ...linesOf(room.name).map((line, index, { length }) =>
      svg("text", { y: 14 * index - 7 * length + (marks.length ? 6 : 11) }, line),
    ),
    ...marks,
    stairs && svg("text", { class: "stairs", x: WIDTH / 2 - 3, y: HEIGHT / 2 - 4 }, stairs),
    warnings.length > 0 &&
      svg(
        "g",
        { class: "warned", transform: translation([WIDTH / 2 - 2, 2 - HEIGHT / 2]) },
        svg("circle", { r: 8 }),
        svg("text", { y: 4 }, "!"),
      ),
  );
}

/**
 * @param {Room} room
 * @param {Map<string, Room>} byId
 * @param {Map<string, number[]>} centres
 */
function exitShapes(room, byId, centres) {
  const [x, y] = centres.get(room.id) ?? [];
  return Object.entries(room.exits).flatMap(([way, to]) => {
    const [east, north, up] = STEPS[way];
    const isTwoWay = Object.values(byId.get(to)?.exits ?? {}).includes(room.id);
    if (up || (isTwoWay && centres.has(to) && to < room.id)) return [];
    const stub = [x + east * CELL_WIDTH * 0.55, y - north * CELL_HEIGHT * 0.55];
    const [farX, farY] = centres.get(to) ?? stub;
    const share = centres.has(to) ? 0.5 : 0.85;
    const middle = [x + share * (farX - x), y + share * (farY - y)];
    const angle = (Math.atan2(farY - y, farX - x) * 180) / Math.PI;
    const transform = `${translation(middle)} rotate(${angle})`;
    const door = room.doors[way];
    const isOneWay = byId.has(to) && !isTwoWay;
    const title = [`${way} to ${to}`, door?.name, door?.starts, isOneWay && "one way"];
    const farLabel = { x: farX + east * 4, y: farY + 4 - north * 9, class: `far east${east}` };
    return svg(
      "g",
      { class: "exit", onclick: () => changeDoor(room, way) },
      svg("title", {}, title.filter(Boolean).join(", ")),
      svg("path", { class: "reach", d: `M${x} ${y}L${farX} ${farY}` }),
      svg("path", { d: `M${x} ${y}L${farX} ${farY}` }),
      isOneWay && svg("path", { class: "arrow", d: "M5-6L15 0L5 6z", transform }),
      door && svg("rect", { class: door.starts, x: -4, y: -11, width: 8, height: 22, transform }),
      !centres.has(to) && svg("text", farLabel, byId.has(to) ? to : `${to.split("/")[0]} \u2197`),
    );
  });
}

/** @param {Room} room */
function digTargets(room) {
  const [x, y] = centreOf(room.at);
  return COMPASS.filter((way) => !room.exits[way]).map((way) => {
    const neighbour = byPlace.get(String(beside(room, way)));
    const label = neighbour ? `Join ${neighbour.name}, ${way}` : `Add a room ${way}`;
    const point = [x + (STEPS[way][0] * CELL_WIDTH) / 2, y - (STEPS[way][1] * CELL_HEIGHT) / 2];
    return svg(
      "g",
      {
        ...pressable(label, () => dig(room, way, neighbour)),
        class: "target",
        transform: translation(point),
      },
      svg("title", {}, label),
      svg("circle", { r: 13 }),
      svg("path", { d: "M-6 0h12M0-6v12" }),
    );
  });
}

/** @type {(room: Room, level: Room[]) => Element[]} */
function moveTargets(room, level) {
  const free = level
    .filter((anchor) => anchor !== room)
    .flatMap((anchor) => COMPASS.map((way) => ({ anchor, way, at: beside(anchor, way) })))
    .filter(({ anchor, way, at }) => !anchor.exits[way] && !byPlace.has(String(at)))
    .filter(({ way }) => !room.exits[opposite(way) ?? ""]?.includes("/"));
  return [...new Map(free.map((one) => [String(one.at), one])).values()].map(
    ({ anchor, way, at }) => {
      const label = `Move it ${way} of ${anchor.name}`;
      const act = () => (setMoving(false), move(room, anchor, way));
      return svg(
        "g",
        { ...pressable(label, act), class: "target", transform: translation(centreOf(at)) },
        svg("title", {}, label),
        svg("rect", { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 6 }),
      );
    },
  );
}

find("#map").addEventListener("keydown", async (event) => {
  const [room, way] = [currentRoom(), KEYS[event.key]];
  if (event.key === "Escape") setMoving(false);
  if (!room || !scroller.contains(document.activeElement)) return;
  if (way) {
    event.preventDefault();
    const neighbour = byPlace.get(String(beside(room, way)));
    const next = summaryOf("room", room.exits[way]) ?? neighbour;
    if (event.shiftKey && !room.exits[way]) await dig(room, way, neighbour);
    else if (next) choose("room", next.id);
  } else if (event.key === "Delete") await remove({ zone: state.zone, kind: "room", id: room.id });
  else return;
  focusOn(scroller, state.room);
});

on(["zone", "selection", "view"], draw);
