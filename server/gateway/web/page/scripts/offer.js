/** Draws the game's offer: a titled list of choices, such as a shop's wares. */

import { holdClicks } from "./clicks.js";
import { activeField, setLine } from "./command-input.js";
import { sendButtonCommand } from "./commands.js";
import { capitalised, find, isShown, renderList, setText, setTexts } from "./dom.js";
import { isFighting, latest, receive, subscribe } from "./gmcp.js";
import { openMenu } from "./menu.js";
import { load, saveOnPageHide } from "./storage.js";

/** @typedef {import("./gmcp.js").Choice} Choice */

const panel = find("#offer");
const list = find("ul", panel);

/** @returns {boolean} whether an offer was showing */
export function closeOffer() {
  const wasShown = !panel.hidden;
  if (wasShown) receive("Panel.Offer", undefined);
  return wasShown;
}

/** @param {Choice} choice */
function choose({ command, complete }) {
  if (complete) {
    setLine(`${command} `);
    activeField().focus();
  } else sendButtonCommand(command);
}

/**
 * @param {HTMLElement} row
 * @param {Choice} choice
 */
function drawChoice(row, choice) {
  const { label, note, description, available, more } = choice;
  const [button, others] = [find(".choice", row), find(".others", row)];
  setTexts(button, { span: capitalised(label), data: note, small: description });
  button.classList.toggle("dim", !available);
  button.ariaDescription = available ? null : "Not available";
  button.onclick = () => {
    if (available && !latest["Panel.Offer"]?.stays) closeOffer();
    choose(choice);
  };
  others.hidden = !more.length;
  others.ariaLabel = `More for ${label}`;
  others.onclick = () =>
    openMenu(
      others,
      more.map((other) => ({ ...other, dim: !other.available, run: () => choose(other) })),
    );
}

// An offer waits out a fight, whose controls and story need the room.
subscribe(["Panel.Offer", "fighting"], () => {
  const { title = "", choices = [] } = latest["Panel.Offer"] ?? {};
  if (panel.hidden) holdClicks(panel);
  panel.hidden = !choices.length || isFighting();
  setText(find("#offer-title"), title);
  const isPlain = choices.every(
    ({ description, note, more }) => !(description || note || more.length),
  );
  list.classList.toggle("plain", isPlain);
  renderList(list, "#choice", choices, ({ command }) => command, drawChoice);
});

subscribe(["Room.Info"], () => {
  const [offer, room] = [latest["Panel.Offer"], latest["Room.Info"]];
  if (offer && room && offer.room !== room.num) receive("Panel.Offer", undefined);
});

find("#close-offer").onclick = closeOffer;

find("#entry").addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "ArrowDown" || event.altKey || activeField().value || !isShown(panel)) return;
    find("button", list).focus();
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

receive("Panel.Offer", load("offer", undefined));
saveOnPageHide("offer", () => latest["Panel.Offer"] ?? null);
