/** Draws the player's target with its parts and clock, and the Foes and Group panels. */

import { formatSeconds, startCountdown } from "./countdown.js";
import {
  withoutArticle,
  capitalised,
  setTexts,
  find,
  renderList,
  setBarFraction,
  setText,
} from "./dom.js";
import { LOW } from "./gauges.js";
import { expiryTime, latest, subscribe } from "./gmcp.js";
import { commandItem, openMenu } from "./menu.js";
import { spellItems } from "./spells.js";
import { renamed, reworded } from "./terms.js";

/**
 * @typedef {import("./gmcp.js").Foe} Foe
 * @typedef {object} Fighter
 * @property {unknown} id
 * @property {string} name
 * @property {number} health a percent
 * @property {string} note
 * @property {boolean} marked the player's target, or a friend under attack
 * @property {() => Parameters<typeof openMenu>[1]} menu
 */

const target = find("#target");

/**
 * @param {HTMLElement} panel
 * @param {Fighter[]} fighters
 */
function drawFighters(panel, fighters) {
  panel.hidden = !fighters.length;
  renderList(
    find("ul", panel),
    "#fighter",
    fighters,
    ({ id }) => id,
    (item, { name, health, note, marked, menu }) => {
      setTexts(item, { span: capitalised(name), data: `${health}%`, small: note });
      setBarFraction(item, health / 100);
      item.classList.toggle("marked", marked);
      item.classList.toggle("low", panel.id === "group" && health / 100 < LOW);
      const button = find("button", item);
      button.onclick = () => openMenu(button, menu());
    },
  );
}

/**
 * @param {string} verb
 * @param {Foe} foe
 */
const commandOn = (verb, { id, keyword }) =>
  renamed(`${verb} ${keyword.split(/[ .]/).at(-1) || "foe"}#${id}`);

/** @param {Foe} foe */
const commandsOn = (foe) =>
  [...(foe.current ? [] : ["kill"]), "odds", "look"].map((verb) => commandOn(verb, foe));

/** @param {Foe} foe */
function whomItAttacks({ attacking }) {
  return attacking && `attacking ${attacking === latest["Char.Name"]?.name ? "you" : attacking}`;
}

/**
 * Draw the target's health, its parts that can break, its effects and its clock.
 * @param {Foe} foe
 * @param {Foe[]} others
 */
function drawTarget(foe, others) {
  const { name, health, bearing, breakable = [], clock, effects } = foe;
  const company = others.length && `+${others.length} more`;
  setTexts(target, {
    b: capitalised(name),
    em: [bearing, company].filter(Boolean).join(", "),
    data: `${health}%`,
  });
  setBarFraction(target, health / 100);
  const parts = breakable.map(({ part, percent }) => ({
    text: `${part} ${percent}%`,
    kind: percent < 100 ? "part" : "part broken",
  }));
  const chips = parts.length
    ? [{ text: "broken:", kind: "" }, ...parts, { text: effects.join(", "), kind: "effects" }]
    : [{ text: [whomItAttacks(foe), ...effects].filter(Boolean).join(", "), kind: "effects" }];
  renderList(find("#broken"), "#chip", chips, chips.indexOf.bind(chips), (chip, { text, kind }) => {
    setText(chip, text);
    chip.className = kind;
  });
  // The game describes the next stage as its name, and then its figures in brackets.
  const stage = clock?.next.split(" (")[0];
  startCountdown(target, expiryTime("Combat.Foes", clock?.seconds ?? 0), (left) =>
    setText(find("#clock"), stage ? `${stage} in ${formatSeconds(left) || "0s"}` : ""),
  );
  const stakes = [
    ...breakable.map(({ part, percent, loss }) => ({
      label: percent < 100 ? `Break the ${part}` : `Broken ${part}`,
      note: loss,
    })),
    ...(clock?.next ? [{ label: "Next", note: clock.next }] : []),
  ];
  setText(find("#stakes"), stakes.map(({ label, note }) => `${label}: ${note}.`).join(" "));
  target.onclick = () =>
    openMenu(target, [
      ...others.map((other) => commandItem(commandOn("kill", other), { note: `${other.health}%` })),
      ...commandsOn(foe),
    ]);
}

subscribe(["Combat.Foes", "Char.Name", "Panel.Words"], () => {
  const foes = latest["Combat.Foes"]?.foes ?? [];
  const current = foes.find((foe) => foe.current);
  if (current) drawTarget(current, foes.toSpliced(foes.indexOf(current), 1));
  drawFighters(
    find("#foes"),
    foes.map((foe) => ({
      ...foe,
      note: [`${reworded("level")} ${foe.level}`, whomItAttacks(foe), ...foe.effects]
        .filter(Boolean)
        .join(", "),
      marked: foe.current,
      menu: () => commandsOn(foe),
    })),
  );
});

subscribe(["Group.Members", "Char.Name", "Panel.Words"], () => {
  const me = latest["Char.Name"]?.name;
  const members = (latest["Group.Members"]?.members ?? []).filter(({ name }) => name !== me);
  drawFighters(
    find("#group"),
    members.map(({ name, level, health, here, attackers }) => ({
      id: name,
      name,
      health,
      note: attackers.length
        ? `attacked by ${attackers.map(withoutArticle).join(", ")}`
        : `${reworded("level")} ${level}${here ? "" : ", elsewhere"}`,
      marked: attackers.length > 0,
      menu: () => [
        ...(here ? waysToHelp(name.toLowerCase(), attackers.length > 0) : []),
        commandItem(renamed("ungroup"), { note: "leave the group" }),
      ],
    })),
  );
});

/**
 * @param {string} name
 * @param {boolean} isAttacked
 */
function waysToHelp(name, isAttacked) {
  const moves = (latest["Char.Moves"]?.moves ?? []).filter(({ needs }) => needs === "ally");
  const verbs = isAttacked ? [...moves.map(({ command }) => command), "assist"] : ["follow"];
  return [
    ...spellItems({ helpful: true, target: name }),
    ...verbs.map((verb) => renamed(`${verb} ${name}`)),
  ];
}
