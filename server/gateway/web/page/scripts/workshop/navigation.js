/** The ways to get about: the list of zones, the zone's contents, the views, and the search. */

import { capitalised, find, findAll, findInput, setText } from "../dom.js";
import { createAndOpen, createZone, KINDS } from "./creating.js";
import { unsaved } from "./drafts.js";
import { button, html, optionsOf, redraw } from "./elements.js";
import { ask } from "./requests.js";
import { choose, listOf, loadZone, on, showView, state } from "./state.js";

/** The map and the search reach the rest of a long list. */
const MOST_LISTED = 200;
const MOST_UNFOLDED = 8;
const SEARCH_AFTER_MS = 250;

const [zones, search, found] = [findInput("#zones"), findInput("#search"), find("#found")];
/** @type {Record<string, boolean>} The long lists that the builder has opened or closed. */
const unfolded = {};

function drawContents() {
  const warned = new Set(
    state.contents.warnings.map(({ kind, id }) => `${kind} ${id.split("/")[1]}`),
  );
  const kept = unsaved();
  /** @type {(kind: string, id: string, name: string) => HTMLElement} */
  function opener(kind, id, name) {
    const isCurrent = kind === state.kind && id === state.id;
    const attributes = { "aria-current": isCurrent, "data-focus": `${kind} ${id}` };
    const element = button(name, () => choose(kind, id), attributes);
    if (!isCurrent && kept[`${kind} ${state.zone}/${id}`]) {
      element.append(html("small", { class: "fault" }, " unsaved"));
    } else if (warned.has(`${kind} ${id}`)) {
      element.append(html("small", { class: "warning", title: "It has a warning" }, " !"));
    }
    return element;
  }
  const sections = [...KINDS.slice(1), KINDS[0]].flatMap((kind) => {
    const adding = { class: "plain", "aria-label": `New ${kind}`, "data-focus": kind };
    const all = listOf(`${kind}s`);
    const isFolded = all.length > MOST_UNFOLDED && !(unfolded[kind] ?? kind === "creature");
    const fold = () => ((unfolded[kind] = isFolded), drawContents());
    const title = `${capitalised(kind)}s`;
    const folding = { class: "plain dim", "aria-expanded": String(!isFolded) };
    const listed = isFolded ? [] : all.slice(0, MOST_LISTED);
    return [
      html(
        "div",
        { class: "heading" },
        html("h2", {}, all.length > MOST_UNFOLDED ? button(title, fold, folding) : title),
        button("+ New", () => createAndOpen(kind), adding),
      ),
      ...listed.map(({ id, name }) => opener(kind, id, name)),
      listed.length === MOST_LISTED &&
        html("small", {}, `Search for ${all.length - MOST_LISTED} more.`),
    ];
  });
  redraw(find("#contents"), opener("zone", "", "Zone settings"), ...sections);
}

function drawZones() {
  const options = state.zones.map(({ id, name, draft, note }) => {
    const work = id.endsWith("~copy") ? " (working copy)" : draft ? " (draft)" : "";
    return [id, name + work + (note ? `, ${note.state}` : "")];
  });
  zones.replaceChildren(...optionsOf(options, state.zone));
  const isHidden = state.contents.draft || state.builder.role === "player";
  const note = isHidden
    ? "Players see none of this until it is published."
    : "Edits here are live.";
  setText(find("#zone-state"), note);
}

let hadChart = false;

function drawViews() {
  const hasChart = ["fight", "balance"].includes(state.view);
  if (hadChart && !hasChart) ask("stop_chart");
  hadChart = hasChart;
  for (const tab of findAll("[data-view]")) {
    const name = tab.dataset.view ?? "";
    tab.ariaPressed = String(name === state.view);
    tab.onclick = () => showView(name);
    find(`#${name}`).hidden = name !== state.view;
  }
}

async function showMatches() {
  const text = search.value.trim();
  /** @type {{kind: string, id: string, name: string}[]} */
  const matches = text ? await ask("search", { text }) : [];
  if (text !== search.value.trim()) return;
  const rows = matches.map(({ kind, id, name }) => {
    const row = button(name || id, async () => {
      [found.hidden, search.value] = [true, ""];
      await loadZone(id.split("/")[0]);
      choose(kind, id.split("/")[1]);
    });
    row.append(html("small", {}, ` ${kind} ${id}`));
    return row;
  });
  redraw(found, ...rows, !rows.length && "Nothing has those words.");
  found.hidden = !text;
}

let searchTimer = 0;
search.oninput = () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(showMatches, SEARCH_AFTER_MS);
};
search.onkeydown = ({ key }) => void (key === "Enter" && found.querySelector("button")?.click());
zones.onchange = () => loadZone(zones.value);
find("#new-zone").onclick = createZone;

on(["zone"], drawZones);
on(["selection"], drawContents);
on(["view"], drawViews);
