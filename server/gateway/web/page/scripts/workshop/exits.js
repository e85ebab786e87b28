/** Adds rooms beside others, links and moves them, and puts in doors. */

import { createAndOpen, creation, idFor, named, stated, whichRoom } from "./creating.js";
import { askBuilder } from "./dialog.js";
import { notify } from "./elements.js";
import { ask } from "./requests.js";
import { edit, fullId, listOf, nameOf } from "./state.js";

/** @typedef {import("./state.js").Room} Room */

/** @type {Record<string, number[]>} Each direction's step to the east, north and up. */
export const STEPS = {
  ...{ north: [0, 1, 0], east: [1, 0, 0], south: [0, -1, 0], west: [-1, 0, 0] },
  ...{ northeast: [1, 1, 0], southeast: [1, -1, 0], southwest: [-1, -1, 0], northwest: [-1, 1, 0] },
  ...{ up: [0, 0, 1], down: [0, 0, -1] },
};
const NEW = "/new";

/** @type {(room: Room, direction: string) => number[]} */
export const beside = ({ at }, direction) => at.map((one, axis) => one + STEPS[direction][axis]);
/** @param {string} direction */
export const opposite = (direction) =>
  Object.keys(STEPS).find((way) =>
    STEPS[way].every((one, axis) => one === -STEPS[direction][axis]),
  );
/** @type {(room: Room, direction: string) => object} */
const exitOf = (room, direction) => ({ room: fullId(room.id), direction });
/** @type {(room: Room, direction: string, to: string) => object} */
const link = (room, direction, to) => ({
  type: "Link",
  ...exitOf(room, direction),
  destination: fullId(to),
});
/** @type {(from: string, direction: string | undefined, to: string) => object} */
const oneWay = (from, direction, to) => ({
  ...{ type: "Set", kind: "room", id: fullId(from) },
  ...{ path: `exits.${direction}`, value: to },
});

/**
 * Link a room to the one that lies in a direction, or else make a room there.
 * @type {(room: Room, direction: string, neighbour?: Room) => Promise<unknown>}
 */
export function dig(room, direction, neighbour) {
  if (neighbour) return edit(link(room, direction, neighbour.id));
  const title = `New room ${direction} from ${room.name}`;
  return createAndOpen("room", title, (id) => [link(room, direction, id)]);
}

/** @param {string} typed */
async function roomsMatching(typed) {
  const text = typed.trim();
  /** @type {{kind: string, id: string, name: string}[]} */
  const matches = text ? await ask("search", { text }) : [];
  return matches.filter(({ kind }) => kind === "room").map(({ id, name }) => [id, name]);
}

/** @param {Room} room */
export function addExit(room) {
  const free = Object.keys(STEPS).filter((way) => !room.exits[way]);
  const others = named(listOf("rooms").filter(({ id }) => id !== room.id));
  /** @type {Record<string, import("./dialog.js").Question>} */
  const questions = {
    direction: { label: "Direction", options: free.map((way) => [way]) },
    to: { label: "To", options: [[NEW, "a new room"], ...others, ["", "a room of another zone"]] },
    name: { label: "Its name", applies: ({ to }) => to === NEW },
    far: {
      label: "Its id (type part of its name for a list)",
      example: "town/square",
      suggest: roomsMatching,
      applies: ({ to }) => !to,
    },
    back: {
      label: "The way back",
      options: [
        ["yes", "leads here"],
        ["", "is left out"],
      ],
    },
  };
  return askBuilder(
    `New exit from ${room.name}`,
    questions,
    ({ direction, to, name, far, back }) => {
      const id = to === NEW ? idFor(name, listOf("rooms")) : to || far;
      const exit = back ? link(room, direction, id) : oneWay(room.id, direction, id);
      return edit(...(to === NEW ? [creation("room", id, { name })] : []), exit);
    },
  );
}

/** @type {(room: Room) => string[][]} */
const exitOptions = ({ exits }) =>
  Object.entries(exits).map(([way, to]) => [way, `${way}, to ${nameOf("room", to)}`]);

/** @param {Room} room */
export function removeExit(room) {
  const questions = { direction: { label: "Exit", options: exitOptions(room) } };
  /** @param {Record<string, string>} answers */
  const unlink = ({ direction }) => edit({ type: "Unlink", ...exitOf(room, direction) });
  return askBuilder("Remove an exit, and its way back", questions, unlink, "Remove");
}

/**
 * Put a door in one of a room's exits, or take one out.
 * @param {Room} room
 */
export function changeDoor(room, value = Object.keys(room.exits).at(-1)) {
  /** @param {Record<string, string>} answers */
  const isOpen = ({ direction }) => !room.doors[direction];
  /** @param {Record<string, string>} answers */
  const needsKey = (answers) => isOpen(answers) && answers.key === NEW;
  const keys = named(listOf("items")).map(([id, name]) => [id, `locked, with ${name}`]);
  /** @type {Record<string, import("./dialog.js").Question>} */
  const questions = {
    direction: { label: "Exit", options: exitOptions(room), value },
    removal: {
      label: "It has a door, whose fields are in a room's form",
      options: [["yes", "Take the door out"]],
      applies: (answers) => !isOpen(answers),
    },
    door: { label: "Name", value: "an iron door", applies: isOpen },
    key: {
      label: "Lock",
      options: [[NEW, "locked, with a new key"], ...keys, ["", "no lock"]],
      applies: isOpen,
    },
    name: { label: "The key's name", value: "an iron key", applies: needsKey },
    lies: { ...whichRoom("The key lies in"), value: listOf("rooms")[0].id, applies: needsKey },
  };
  /** @param {Record<string, string>} answers */
  const act = (answers) => {
    const { direction, door, name, lies } = answers;
    if (!isOpen(answers)) return edit({ type: "RemoveDoor", ...exitOf(room, direction) });
    const key = needsKey(answers) ? idFor(name, listOf("items")) : answers.key;
    const spawns = lies ? [creation("spawn", "", { item: key, room: lies })] : [];
    const made = needsKey(answers) ? [creation("item", key, { name }), ...spawns] : [];
    return edit(...made, {
      type: "AddDoor",
      ...exitOf(room, direction),
      fields: stated({ door, key }),
    });
  };
  return askBuilder(`Door in ${room.name}`, questions, act, "Apply");
}

/**
 * Move a room beside another. A room's place follows from its exits, so those in its zone go.
 * @type {(room: Room, anchor: Room, direction: string) => Promise<void>}
 */
export async function move(room, anchor, direction) {
  const cuts = /** @type {Room[]} */ (listOf("rooms")).flatMap(({ id, exits }) =>
    Object.entries(exits)
      .filter(([, to]) => to === room.id || (id === room.id && !to.includes("/")))
      .map(([way]) => ({ type: "Unset", kind: "room", id: fullId(id), path: `exits.${way}` })),
  );
  const there = oneWay(anchor.id, direction, room.id);
  await edit(...cuts, there, oneWay(room.id, opposite(direction), anchor.id));
  notify(`${room.name} now joins ${anchor.name}, in place of its old exits. Undo takes that back.`);
}
