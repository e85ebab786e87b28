/**
 * A definition as it is being typed: how it is checked, saved, and merged with others' changes.
 * What is unsaved stays in the browser's storage, so that no lost link or reload can take it.
 */

import { load, save } from "../storage.js";
import { ask, clickOver, Refused } from "./requests.js";
import { state } from "./state.js";

/** @typedef {Record<string, any>} Fields */

/** @type {(value: unknown) => boolean} */
const isMapping = (value) => typeof value === "object" && !!value && !Array.isArray(value);
/** @type {(_: string, value: any) => unknown} */
const sorted = (_, value) =>
  isMapping(value) ? Object.fromEntries(Object.entries(value).sort(byKey)) : value;
/** @type {(one: [string, unknown], other: [string, unknown]) => number} */
const byKey = ([one], [other]) => (one < other ? -1 : 1);
/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one, sorted) === JSON.stringify(other, sorted);

/**
 * Return a value without its blank parts. An empty list or record stays if `kept` has it too.
 * @type {(value: any, kept?: any) => any}
 */
function pruned(value, kept) {
  if (typeof value !== "object" || !value) return value?.trim() ? value : undefined;
  const pairs = Object.entries(value)
    .map(([key, inner]) => [key, pruned(inner, kept?.[key])])
    .filter(([, inner]) => inner !== undefined);
  if (!pairs.length && !(kept && !Object.keys(kept).length)) return undefined;
  return Array.isArray(value) ? pairs.map(([, inner]) => inner) : Object.fromEntries(pairs);
}

/**
 * Return the smallest changes from one value to another, so that the file keeps its comments.
 * @type {(before: any, after: any, path?: string[]) => {type: string, path: string, value?: any}[]}
 */
function changes(before, after, path = []) {
  if (same(before, after)) return [];
  if (after === undefined) return [{ type: "Unset", path: path.join(".") }];
  const isList = Array.isArray(before) && before.length === after.length;
  const keys = isList || isMapping(before) ? Object.keys({ ...after, ...before }) : [];
  if (!keys.length || keys.some((key) => key.includes("."))) {
    return [{ type: "Set", path: path.join("."), value: after }];
  }
  return keys.flatMap((key) =>
    changes(before[key], after[key], [...path, isList ? String(Number(key) + 1) : key]),
  );
}

const storageKey = () => `workshop-unsaved-${state.builder.name}`;
/** @returns {Record<string, {stored: Fields, fields: Fields, yaml: string | null}>} */
export const unsaved = () => load(storageKey(), {}, "localStorage");

export class Draft {
  /** @type {Fields} What the file had when it was last read. */
  stored = {};
  /** @type {Fields} What the form has. */
  fields = {};
  /** @type {Fields} What was last written as YAML or read, where an empty list means something. */
  written = {};
  /** @type {string | null} YAML that is typed, and not yet read into the fields. */
  yaml = null;
  version = "";
  preview = "";
  /** @type {import("./requests.js").Fault[]} */
  faults = [];
  /** @type {{theirs: Fields, version: string, names: string[]} | null} */
  conflict = null;
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();

  /**
   * @param {{zone: string, kind: string, id: string}} place
   * @param {(isReshaped: boolean) => void} onChange
   */
  constructor({ zone, kind, id }, onChange) {
    this.place = { zone, kind, id };
    this.key = `${kind} ${zone}/${id}`;
    this.onChange = onChange;
    Object.assign(this, unsaved()[this.key]);
    this.written = this.stored;
  }

  /** @returns {Fields} */
  get wanted() {
    return pruned(this.fields, this.written) ?? {};
  }

  get isUnsaved() {
    return this.yaml !== null || !same(this.stored, this.wanted);
  }

  /** Put what is unsaved into the browser's storage. */
  keep() {
    const all = unsaved();
    all[this.key] = { stored: this.stored, fields: this.fields, yaml: this.yaml };
    if (!this.isUnsaved) delete all[this.key];
    save(storageKey(), all, "localStorage");
  }

  read = () => this.#inTurn(() => this.#read());
  check = () => this.#inTurn(() => this.#send(true));
  save = () => this.#inTurn(() => this.#send(false));

  /** @param {boolean} keepsMine whether the fields that both sides changed stay as typed */
  settleConflict(keepsMine) {
    if (!this.conflict) return;
    const { theirs, version, names } = this.conflict;
    this.#adopt(theirs, version, keepsMine ? [] : names);
    if (!keepsMine) this.yaml = null;
    this.onChange(true);
    return this.save();
  }

  revert() {
    [this.fields, this.yaml, this.faults] = [structuredClone(this.stored), null, []];
    this.onChange(true);
    return this.read();
  }

  /** @param {() => Promise<unknown>} step */
  #inTurn(step) {
    const run = async () => {
      await clickOver;
      try {
        await step();
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        this.faults = error.faults;
      } finally {
        this.keep();
        this.onChange(false);
      }
    };
    return (this.#latest = this.#latest.then(run, run));
  }

  async #read() {
    const { fields: theirs, version, preview } = await ask("read", this.place);
    const [mine, isChanged] = [this.wanted, !same(theirs, this.stored)];
    // A spawn goes by its number, so a changed one may be another spawn altogether. Unread YAML
    // may change any field.
    const isAllMine = this.yaml !== null || (this.place.kind === "spawn" && this.isUnsaved);
    const names = Object.keys({ ...this.stored, ...theirs }).filter(
      (name) =>
        !same(theirs[name], this.stored[name]) &&
        !same(theirs[name], mine[name]) &&
        (isAllMine || !same(mine[name], this.stored[name])),
    );
    const isReshaped =
      !this.version || this.conflict !== null || (isChanged && !same(theirs, mine));
    this.preview = preview;
    if (names.length) this.conflict = { theirs, version, names };
    else this.#adopt(theirs, version, []);
    if (isReshaped) this.onChange(true);
  }

  /**
   * Take the file's value for each field that has not been typed in, and for those named.
   * @param {Fields} theirs
   * @param {string} version
   * @param {string[]} names
   */
  #adopt(theirs, version, names) {
    const mine = this.wanted;
    for (const name of Object.keys({ ...this.stored, ...theirs })) {
      const isTaken = names.includes(name) || same(mine[name], this.stored[name]);
      if (isTaken && !same(theirs[name], mine[name])) {
        this.fields[name] = structuredClone(theirs[name]);
      }
    }
    Object.assign(this, { stored: theirs, written: theirs, version, conflict: null });
  }

  /** @param {boolean} isDryRun */
  async #send(isDryRun) {
    if (this.conflict || !this.version) return;
    if (this.yaml !== null) {
      const text = this.yaml;
      this.written = await ask("from_yaml", { ...this.place, text });
      this.fields = structuredClone(this.written);
      if (this.yaml === text) this.yaml = null;
    }
    const { zone, kind, id } = this.place;
    const [sent, target] = [this.wanted, { kind, id: kind === "zone" ? zone : `${zone}/${id}` }];
    const operations = changes(this.stored, sent).map((change) => ({ ...change, ...target }));
    try {
      const request = { ...this.place, version: this.version, operations, dry_run: isDryRun };
      if (operations.length) await ask("edit", request);
      this.faults = [];
    } catch (error) {
      if (!(error instanceof Refused && error.faults[0].problem === "conflict")) throw error;
      const version = this.version;
      await this.#read();
      if (version === this.version && !this.conflict) throw error;
      await this.#send(isDryRun);
      return;
    }
    if (isDryRun || !operations.length) return;
    this.stored = sent;
    await this.#read();
  }
}
