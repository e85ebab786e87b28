/** The zone's creatures in one chart, by their level and how hard they are. */

import { find } from "../dom.js";
import { chart, figures, legend } from "./charts.js";
import { button, html, redraw, words } from "./elements.js";
import { ask } from "./requests.js";
import { choose, nameOf, on, state, summaryOf } from "./state.js";

/** @typedef {import("./charts.js").Row} Row */

const view = find("#balance");
const TITLE = "Health that each fight costs, by level";

/** @param {Row[]} rows */
function draw(rows) {
  const points = rows.map(({ label, lost }) => {
    const { level = 1, boss = false } = summaryOf("creature", label) ?? {};
    return { x: level, boss, share: lost, label, onclick: () => choose("creature", label) };
  });
  const levels = points.map(({ x }) => x);
  const [lowest, highest] = [Math.min(...levels), Math.max(...levels)];
  const step = Math.ceil((highest - lowest + 1) / 12);
  const length = Math.ceil((highest - lowest) / step) + 2;
  const ticks = Array.from({ length }, (_, index) => lowest + index * step);
  const series = [
    { look: "wins", points: points.filter(({ boss }) => !boss) },
    { look: "lost", points: points.filter(({ boss }) => boss) },
  ];
  /** @param {Row} row */
  const opener = ({ label }) => {
    const name = `${nameOf("creature", label)} (${summaryOf("creature", label)?.level})`;
    return button(name, () => choose("creature", label), { class: "plain" });
  };
  redraw(
    view,
    html("h2", {}, TITLE),
    legend({ wins: "Ordinary, with plain swings", lost: "Boss, with attentive play" }),
    chart(TITLE, "Level of the creature and of the player", ticks, series, 320),
    figures("", "Creature (level)", rows, opener),
  );
}

/** @type {unknown} The revision that the chart was asked for. */
let measured;

on(["view"], async () => {
  if (state.view !== "balance") return void (measured = null);
  if (measured === state.contents.revision) return;
  const mine = (measured = state.contents.revision);
  const hasFoes = state.contents.creatures.some(({ peaceful }) => !peaceful);
  redraw(view, words(hasFoes ? "Fighting each creature\u2026" : "There is nothing to fight yet."));
  await ask("balance", { zone: state.zone }, ({ rows }) => mine === measured && draw(rows));
});
