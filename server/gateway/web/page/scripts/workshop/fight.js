/** The selected creature's fight: its charts, a sample to read, tuning, and the way to fight it. */

import { find } from "../dom.js";
import { chart, figures, legend, percent, reportBlock } from "./charts.js";
import { place } from "./creating.js";
import { saveForm, setField } from "./editor.js";
import { button, html, redraw, select, table, words } from "./elements.js";
import { playtest } from "./playtest.js";
import { ask, Refused } from "./requests.js";
import { choose, listOf, on, state, summaryOf } from "./state.js";

/** @typedef {import("./charts.js").Row} Row */

/** @type {Record<string, string>} */
const PLAYS = {
  fixed: "only swings",
  tactics: "has standing orders",
  reflex: "answers wind-ups",
  attentive: "weighs every turn",
};

const ROUGH_FIGHTS = 20;

const view = find("#fight");
/** The creature that is shown. It stays while one of its moves is edited. */
let creature = "";
let [play, goal, isSearched] = ["", "60", false];
/** What the figures were asked for, so that they are not asked for twice. */
let measured = /** @type {unknown[]} */ ([]);

const request = () => ({ zone: state.zone, kind: "creature", id: creature, play });

async function show() {
  if (state.view !== "fight") return void (measured = []);
  const foes = listOf("creatures").filter(({ peaceful }) => !peaceful);
  const wanted = [state.kind === "creature" && state.id, creature, foes[0]?.id];
  const foe = wanted.map((id) => foes.find((one) => one.id === id)).find(Boolean);
  if (!foe) return redraw(view, words("This zone has no creature to fight yet."));
  const key = [state.zone, foe.id, foe.boss, foe.name, foe.level];
  if (key.some((one, index) => one !== measured[index])) {
    [creature, play] = [foe.id, foe.boss ? "attentive" : "fixed"];
    drawFrame(foe);
  } else if (measured.at(-1) === state.contents.revision) return;
  measured = [...key, state.contents.revision];
  await measure();
}

/** @param {import("./state.js").Summary} foe */
function drawFrame(foe) {
  const plays = Object.entries(PLAYS).map(([id, meaning]) => [id, `${meaning} (${id})`]);
  const menu = select(plays, play, { "aria-label": "Play" });
  menu.onchange = () => ((play = menu.value), measure());
  const who = foe.boss
    ? `a level ${foe.level} character, built and stocked for it,`
    : `an ordinary level ${foe.level} character`;
  const tuning = button(`Tune to ${goal}%`, tune, { class: "main" });
  const rate = html("input", {
    type: "number",
    min: 1,
    max: 99,
    value: goal,
    "aria-label": "Win rate",
  });
  rate.oninput = () => (tuning.textContent = `Tune to ${(goal = rate.value)}%`);
  const searching = html("input", { type: "checkbox", checked: isSearched });
  searching.onchange = () => (isSearched = searching.checked);
  redraw(
    view,
    html(
      "div",
      { class: "heading" },
      html("h2", {}, foe.name),
      html("div", { "data-chart": "headline" }),
      button("Fight it", fightIt, { class: "main" }),
    ),
    html("p", {}, `Against ${who} who `, menu),
    html(
      "div",
      { class: "buttons" },
      rate,
      tuning,
      html("label", { class: "dim" }, searching, " search for the best play too (minutes)"),
    ),
    html("div", { id: "tuning", role: "status" }),
    html(
      "div",
      { id: "figures" },
      ...["aggression", "play", "calling", "aim", "sample"].map((name) =>
        html("div", { "data-chart": name }),
      ),
    ),
  );
}

let latestMeasure = 0;

async function measure() {
  const mine = ++latestMeasure;
  const parts = [...view.querySelectorAll("[data-chart]")];
  for (const part of parts) part.classList.add("stale");
  try {
    await ask("fight", request(), ({ chart: name, rows }) => {
      const part = parts.find((one) => one.matches(`[data-chart=${name}]`));
      if (mine !== latestMeasure || !part) return;
      part.classList.remove("stale");
      const wasOpen = part.querySelector("details")?.open ?? false;
      redraw(part, ...DRAW[name](rows));
      part.querySelector("details")?.toggleAttribute("open", wasOpen);
    });
  } catch (error) {
    if (mine !== latestMeasure) return;
    measured[measured.length - 1] = "";
    if (!(error instanceof Refused)) throw error;
    redraw(find("#tuning"), words(error.message, { class: "fault" }));
  }
}

/** @type {(title: string, content: Node) => HTMLElement} */
const folded = (title, content) =>
  html("details", {}, html("summary", { "data-focus": title }, title), content);

/** @type {Record<string, (rows: any[]) => Element[]>} */
const DRAW = {
  aggression(/** @type {Row[]} */ rows) {
    const series = /** @type {const} */ (["lost", "wins"]).map((look) => ({
      ...{ look, isJoined: true },
      points: rows.map((row) => ({ x: Number(row.label), share: row[look] })),
    }));
    const ticks = rows.map(({ label }) => Number(label));
    const title = "Wins and health lost, by aggression";
    return [
      legend({
        wins: "Wins",
        lost: "Health lost",
        dim: `${rows[0].fights < ROUGH_FIGHTS ? "Rough so far: " : ""}${rows[0].fights} fights at each`,
      }),
      chart(title, "The player's aggression, held for the whole fight", ticks, series),
      html(
        "small",
        {},
        play === "attentive" &&
          "Left free, as in the figure at the top, an attentive player changes it each turn.",
      ),
      folded("As a table", figures(title, "Aggression", rows)),
    ];
  },
  headline: ([{ wins }]) => [
    html("b", { class: "wins" }, `Players win ${percent(wins[0])}`),
    html("small", {}, ` \u00b1${Math.round(100 * wins[1])}`),
  ],
  play: (rows) => [
    figures("By play", "Player", rows, ({ label }) => PLAYS[label]),
    html("small", {}, "A search finds better orders and answers than these."),
  ],
  calling: (rows) => [figures("By calling", "Calling", rows)],
  aim: (rows) => [figures("By aim", "Aim", rows)],
  sample(lines) {
    const rows = lines.map(({ seconds, text, health }) => [
      `${seconds} s`,
      text,
      ...health.map(String),
    ]);
    return [
      folded("Read a sample fight", table("", ["Time", "The player reads", "You", "It"], rows)),
    ];
  },
};

async function tune() {
  await saveForm();
  const [box, tuned] = [find("#tuning"), creature];
  const stop = button("Stop", () => ask("stop"));
  redraw(box, "Fighting it at one health after another\u2026 ", stop);
  try {
    const found = await ask("tune", { ...request(), text: `${goal}%`, is_searched: isSearched });
    if (!found) return redraw(box);
    const [[, field, value] = []] = found.edits;
    const apply = () => {
      choose("creature", tuned);
      redraw(box);
      return setField(field, value);
    };
    const applying = field && button(`Set ${field} to ${value}`, apply, { class: "main" });
    redraw(
      box,
      reportBlock(found.blocks[0]),
      play === "attentive" &&
        words("That is near-perfect play. For a gentler fight, choose another player above.", {
          class: "lines dim",
        }),
      applying,
      " ",
      button("Dismiss", () => redraw(box)),
    );
  } catch (error) {
    redraw(box, words(/** @type {Error} */ (error).message, { class: "fault" }));
  }
}

async function fightIt() {
  const spawn = state.contents.spawns.find((one) => one.creature === creature);
  if (spawn) await playtest(spawn.room, summaryOf("creature", creature));
  else await place("creature", creature);
}

on(["zone", "selection", "view"], show);
