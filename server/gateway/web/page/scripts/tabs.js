/** Draws the tabs that open the panels on a small screen. An empty panel has no tab. */

import { find, findAll, renderList, setText } from "./dom.js";
import { isFighting, subscribe } from "./gmcp.js";

const ORDER = ["Odds", "Group", "Map", "Journal", "Pack"];

const panels = findAll("[data-tab]");
let selectedTab = "";

/** @param {string} tab */
function select(tab) {
  selectedTab = tab;
  drawTabs();
}

export const closeTab = () => select("");

function drawTabs() {
  const shown = panels.filter((panel) => !panel.hidden).map((panel) => panel.dataset.tab);
  // In a fight, the dock has the odds and their controls.
  const tabs = ORDER.filter((tab) => shown.includes(tab) && !(tab === "Odds" && isFighting()));
  for (const panel of panels) panel.classList.toggle("chosen", panel.dataset.tab === selectedTab);
  renderList(find("#tabs"), "#button", tabs, String, (button, tab) => {
    setText(button, tab);
    button.ariaExpanded = String(tab === selectedTab);
    button.onclick = () => select(tab === selectedTab ? "" : tab);
  });
}

// The start and the end of a fight are news that no panel should crowd out.
subscribe(["fighting"], closeTab);

const observer = new MutationObserver(drawTabs);
for (const panel of panels) observer.observe(panel, { attributeFilter: ["hidden"] });
