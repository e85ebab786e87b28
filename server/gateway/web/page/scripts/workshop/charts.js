/** Draws measured shares as SVG charts, and as the tables that say the same. */

import { html, svg, table } from "./elements.js";

/**
 * @typedef {{label: string, fights: number, seconds: number, wins: number[], lost: number[]}} Row
 *   `wins` and `lost` are each a share and its margin.
 * @typedef {{x: number, share: number[], label?: string, onclick?: () => void}} Point
 * @typedef {{look: string, points: Point[], isJoined?: boolean}} Series
 */

const [WIDTH, LEFT, RIGHT, TOP, BOTTOM] = [640, 46, 24, 12, 40];

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * @param {string} title
 * @param {string} across what the horizontal axis measures
 * @param {number[]} ticks its marks, from least to greatest
 * @param {Series[]} series
 */
export function chart(title, across, ticks, series, height = 220) {
  const [least, span] = [ticks[0], Math.max(...ticks) - ticks[0] || 1];
  /** @param {number} value */
  const x = (value) => LEFT + 14 + ((value - least) / span) * (WIDTH - LEFT - RIGHT - 28);
  /** @param {number} share */
  const y = (share) => TOP + (1 - Math.max(0, Math.min(1, share))) * (height - TOP - BOTTOM);
  /** @type {number[][]} */
  const labelled = [];
  /** @param {Point} point */
  function mark({ x: value, share: [share, margin], label, onclick }) {
    const [at, top, bottom] = [x(value), y(share + margin), y(share - margin)];
    let line = y(share) + 4;
    /** @param {number[]} other */
    const collides = (other) => Math.abs(other[0] - at) < 95 && Math.abs(other[1] - line) < 12;
    while (label && labelled.some(collides)) line += share < 0.3 ? -12 : 12;
    labelled.push([at, line]);
    return svg(
      "g",
      { onclick },
      svg("path", { class: "margin", d: `M${at - 4} ${top}h8m-4 0V${bottom}m-4 0h8` }),
      svg("circle", { cx: at, cy: y(share), r: 4 }),
      label && svg("text", { class: "label", x: at + 8, y: line }, label),
    );
  }
  return svg(
    "svg",
    { class: "chart", viewBox: [0, 0, WIDTH, height], role: "img", "aria-label": title },
    ...[0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
      svg("path", { class: "grid", d: `M${LEFT} ${y(share)}H${WIDTH - RIGHT}` }),
      svg("text", { x: LEFT - 22, y: y(share) + 4 }, percent(share)),
    ]),
    ...ticks.map((tick) => svg("text", { x: x(tick), y: height - 22 }, String(tick))),
    svg("text", { x: WIDTH / 2, y: height - 4 }, across),
    ...series.map(({ look, points, isJoined }) =>
      svg(
        "g",
        { class: look },
        isJoined && svg("polyline", { points: points.map((one) => [x(one.x), y(one.share[0])]) }),
        ...points.map(mark),
      ),
    ),
  );
}

/** @param {Record<string, string>} names by the look of each series */
export const legend = (names) =>
  html(
    "p",
    { class: "legend" },
    ...Object.entries(names).map(([look, name]) => html("span", { class: look }, name)),
  );

/** @param {number[]} measured */
function shareCell([share, margin]) {
  const cell = html("span", { class: "share" }, percent(share));
  cell.append(html("small", {}, ` \u00b1${Math.round(100 * margin)}`));
  cell.style.setProperty("--share", String(share));
  return cell;
}

/**
 * @param {string} caption
 * @param {string} heading
 * @param {Row[]} rows
 * @param {(row: Row) => import("./elements.js").Child} labelOf
 */
export const figures = (caption, heading, rows, labelOf = ({ label }) => label) =>
  table(
    caption,
    [heading, "Wins", "Health lost", "Takes", "Fights"],
    rows.map((row) => [
      ...[labelOf(row), shareCell(row.wins), percent(row.lost[0])],
      ...[`${Math.round(row.seconds)} s`, String(row.fights)],
    ]),
  );

/**
 * Draw one part of the simulator's report: text, a table, or labelled lines.
 * @param {string | {headings?: string[], rows: unknown[][], title?: string}} block
 */
export function reportBlock(block) {
  if (typeof block === "string") return html("p", { class: "lines" }, block);
  const rows = block.rows.map((row) => row.map((cell) => (typeof cell === "string" ? cell : "")));
  return table(block.title ?? "", block.headings ?? [], rows);
}
