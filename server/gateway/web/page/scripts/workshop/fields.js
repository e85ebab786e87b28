/** Draws the controls of a form from the game's description of it. */

import { capitalised } from "../dom.js";
import { create, KINDS } from "./creating.js";
import { button, html, select, words } from "./elements.js";
import { listOf, state, summaryOf } from "./state.js";

/**
 * @typedef {import("./state.js").Form} Form
 * @typedef {{get: () => any, set: (value: any) => void, path: string, label: string}} Slot
 * @typedef {{typed: () => void, changed: () => void, reshaped: (focus: string) => void}} Events
 */

/** @type {Record<string, string[]>} The fields that a form shows even while they are blank. */
const USUAL = {
  ZoneHeading: ["name", "description", "levels"],
  RoomDef: ["description"],
  CreatureDef: ["description", "build", "behavior", "moves", "health", "loot"],
  ItemDef: ["description", "value"],
  Move: ["windup", "warning", "damage", "cooldown"],
  Quest: ["giver", "offer", "goals", "thanks", "reward"],
  Reward: ["coins", "experience"],
  Spawn: ["count", "respawn"],
};
// No id begins with a slash.
const [NEW, OTHER] = ["/new", "/other"];

/** @type {(form: Form) => unknown} */
const blank = ({ type }) => (type === "list" ? [] : ["record", "mapping"].includes(type) ? {} : "");

/** @type {(outer: Slot, form: Form, key: string | number, label: string) => Slot} */
function slotIn(outer, form, key, label) {
  const step = typeof key === "number" ? key + 1 : key;
  return {
    get: () => outer.get()?.[key],
    set: (value) => outer.set(Object.assign(outer.get() ?? blank(form), { [key]: value })),
    path: outer.path ? `${outer.path}.${step}` : String(step),
    label,
  };
}

/**
 * Return the ids that a reference may name, each with its label.
 * @param {string} section
 */
export function optionsIn(section) {
  const prefix = section === "items" ? "base/" : "";
  return [
    ...listOf(section).map(({ id, name }) => [id, name === id ? id : `${name} (${id})`]),
    ...(state.forms.base[section] ?? []).map((id) => [prefix + id]),
  ];
}

/** @type {(form: Form, slot: Slot, events: Events) => HTMLElement} */
export function control(form, slot, events) {
  if (form.type === "record") return record(form, slot, events);
  if (form.type === "list") return list(form, slot, events);
  if (form.type === "mapping") return mapping(form, slot, events);
  const options = form.names ? optionsIn(form.names) : form.choices?.map((word) => [word]);
  return options?.length || kindOf(form)
    ? picker(form, slot, events, options ?? [])
    : textBox(form, slot, events);
}

/** @type {(form: Form) => string | undefined} */
const kindOf = ({ names }) => KINDS.find((kind) => `${kind}s` === names);
/** @type {(slot: Slot) => Record<string, string>} */
const named = ({ label, path }) => ({
  "aria-label": label,
  "data-focus": path,
  id: `field-${path}`,
});

/** @type {(form: Form, slot: Slot, events: Events) => HTMLElement} */
function textBox(form, slot, events) {
  const takes = /^(text|prose|id|word|phrase)$/.test(form.takes ?? "") ? "" : form.takes;
  const derived = summaryOf(state.kind, state.id)?.derived?.[slot.path];
  const placeholder = derived ?? ((form.default !== "required" && form.default) || takes);
  const isProse = form.type === "prose";
  const box = html(isProse ? "textarea" : "input", { ...named(slot), placeholder });
  box.value = slot.get() ?? "";
  box.autocomplete = "off";
  box.oninput = () => {
    slot.set(box.value);
    events.typed();
  };
  box.onblur = box.onchange = events.changed;
  return box;
}

/** @type {(form: Form, slot: Slot, events: Events, options: string[][]) => HTMLElement} */
function picker(form, slot, events, options) {
  const [value, kind] = [slot.get() ?? "", kindOf(form)];
  const unset = form.default && form.default !== "required" ? `(${form.default})` : "\u2014";
  const all = [["", unset], ...options];
  if (!all.some(([option]) => option === value)) all.push([value]);
  if (kind) all.push([NEW, `New ${kind}\u2026`], [OTHER, "From another zone\u2026"]);
  const menu = select(all, value, named(slot));
  menu.onchange = async () => {
    if (menu.value === OTHER) {
      const box = textBox({ ...form, takes: "zone/id" }, slot, events);
      menu.replaceWith(box);
      return box.focus();
    }
    const isNew = kind && menu.value === NEW;
    slot.set(isNew ? ((await create(kind)) ?? slot.get()) : menu.value);
    if (isNew) events.reshaped(slot.path);
    events.changed();
  };
  return menu;
}

