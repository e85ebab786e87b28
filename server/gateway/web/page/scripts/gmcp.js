/** Stores the latest body of each GMCP message, and calls subscribers. */

/**
 * @typedef {{hp: number, maxhp: number, mp: number, maxmp: number, nl: number,
 *   enemypct?: number}} Vitals
 * @typedef {{level: number, race: string, gold: number, aggression: number, aim: string}} Status
 * @typedef {{num: number, name: string, area: string, exits: Record<string, number>,
 *   doors?: Record<string, string>}} Room
 * @typedef {{id: string, name: string, seconds: number, harmful: boolean}} Effect
 * @typedef {{id: string, command: string, description: string, needs: "" | "part" | "ally",
 *   cooldown: number, seconds: number}} Move
 * @typedef {{id: number, name: string, keyword: string, level: number, health: number,
 *   attacking: string, current: boolean, parts: string[], effects: string[]}} Foe
 * @typedef {{name: string, level: number, health: number, here: boolean,
 *   attackers: string[]}} Member
 * @typedef {{id: number, you: boolean, ready: boolean, target: string, warning: string, advice: string,
 *   seconds: number, answers: string[]}} Windup
 * @typedef {{name: string, kind: string, count: number,
 *   commands: string[]}} Thing
 * @typedef {Thing & {slot: string, figures: string}} Item
 * @typedef {{num: number, name: string, x: number, y: number, exits: string[],
 *   safe: boolean}} MapRoom
 * @typedef {{name: string, goals: {text: string, done: boolean}[], room?: number,
 *   place?: string}} Task
 * @typedef {{hit: number, dealt: number}} Blow
 * @typedef {Blow & {aggression: number, hurt: number, taken: number,
 *   spell_hit?: number, spell_dealt?: number}} Setting
 * @typedef {{foe?: string, spell?: string, aggressions: Setting[],
 *   aims: (Blow & {aim: string})[]}} Odds
 * @typedef {{name: string, cost_text: string, helpful: boolean}} Spell
 * @typedef {{id: string, name: string, now: number, max: number, shown: boolean, vital: boolean}} Meter
 *
 * @typedef {{
 *   "Char.Name": {name: string},
 *   "Char.Vitals": Vitals,
 *   "Char.Meters": {meters: Meter[]},
 *   "Char.Status": Status,
 *   "Char.Effects": {effects: Effect[]},
 *   "Char.Moves": {moves: Move[]},
 *   "Room.Info": Room,
 *   "Combat.Foes": {foes: Foe[]},
 *   "Combat.Windups": {windups: Windup[]},
 *   "Group.Members": {members: Member[]},
 *   "Panel.Here": {things: Thing[]},
 *   "Panel.Pack": {items: Item[], pounds: number, limit: number},
 *   "Panel.Map": {rooms: MapRoom[]},
 *   "Panel.Journal": {entries: Task[]},
 *   "Panel.Odds": Odds,
 *   "Panel.Words": {commands: string[], spells: Spell[], passwords: Record<string, number>,
 *     terms?: Record<string, string>, names?: Record<string, string>},
 *   "Panel.Choices": {choices: string[]},
 *   "Echo.Line": {text: string, answer: boolean, masked: boolean},
 *   "Client.Input": {question: boolean, hidden: boolean},
 * }} Bodies
 */

/** @type {Partial<Bodies>} */
export const latest = {};

/** @type {Map<string, number>} */
const arrivalTimes = new Map();
/** @type {Map<string, (() => void)[]>} */
const subscribers = new Map();

/**
 * Call `draw` whenever one of the named messages arrives, and when the session ends.
 * @param {(keyof Bodies)[]} names
 * @param {() => void} draw
 */
export function subscribe(names, draw) {
  for (const name of names) subscribers.set(name, [...(subscribers.get(name) ?? []), draw]);
}

/**
 * @param {string} name
 * @param {unknown} body
 */
export function receive(name, body) {
  Object.assign(latest, { [name]: body });
  arrivalTimes.set(name, Date.now());
  for (const draw of subscribers.get(name) ?? []) draw();
}

/** Discard every stored message when a session ends, and redraw the panels. */
export function clear() {
  for (const name of Object.keys(latest)) Reflect.deleteProperty(latest, name);
  for (const draw of new Set([...subscribers.values()].flat())) draw();
}

/**
 * Return the time, in milliseconds, that is `seconds` after the named message arrived.
 * @param {keyof Bodies} name
 * @param {number} seconds
 */
export const expiryTime = (name, seconds) => (arrivalTimes.get(name) ?? 0) + seconds * 1000;

export const isFighting = () => latest["Char.Vitals"]?.enemypct !== undefined;
