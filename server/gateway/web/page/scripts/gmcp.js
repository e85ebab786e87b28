/** Stores the latest body of each GMCP message, and calls subscribers. */

/**
 * @typedef {{hp: number, maxhp: number, mp: number, maxmp: number, nl: number,
 *   enemypct?: number}} Vitals
 * @typedef {{level: number, race: string, gold: number, aggression: number, aim: string}} Status
 * @typedef {{num: number, name: string, area: string, exits: Record<string, number>,
 *   doors?: Record<string, string>, waypoint?: boolean}} Room
 * @typedef {Record<string, number>} Cost
 * @typedef {{id: string, name: string, seconds: number, harmful: boolean}} Effect
 * @typedef {{id: string, command: string, description: string, needs: "" | "part" | "ally",
 *   cooldown: number, seconds: number, cost: Cost, works_unpaid: boolean}} Move
 * @typedef {{id: number, name: string, keyword: string, level: number, health: number,
 *   attacking: string, current: boolean, parts: string[], effects: string[], bearing?: string,
 *   breakable?: {part: string, percent: number, loss: string}[],
 *   clock?: {next: string, seconds: number}}} Foe
 * @typedef {{name: string, level: number, health: number, here: boolean,
 *   attackers: string[]}} Member
 * @typedef {{cost: Cost, weak: boolean, chance: number | null, damage: number}} Price
 * @typedef {{id: number, you: boolean, ready: boolean, target: string, move: string,
 *   warning: string, advice: string, seconds: number, answers: string[], chosen?: string,
 *   for_ally?: boolean, interruptions?: number, prices?: Price[], unanswered?: number}} Windup
 * @typedef {{id: number, name: string, kind: string, count: number, commands: string[],
 *   sells?: string[]}} Thing
 * @typedef {Thing & {slot: string, figures: string, contents?: Item[]}} Item
 * @typedef {{label: string, command: string, description: string, note: string,
 *   complete: boolean, available: boolean, more: Choice[]}} Choice
 * @typedef {{num: number, name: string, x: number, y: number, exits: string[],
 *   safe: boolean, doors: Record<string, string>}} MapRoom
 * @typedef {{name: string, goals: {text: string, done: boolean}[], room?: number,
 *   place?: string}} Task
 * @typedef {{hit: number, dealt: number}} Blow
 * @typedef {Blow & {aggression: number, hurt: number, taken: number,
 *   spell_hit?: number, spell_dealt?: number}} Setting
 * @typedef {{foe?: string, spell?: string, aggressions: Setting[],
 *   aims: (Blow & {aim: string})[], chosen?: number, swinging?: number, defending?: number,
 *   aiming?: string}} Odds
 * @typedef {{name: string, costs: Cost, cost_text: string, helpful: boolean}} Spell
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
 *   "Panel.Words": {commands: string[], menu: string[], spells: Spell[], passwords: Record<string, number>,
 *     terms?: Record<string, string>, names?: Record<string, string>},
 *   "Panel.Choices": {choices: string[], back: boolean},
 *   "Panel.Offer": {title: string, room: number, stays: boolean, choices: Choice[]},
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
 * @param {(keyof Bodies | "fighting")[]} names `fighting` stands for the start or end of a fight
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
  const wasFighting = isFighting();
  Object.assign(latest, { [name]: body });
  arrivalTimes.set(name, Date.now());
  for (const draw of subscribers.get(name) ?? []) draw();
  if (isFighting() !== wasFighting) for (const draw of subscribers.get("fighting") ?? []) draw();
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
