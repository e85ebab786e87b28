/** On a narrow screen the panels fold away, and a tab for each that has something opens it. */

import { find, list, write } from "./dom.js";

const ORDER = ["Fight", "Group", "Map", "Journal", "Pack"];

const panels = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-tab]")]);
let chosen = "";

function draw() {
  const shown = panels.filter((panel) => !panel.hidden);
  const tabs = ORDER.filter((tab) => shown.some((panel) => panel.dataset.tab === tab));
  for (const panel of panels) panel.classList.toggle("chosen", panel.dataset.tab === chosen);
  list(find("#tabs"), "#button", tabs, String, (button, tab) => {
    write(button, tab);
    button.ariaExpanded = String(tab === chosen);
    button.onclick = () => {
      chosen = tab === chosen ? "" : tab;
      draw();
    };
  });
}

const observer = new MutationObserver(draw);
for (const panel of panels) observer.observe(panel, { attributeFilter: ["hidden"] });
