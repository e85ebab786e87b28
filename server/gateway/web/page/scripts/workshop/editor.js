/** The form of the selected definition. It checks as one types, and saves on leaving a field. */

import { toParagraph } from "../ansi.js";
import { find, setText } from "../dom.js";
import { place, remove, rename } from "./creating.js";
import { Draft } from "./drafts.js";
import { button, html, redraw, words } from "./elements.js";
import { control } from "./fields.js";
import { ask } from "./requests.js";
import { choose, nameOf, on, state } from "./state.js";

const CHECK_AFTER_MS = 400;
const editor = find("#editor");

/** @type {Draft | undefined} */
let draft;
/** @type {string | null} The text of the YAML box, while that is shown in place of the form. */
let yaml = null;
let checkTimer = 0;
/** A redraw takes the focus from the field being typed in, which must not save it half typed. */
let isRedrawing = false;

/** @returns {Promise<unknown> | undefined} settled once what has been typed is saved or refused */
export function saveForm() {
  clearTimeout(checkTimer);
  return draft?.save();
}

/**
 * Set a field of the open form, as if it had been typed.
 * @param {string} name
 * @param {string} value
 */
export async function setField(name, value) {
  if (!draft) return;
  await draft.read();
  [draft.fields[name], yaml] = [value, null];
  drawForm();
  return saveForm();
}

/** @type {import("./fields.js").Events} */
const events = {
  typed() {
    draft?.keep();
    clearTimeout(checkTimer);
    checkTimer = setTimeout(() => draft?.check(), CHECK_AFTER_MS);
    setText(find("#saved"), "Not saved yet");
  },
  changed() {
    draft?.keep();
    if (!isRedrawing && draft?.isUnsaved) saveForm();
  },
  reshaped(path) {
    drawForm();
    const first = editor.querySelector(
      `[data-path="${CSS.escape(path)}"] :is(input,select,textarea)`,
    );
    /** @type {HTMLElement | null} */ (first)?.focus();
  },
};

async function open() {
  if (draft?.key === `${state.kind} ${state.zone}/${state.id}`) return;
  if (draft?.isUnsaved) saveForm();
  const opened = new Draft(state, (isReshaped) => {
    if (opened !== draft) return;
    if (isReshaped && yaml !== null && opened.yaml === null) showYaml();
    else if (isReshaped) drawForm();
    else drawFindings();
  });
  [draft, yaml, editor.scrollTop] = [opened, opened.yaml, 0];
  drawForm();
  await opened.read();
  await opened.save();
}

async function showYaml() {
  yaml = draft?.yaml ?? (await ask("to_yaml", { ...draft?.place, fields: draft?.wanted }));
  drawForm();
}

async function showFields() {
  await saveForm();
  if (draft?.yaml === null) yaml = null;
  drawForm();
}

/** @param {Draft} shown */
function yamlBox(shown) {
  const attributes = {
    id: "yaml",
    "aria-label": "YAML",
    "data-focus": "yaml",
    spellcheck: "false",
  };
  const box = html("textarea", attributes, yaml);
  box.oninput = () => {
    shown.yaml = yaml = box.value;
    events.typed();
  };
  box.onblur = events.changed;
  return box;
}

function drawForm() {
  if (!draft) return;
  const shown = draft;
  const { zone, kind, id } = shown.place;
  const slot = { get: () => shown.fields, set() {}, path: "", label: "" };
  const isRead = shown.version || shown.conflict;
  const deleting = () => {
    const { version } = shown;
    return shown.revert().then(() => remove(shown.place, version));
  };
  isRedrawing = true;
  redraw(
    editor,
    html(
      "div",
      { class: "heading" },
      html("h2", {}, html("small", {}, kind), " ", id || zone),
      html("span", { id: "saved" }),
      yaml === null ? button("YAML", showYaml) : button("Form", showFields),
    ),
    html("div", { id: "findings", role: "alert" }),
    isRead && (yaml === null ? control(state.forms.kinds[kind], slot, events) : yamlBox(shown)),
    html("div", { id: "spawned" }),
    html("div", { id: "preview" }),
    html(
      "div",
      { class: "buttons" },
      !["zone", "spawn"].includes(kind) && button("Change id", () => rename(kind, id)),
      kind !== "zone" && button(`Delete ${kind}`, deleting),
    ),
  );
  isRedrawing = false;
  drawFindings();
}

