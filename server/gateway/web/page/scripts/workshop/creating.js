/** Makes, places, renames and deletes definitions. A new one starts from a few questions. */

import { withoutArticle } from "../dom.js";
import { askBuilder } from "./dialog.js";
import { notify } from "./elements.js";
import { ask } from "./requests.js";
import { choose, edit, fullId, listOf, loadZone, nameOf, state } from "./state.js";

/**
 * @typedef {import("./dialog.js").Question} Question
 * @typedef {import("./dialog.js").Answers} Answers
 * @typedef {{questions: Record<string, Question>, fields: (answers: Answers) => object}} Starter
 */

export const KINDS = ["room", "creature", "item", "move", "quest", "flag"];

/**
 * Return an id that is made from a name, and is not among those taken.
 * @param {string} name
 * @param {{id: string}[]} taken
 */
export function idFor(name, taken) {
  const letters = withoutArticle(name)
    .toLowerCase()
    .replace(/['\u2019]/g, "");
  const stem = (letters.match(/[\p{L}\p{N}]+/gu) ?? ["new"]).join("-").slice(0, 40);
  const ids = new Set(taken.map(({ id }) => id));
  let id = stem;
  for (let number = 2; ids.has(id); number++) id = `${stem}-${number}`;
  return id;
}

/** @type {(fields: object) => object} */
export const stated = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, one]) => one));
/** @type {(kind: string, id: string, fields: object) => object} */
export const creation = (kind, id, fields) => ({
  type: "Create",
  kind,
  id: kind === "spawn" ? state.zone : fullId(id),
  fields: stated(fields),
});
/** @type {(things: {id: string, name: string}[], prefix?: string) => string[][]} */
export const named = (things, prefix = "") => things.map(({ id, name }) => [prefix + id, name]);
/** @type {(label: string) => Question} */
export const whichRoom = (label) => ({
  label,
  options: [...named(listOf("rooms")), ["", "Nowhere yet"]],
  value: state.room,
});

/** @type {Question} */
const DESCRIPTION = { label: "Description", isProse: true };

/** @type {Record<string, () => Starter>} */
const STARTERS = {
  room: () => ({
    questions: { name: { label: "Name", example: "The Wolf Den" }, description: DESCRIPTION },
    fields: ({ name, description }) => ({ name, description }),
  }),
  creature: () => ({
    questions: {
      name: { label: "Name", example: "a grey wolf" },
      level: { label: "Level", value: String(listOf("creatures").at(-1)?.level ?? 3) },
      role: {
        label: "It is",
        options: [
          ["", "an ordinary foe"],
          ...(state.forms.boss ? [["boss", "a boss"]] : []),
          ["peaceful", "peaceful, such as a quest's giver"],
        ],
      },
      windup: {
        label: "Wind-up (a blow that it announces)",
        options: [
          ["", "none"],
          ...state.forms.windups.map(({ id, damage, answer }) => [
            id,
            `${id}: ${damage}% damage, players ${answer}`,
          ]),
        ],
        applies: ({ role }) => role !== "peaceful",
      },
      room: whichRoom("Room"),
      description: DESCRIPTION,
    },
    fields: ({ name, level, role, windup, description }) => ({
      ...{ name, level, description, build: role === "boss" && state.forms.boss },
      ...(role === "peaceful" ? { protected: "yes" } : { moves: windup }),
    }),
  }),
  item: () => ({
    questions: {
      name: { label: "Name", example: "a wolf pelt" },
      room: whichRoom("Room"),
      description: DESCRIPTION,
    },
    fields: ({ name, description }) => ({ name, description }),
  }),
  move: () => ({
    questions: {
      name: { label: "Name", example: "tail sweep" },
      warning: {
        label: "The warning of its wind-up, if it has one",
        value: "{actor} [rear] up over {target}!",
        isOptional: true,
      },
      damage: { label: "Damage, against a plain swing's", value: "250%" },
    },
    fields: ({ warning, damage }) => ({
      windup: warning && "4s",
      warning,
      damage,
      cooldown: "12s",
    }),
  }),
  quest: () => ({
    questions: {
      name: { label: "Name", example: "The Cull" },
      giver: {
        label: "It begins on",
        options: [
          ...targets("creature", "talking to", (one) => !!one.peaceful),
          ...targets("room", "entering"),
          ...targets("item", "reading"),
        ],
      },
      offer: { label: "What the player is told", isProse: true },
      goal: {
        label: "Goal",
        options: [
          ...targets("creature", "kill", (one) => !one.peaceful, "kill"),
          ...targets("item", "bring", undefined, "bring"),
          ...targets("room", "visit", undefined, "visit"),
        ],
      },
      coins: { label: "Reward in coins", value: "20", isOptional: true },
    },
    fields: ({ name, giver, offer, goal, coins }) => ({
      ...{ name, giver: pairOf(giver), offer },
      ...{ goals: [pairOf(goal)], reward: coins && { coins } },
    }),
  }),
  flag: () => ({
    questions: {
      name: { label: "Name", example: "lever pulled" },
      lasts: { label: "Lasts", value: "forever" },
    },
    fields: ({ lasts }) => ({ lasts }),
  }),
};

