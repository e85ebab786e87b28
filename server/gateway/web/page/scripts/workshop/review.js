/** What publishing the zone's working copy or draft would do, and the buttons that decide it. */

import { find } from "../dom.js";
import { reportBlock } from "./charts.js";
import { askBuilder } from "./dialog.js";
import { button, html, notify, redraw, table, words } from "./elements.js";
import { ask } from "./requests.js";
import { loadZone, on, state } from "./state.js";

/**
 * @typedef {{kind: string, id: string, path: string}} Place
 * @typedef {Place & {before: string | null, after: string | null}} Change
 * @typedef {import("./state.js").Fault} Fault
 * @typedef {object} Review
 * @property {string} zone
 * @property {string} revision
 * @property {boolean} is_draft
 * @property {Change[]} changes
 * @property {Change[]} conflicts
 * @property {Change[]} changed_meanwhile
 * @property {Fault[]} errors
 * @property {Fault[]} warnings
 * @property {{title: string, id: string, before: number, after: number}[]} rewards
 * @property {(Place & {named_kind: string, named_id: string})[]} references
 * @property {string[]} creatures
 */

const view = find("#review");
/** The zone and revision that are on the screen. */
let shown = "";

/** @param {Place} place */
const where = ({ kind, id, path }) => `${kind} ${id} ${path}`;
/** @type {(title: string, headings: string[], rows: import("./elements.js").Child[][]) => Node | false} */
const part = (title, headings, rows) => rows.length > 0 && table(title, headings, rows);
/** @param {Change} change */
const changeRow = (change) => [
  where(change),
  change.before !== null && html("del", {}, change.before),
  change.after !== null && html("ins", {}, change.after),
];

async function show() {
  if (state.view !== "review") return void (shown = "");
  const { zone } = state;
  /** @type {{status: string, work: string | null, review: Review | null, is_waiting: boolean}} */
  const { status, work, review, is_waiting } = await ask("review", { zone });
  if (shown === `${zone} ${status} ${review?.revision}`) return;
  // Work that changes under its reader's eyes must not be published unread.
  const hasChanged = shown.startsWith(`${zone} `) && !shown.endsWith(` ${review?.revision}`);
  shown = `${zone} ${status} ${review?.revision}`;
  if (!review) return redraw(view, html("h2", {}, "Nothing to review"), words(status));
  const opening = work !== zone && state.zones.some(({ id }) => id === work);
  redraw(
    view,
    html("h2", {}, `Review of ${review.zone}`),
    words(status),
    hasChanged && words("The work has changed since you began to read it.", { class: "warning" }),
    html(
      "div",
      { class: "buttons" },
      ...decisions(review, is_waiting),
      opening && button("Open the working copy", () => loadZone(work ?? "")),
    ),
    ...review.errors.map(({ message }) => words(message, { class: "fault" })),
    ...review.warnings.map(({ message }) => words(message, { class: "warning" })),
    review.is_draft &&
      !review.references.some(({ named_kind }) => named_kind === "room") &&
      words("No exit joins it to the world yet. On the map, Link a room to one of another zone."),
    part("Conflicts", ["Where", "The zone has", "The copy has"], review.conflicts.map(changeRow)),
    part("Changes", ["Where", "Before", "After"], review.changes.map(changeRow)) ||
      words("Publishing would change nothing."),
    part(
      "Changed meanwhile, and kept",
      ["Where", "Before", "After"],
      review.changed_meanwhile.map(changeRow),
    ),
    part(
      "What it pays",
      ["For", "What", "Before", "After"],
      review.rewards.map(({ title, id, before, after }) => [title, id, `${before}`, `${after}`]),
    ),
    part(
      "Where it reaches",
      ["Where", "Names"],
      review.references.map((one) => [where(one), `${one.named_kind} ${one.named_id}`]),
    ),
    review.creatures.length > 0 && judging(review),
  );
}

/**
 * @param {Review} review
 * @param {boolean} isWaiting whether this very revision has been submitted already
 */
function decisions({ zone, revision, is_draft, errors, conflicts }, isWaiting) {
  /** @type {(name: string, done: string, fields?: object) => Promise<void>} */
  async function decide(name, done, fields) {
    await ask(name, { zone, ...fields });
    shown = "";
    await loadZone(name === "submit" || name === "reject" ? "" : zone);
    notify(done);
  }
  const publishing = () => decide("publish", `${zone} is published.`, { version: revision });
  const publish = () =>
    askBuilder(`Put ${zone} into play, as reviewed?`, {}, publishing, "Publish");
  /** @param {object} reason */
  const rejecting = (reason) => decide("reject", "It is sent back, with your reason.", reason);
  const reject = () =>
    askBuilder("Send it back", { text: { label: "Reason" } }, rejecting, "Reject");
  const submit = () => decide("submit", "The admins have been asked to review it.");
  const discard = () => decide("discard", "The working copy is discarded. Undo brings it back.");
  const isAdmin = state.builder.role === "admin";
  const disabled = errors.length + conflicts.length > 0;
  return [
    isAdmin && button("Publish", publish, { class: "main", disabled }),
    isAdmin
      ? button("Reject", reject)
      : button("Submit for review", submit, { class: "main", disabled: isWaiting }),
    !is_draft && button("Discard the copy", discard),
  ];
}

/** @param {Review} review */
function judging({ zone, creatures }) {
  const box = html("div", { role: "status" });
  const start = button(`Judge the balance of ${creatures.join(", ")}`, async () => {
    redraw(
      box,
      "Judging. A boss takes a minute or more\u2026 ",
      button("Stop", () => ask("stop")),
    );
    const found = await ask("judge", { zone }).finally(() => redraw(box, start));
    if (found) redraw(box, html("h3", {}, "Balance"), ...found.blocks.map(reportBlock));
  });
  box.append(start);
  return box;
}

on(["view"], show);