/** Draw all that changes while one types, without touching the controls. */
function drawFindings() {
  if (!draft) return;
  const shown = draft;
  const { kind, id } = shown.place;
  const isStuck = shown.isUnsaved && (shown.faults.length > 0 || shown.conflict);
  setText(find("#saved"), isStuck ? "Not saved" : shown.isUnsaved ? "Not saved yet" : "Saved");
  find("#saved").className = isStuck ? "fault" : "dim";
  for (const old of editor.querySelectorAll(".fields :is(.fault, .warning)")) old.remove();
  for (const old of editor.querySelectorAll("[aria-invalid]")) old.ariaInvalid = null;
  /** @param {import("./state.js").Fault} fault */
  const isOwn = (fault) => fault.kind === kind && (fault.id.split("/")[1] ?? "") === id;
  const findings = [...shown.faults, ...state.contents.warnings.filter(isOwn)];
  const unplaced = findings.flatMap((fault) => {
    const isFault = shown.faults.includes(fault);
    const note = words(fault.message, { class: isFault ? "fault" : "warning" });
    const field = isOwn(fault) && fieldAt(fault.path);
    if (!field) return [note];
    field.append(note);
    if (isFault) note.role = "alert";
    if (isFault)
      field.querySelector("input, select, textarea")?.setAttribute("aria-invalid", "true");
    return [];
  });
  const revert = () => {
    yaml = null;
    return shown.revert();
  };
  redraw(find("#findings"), ...unplaced, shown.conflict && conflictNote(shown));
  const dropping = button("Drop my changes", revert, { class: "plain" });
  if (isStuck) editor.querySelector("p.fault")?.append(dropping);
  drawSpawns(kind, id);
  const lines = shown.preview.trim().split(/\r?\n/).map(toParagraph);
  redraw(find("#preview"), ...(shown.preview ? [html("h3", {}, "Players read"), ...lines] : []));
}

/**
 * Return the field with this path, or else the nearest that holds it.
 * @type {(path: string) => Element | null}
 */
function fieldAt(path) {
  const field = path && editor.querySelector(`[data-path="${CSS.escape(path)}"]`);
  return field || (path ? fieldAt(path.split(".").slice(0, -1).join(".")) : null);
}

/** @param {Draft} shown */
function conflictNote(shown) {
  const { theirs = {}, names = [] } = shown.conflict ?? {};
  return html(
    "div",
    { class: "conflict" },
    html("p", {}, "Someone else has changed this meanwhile. They have:"),
    ...names.map((name) => html("p", {}, `${name}: ${JSON.stringify(theirs[name]) ?? "nothing"}`)),
    button("Keep mine", () => shown.settleConflict(true)),
    " ",
    button("Take theirs", () => shown.settleConflict(false)),
  );
}

/** @type {(kind: string, id: string) => void} */
function drawSpawns(kind, id) {
  if (!["room", "creature", "item"].includes(kind)) return;
  const spawns = state.contents.spawns.filter((spawn) => Reflect.get(spawn, kind) === id);
  const rows = spawns.map((spawn) => {
    const [what, thing] = spawn.creature
      ? ["creature", spawn.creature]
      : ["item", spawn.item ?? ""];
    const [other, otherId] = kind === "room" ? [what, thing] : ["room", spawn.room];
    const opening = otherId.includes("/") ? () => {} : () => choose(other, otherId);
    return html(
      "p",
      {},
      button(nameOf(other, otherId), opening, { class: "plain" }),
      button(`spawn \u00d7${spawn.count}`, () => choose("spawn", spawn.id), { class: "plain dim" }),
    );
  });
  const placing = kind === "room" ? "Put something here" : "Put it in a room";
  redraw(
    find("#spawned"),
    html("h3", {}, kind === "room" ? "Here" : "Found in"),
    ...rows,
    button(placing, () => place(kind, id)),
  );
}

on(["zone"], async () => {
  if (draft?.key !== `${state.kind} ${state.zone}/${state.id}`) return;
  await draft.read();
  // The pickers' choices may have changed, but a redraw would close one that is open.
  if (!editor.contains(document.activeElement) && !editor.matches(":active")) {
    drawForm();
    await saveForm();
  }
});
on(["selection"], open);