/**
 * Return options such as "kill a grey wolf", whose values are a field and an id: `kill wolf`.
 * @param {string} kind
 * @param {string} verb
 * @param {(one: import("./state.js").Summary) => boolean} fits
 */
function targets(kind, verb, fits = () => true, field = kind) {
  const things = listOf(`${kind}s`).filter(fits);
  return named(things, `${field} `).map(([value, name]) => [value, `${verb} ${name}`]);
}

/** @param {string} option */
const pairOf = (option) => Object.fromEntries([option.split(" ")]);

/**
 * Ask for a new definition and make it. Returns its id, unless the builder cancels.
 * @param {string} kind
 * @param {(id: string) => object[]} more gives further operations for the same edit
 */
export function create(kind, title = `New ${kind}`, more = () => []) {
  const { questions, fields } = STARTERS[kind]();
  return askBuilder(title, questions, async (answers) => {
    const base = (state.forms.base[`${kind}s`] ?? []).map((id) => ({ id }));
    const id = idFor(answers.name, [...listOf(`${kind}s`), ...base]);
    const spawns = answers.room ? [creation("spawn", "", { [kind]: id, room: answers.room })] : [];
    await edit(creation(kind, id, fields(answers)), ...spawns, ...more(id));
    return id;
  });
}

/** @param {Parameters<typeof create>} wanted */
export async function createAndOpen(...wanted) {
  const id = await create(...wanted);
  if (id) choose(wanted[0], id);
}

export function createZone() {
  const questions = {
    name: { label: "Name", example: "The High Moor" },
    room: { label: "Its first room", example: "The Moor's Edge" },
    description: { label: "That room's description", isProse: true },
  };
  return askBuilder("New zone, as a draft", questions, async ({ name, room, description }) => {
    const [zone, entrance] = [idFor(name, [...state.zones, { id: "base" }]), idFor(room, [])];
    const heading = { type: "Create", kind: "zone", id: zone, fields: { name, draft: "yes" } };
    const first = creation("room", `${zone}/${entrance}`, { name: room, description });
    await ask("edit", { operations: [heading, first] });
    await loadZone(zone);
  });
}

/**
 * Add a spawn to a room, or of a creature or an item.
 * @type {(kind: string, id: string) => Promise<unknown>}
 */
export function place(kind, id) {
  const things = ["creature", "item"].flatMap((one) => named(listOf(`${one}s`), `${one} `));
  const rooms = named(listOf("rooms"));
  const questions = {
    thing: { label: "What", options: things, value: `${kind} ${id}` },
    room: { label: "Room", options: rooms, value: kind === "room" ? id : state.room },
    count: { label: "How many", value: "1" },
  };
  /** @param {Answers} answers */
  const spawn = ({ thing, room, count }) =>
    edit(creation("spawn", "", { ...pairOf(thing), room, count: count !== "1" && count }));
  if (things.length) return askBuilder("New spawn", questions, spawn);
  return createAndOpen("creature");
}

/** @type {(kind: string, id: string) => Promise<unknown>} */
export function rename(kind, id) {
  /** @param {Answers} answers */
  const act = async ({ wanted }) => {
    await edit({ type: "Rename", kind, id: fullId(id), new_id: wanted });
    choose(kind, wanted.toLowerCase());
  };
  return askBuilder(
    "Change the id everywhere",
    { wanted: { label: "Id", value: id } },
    act,
    "Change",
  );
}

/**
 * Delete a definition, with the spawns and exits that name it.
 * @param {{zone: string, kind: string, id: string}} target
 * @param {string} [version] what the builder saw of it
 */
export async function remove(target, version) {
  const { kind, id } = target;
  const name = kind === "spawn" ? "the spawn" : nameOf(kind, id);
  const operations = [{ type: "Delete", kind, id: fullId(id), cascade: kind !== "spawn" }];
  await ask("edit", { ...target, version, operations });
  if (kind === "spawn") choose("room", state.room);
  await loadZone();
  notify(`Deleted ${name}. Undo brings it back.`);
}
