/** The foes and the group: their health, and who is attacking whom. */

import { bare, capitalised, fill, find, list, setShare } from "./dom.js";
import { offer } from "./menu.js";
import { latest, watch } from "./messages.js";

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
function draw(container, fighters) {
  list(
    container,
    "#fighter",
    fighters,
    ({ id }) => id,
    (item, { name, health, note, marked, commands }) => {
      fill(item, { span: capitalised(name), data: `${health}%`, small: note });
      setShare(item, health / 100);
      item.classList.toggle("marked", marked);
      const button = find("button", item);
      button.onclick = () => offer(button, commands());
    },
  );
}

watch(["Combat.Foes", "Char.Name"], () => {
  const me = latest["Char.Name"]?.name;
  const foes = (latest["Combat.Foes"]?.foes ?? []).map(
    ({ id, name, keyword, level, health, attacking, current, effects }) => ({
      id,
      name,
      health,
      note: [
        `level ${level}`,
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
  draw(find("#foes ul"), foes);
  draw(find("#target"), [foes.find(({ marked }) => marked) ?? foes[0]].filter(Boolean));
});

watch(["Group.Members", "Char.Name"], () => {
  const me = latest["Char.Name"]?.name;
  const members = (latest["Group.Members"]?.members ?? []).filter(({ name }) => name !== me);
  find("#group").hidden = !members.length;
  draw(
    find("#group ul"),
    members.map(({ name, level, health, here, attackers }) => ({
      id: name,
      name,
      health,
      note: attackers.length
        ? `attacked by ${attackers.map(bare).join(", ")}`
        : `level ${level}${here ? "" : ", elsewhere"}`,
      marked: attackers.length > 0,
      commands: () => waysToHelp().map((command) => `${command} ${name.toLowerCase()}`),
    })),
  );
});

function waysToHelp() {
  const moves = (latest["Char.Moves"]?.moves ?? []).filter(({ needs }) => needs === "ally");
  const spells = (latest["Panel.Words"]?.spells ?? []).filter(({ helpful }) => helpful);
  return [
    ...moves.map(({ command }) => command),
    ...spells.map(({ name }) => `cast ${name}`),
    "assist",
    "follow",
  ];
}
