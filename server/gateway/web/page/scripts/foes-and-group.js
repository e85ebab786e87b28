/** Draws the Foes and Group panels, with each fighter's health and target. */

import { withoutArticle, capitalised, setTexts, find, renderList, setBarFraction } from "./dom.js";
import { latest, subscribe } from "./gmcp.js";
import { openMenu } from "./menu.js";
import { reworded } from "./terms.js";

/**
 * @typedef {object} Fighter
 * @property {unknown} id
 * @property {string} name
 * @property {number} health a percent
 * @property {string} note
 * @property {boolean} marked the player's target, or a friend under attack
 * @property {() => string[]} commands
 */

/**
 * @param {Element} container
 * @param {Fighter[]} fighters
 */
function drawFighters(container, fighters) {
  renderList(
    container,
    "#fighter",
    fighters,
    ({ id }) => id,
    (item, { name, health, note, marked, commands }) => {
      setTexts(item, { span: capitalised(name), data: `${health}%`, small: note });
      setBarFraction(item, health / 100);
      item.classList.toggle("marked", marked);
      const button = find("button", item);
      button.onclick = () => openMenu(button, commands());
    },
  );
}

subscribe(["Combat.Foes", "Char.Name", "Panel.Words"], () => {
  const me = latest["Char.Name"]?.name;
  const foes = (latest["Combat.Foes"]?.foes ?? []).map(
    ({ id, name, keyword, level, health, attacking, current, effects }) => ({
      id,
      name,
      health,
      note: [
        `${reworded("level")} ${level}`,
        attacking && `attacking ${attacking === me ? "you" : attacking}`,
        ...effects,
      ]
        .filter(Boolean)
        .join(", "),
      marked: current,
      commands: () => ["kill", "odds", "look"].map((verb) => `${verb} ${keyword}`),
    }),
  );
  find("#foes").hidden = !foes.length;
  drawFighters(find("#foes ul"), foes);
  drawFighters(find("#target"), [foes.find(({ marked }) => marked) ?? foes[0]].filter(Boolean));
});

subscribe(["Group.Members", "Char.Name", "Panel.Words"], () => {
  const me = latest["Char.Name"]?.name;
  const members = (latest["Group.Members"]?.members ?? []).filter(({ name }) => name !== me);
  find("#group").hidden = !members.length;
  drawFighters(
    find("#group ul"),
    members.map(({ name, level, health, here, attackers }) => ({
      id: name,
      name,
      health,
      note: attackers.length
        ? `attacked by ${attackers.map(withoutArticle).join(", ")}`
        : `${reworded("level")} ${level}${here ? "" : ", elsewhere"}`,
      marked: attackers.length > 0,
      commands: () => helpCommands().map((command) => `${command} ${name.toLowerCase()}`),
    })),
  );
});

function helpCommands() {
  const moves = (latest["Char.Moves"]?.moves ?? []).filter(({ needs }) => needs === "ally");
  const spells = (latest["Panel.Words"]?.spells ?? []).filter(({ helpful }) => helpful);
  return [
    ...moves.map(({ command }) => command),
    ...spells.map(({ name }) => `cast ${name}`),
    "assist",
    "follow",
  ];
}