/** @type {(form: Form, slot: Slot, events: Events) => HTMLElement} */
function record(form, slot, events) {
  const fields = state.forms.records[form.record];
  const usual = USUAL[form.record.split(".").at(-1) ?? ""] ?? [];
  /** @type {(field: Form) => boolean} */
  const isShown = (field) =>
    field.default === "required" ||
    usual.includes(field.name) ||
    slot.get()?.[field.name] !== undefined;
  /** @type {(field: Form) => Slot} */
  const slotOf = ({ name }) =>
    slotIn(slot, form, name, `${slot.label} ${name.replaceAll("_", " ")}`.trim());
  const rows = fields.filter(isShown).map((field) => {
    const inner = slotOf(field);
    const title = capitalised(field.name.replaceAll("_", " "));
    const isSingle = ["value", "prose"].includes(field.type);
    return html(
      "div",
      { class: `field ${field.type}`, "data-path": inner.path },
      html(isSingle ? "label" : "span", { for: isSingle && `field-${inner.path}` }, title),
      control(field, inner, events),
      field.meaning && words(field.meaning.split("\n\n")[0], { class: "meaning" }),
    );
  });
  const others = fields.filter((field) => !isShown(field));
  const options = others.map(({ name, meaning }) => [name, `${name}: ${firstWords(meaning)}`]);
  const menu = select([["", "Add a field\u2026"], ...options], "", {
    class: "adding",
    "aria-label": `Add a field to ${slot.label || "the form"}`,
  });
  menu.onchange = () => {
    const field = others[menu.selectedIndex - 1];
    slotOf(field).set(field.type === "list" ? [blank(field.entry)] : blank(field));
    events.reshaped(slotOf(field).path);
  };
  const isBrief = slot.path && rows.length === 1 && rows[0].matches(".value");
  if (isBrief) menu.options[0].text = "More\u2026";
  return html(
    "div",
    { class: isBrief ? "fields brief" : "fields" },
    ...rows,
    others.length > 0 && menu,
  );
}

/** @param {string} meaning */
const firstWords = (meaning) =>
  meaning
    .replaceAll("`", "")
    .split(/[.;:\n]/)[0]
    .slice(0, 70);

/**
 * Draw one entry of a list or a mapping, with the button that removes it.
 * @type {(form: Form, inner: Slot, events: Events, remove: () => void, title?: string) => HTMLElement}
 */
function entry(form, inner, events, remove, title) {
  const removing = () => {
    remove();
    events.reshaped("");
    events.changed();
  };
  return html(
    "div",
    { class: "entry", "data-path": inner.path },
    title && html("b", {}, title),
    control(form.entry, inner, events),
    button("\u00d7", removing, { class: "plain", "aria-label": `Remove ${inner.label}` }),
  );
}

/** @type {(form: Form, slot: Slot, events: Events) => HTMLElement} */
function list(form, slot, events) {
  const values = /** @type {unknown[]} */ (slot.get() ?? []);
  /** @param {number} index */
  const slotAt = (index) => slotIn(slot, form, index, `${slot.label} ${index + 1}`);
  const add = () => {
    const added = slotAt(slot.get()?.length ?? 0);
    added.set(blank(form.entry));
    events.reshaped(added.path);
  };
  return html(
    "div",
    { class: "entries" },
    ...values.map((_, at) => entry(form, slotAt(at), events, () => slot.get().splice(at, 1))),
    button("+ Add", add, { class: "plain", "aria-label": `Add to ${slot.label}` }),
  );
}

/** @type {(form: Form, slot: Slot, events: Events) => HTMLElement} */
function mapping(form, slot, events) {
  /** @param {string} key */
  const slotAt = (key) => slotIn(slot, form, key, `${slot.label} ${key}`);
  let key = "";
  /** @type {Slot} */
  const newKey = {
    get: () => key,
    set: (value) => (key = value.trim().toLowerCase()),
    path: `${slot.path}+`,
    label: `Add to ${slot.label}`,
  };
  const add = () => {
    const added = key && slotAt(key);
    key = "";
    if (!added) return;
    added.set(added.get() ?? blank(form.entry));
    events.reshaped(added.path);
  };
  const keyForm = { ...form.key, default: "add one" };
  return html(
    "div",
    { class: "entries" },
    ...Object.keys(slot.get() ?? {}).map((name) =>
      entry(form, slotAt(name), events, () => delete slot.get()[name], name),
    ),
    control(keyForm, newKey, { ...events, typed() {}, changed: add }),
  );
}
