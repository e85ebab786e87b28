/** The zone and the definition that are open. Each part of the page draws itself from these. */

import { load, save } from "../storage.js";
import { ask } from "./requests.js";

/**
 * @typedef {import("./requests.js").Fault} Fault
 * @typedef {{id: string, name: string, level?: number, boss?: boolean, peaceful?: boolean,
 *   derived?: Record<string, string>}} Summary
 * @typedef {{name: string, key: string | null, starts: string}} Door
 * @typedef {Summary & {at: number[], exits: Record<string, string>, doors: Record<string, Door>}} Room
 * @typedef {{id: string, room: string, count: number, creature?: string, item?: string}} Spawn
 * @typedef {Record<"creatures" | "items" | "moves" | "quests" | "flags", Summary[]>} Sections
 * @typedef {{rooms: Room[], spawns: Spawn[], warnings: Fault[], entrance: string, draft: boolean,
 *   revision: string}} Places
 * @typedef {{type: string, name: string, default: string, meaning: string, names?: string,
 *   choices?: string[], takes?: string, record: string, key: Form, entry: Form}} Form
 * @typedef {{kinds: Record<string, Form>, records: Record<string, Form[]>,
 *   base: Record<string, string[]>, boss: string,
 *   windups: {id: string, damage: number, answer: string}[]}} Forms
 * @typedef {"zone" | "selection" | "view"} Topic
 */

export const state = {
  builder: { name: "", role: "" },
  forms: /** @type {Forms} */ ({}),
  zones: /** @type {{id: string, name: string, draft: boolean, note?: {state: string}}[]} */ ([]),
  contents: /** @type {Sections & Places} */ ({}),
  /** `room` is the one that was selected last, where new things go. */
  ...load("workshop-place", { zone: "", kind: "", id: "", room: "", view: "map" }),
};

/** @type {[Topic[], () => unknown][]} */
const listeners = [];
/** @type {(topics: Topic[], listener: () => unknown) => void} */
export const on = (topics, listener) => void listeners.push([topics, listener]);

/** @param {Topic[]} changed */
function announce(...changed) {
  const { zone, kind, id, room, view } = state;
  save("workshop-place", { zone, kind, id, room, view });
  for (const [topics, listener] of listeners) {
    if (topics.some((topic) => changed.includes(topic))) listener();
  }
}

/** @type {(section: string) => Summary[]} */
export const listOf = (section) => Reflect.get(state.contents, section) ?? [];
/** @type {(kind: string, id?: string | null) => Summary | undefined} */
export const summaryOf = (kind, id) => listOf(`${kind}s`).find((one) => one.id === id);
/** @type {(kind: string, id: string) => string} */
export const nameOf = (kind, id) => summaryOf(kind, id)?.name ?? id;
/** @type {(id: string) => string} */
export const fullId = (id) => (id.includes("/") ? id : `${state.zone}/${id}`);
export const currentRoom = () => state.contents.rooms.find(({ id }) => id === state.room);

/** Changes often come in bursts, and one reading of the zone serves them all. */
const LOAD_AFTER_MS = 50;
let [latestLoad, loadTimer] = [Promise.resolve(), 0];

export function loadZoneSoon() {
  clearTimeout(loadTimer);
  loadTimer = setTimeout(() => state.forms.kinds && loadZone(), LOAD_AFTER_MS);
}

/** Read the list of zones and one zone again, after any reading that is under way. */
export function loadZone(wanted = "") {
  clearTimeout(loadTimer);
  const read = () => readZone(wanted || state.zone);
  return (latestLoad = latestLoad.then(read, read));
}

/** @param {string} wanted */
async function readZone(wanted) {
  state.zones = await ask("zones");
  const zone = (state.zones.find(({ id }) => id === wanted) ?? state.zones[0])?.id ?? wanted;
  state.contents = await ask("zone", { zone });
  if (zone !== state.zone) Object.assign(state, { zone, kind: "", room: "", view: "map" });
  if (!currentRoom()) state.room = state.contents.entrance ?? "";
  if (state.kind !== "zone" && !summaryOf(state.kind, state.id)) {
    [state.kind, state.id] = state.room ? ["room", state.room] : ["zone", ""];
    if (state.view === "fight") state.view = "map";
  }
  announce("zone", "selection", "view");
}

/**
 * Open a definition's form, with the view that goes with it.
 * @param {string} kind
 * @param {string} id
 */
export function choose(kind, id) {
  Object.assign(state, { kind, id });
  if (kind === "room") state.room = id;
  if (kind === "creature" && !summaryOf(kind, id)?.peaceful) state.view = "fight";
  else if (kind === "room" || (state.view === "fight" && kind !== "move")) state.view = "map";
  announce("selection", "view");
}

/** @param {string} view */
export function showView(view) {
  state.view = view;
  announce("view");
}

/**
 * Make an edit, and read the zone again.
 * @param {object[]} operations
 */
export async function edit(...operations) {
  await ask("edit", { operations });
  await loadZone();
}
