/** Draws the tabs that open the panels on a narrow screen. An empty panel has no tab. */

import { find, renderList, setText } from "./dom.js";

const ORDER = ["Fight", "Group", "Map", "Journal", "Pack"];

const panels = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-tab]")]);
let selectedTab = "";

function drawTabs() {
  const shown = panels.filter((panel) => !panel.hidden);
  const tabs = ORDER.filter((tab) => shown.some((panel) => panel.dataset.tab === tab));
  for (const panel of panels) panel.classList.toggle("chosen", panel.dataset.tab === selectedTab);
  renderList(find("#tabs"), "#button", tabs, String, (button, tab) => {
    setText(button, tab);
    button.ariaExpanded = String(tab === selectedTab);
    button.onclick = () => {
      selectedTab = tab === selectedTab ? "" : tab;
      drawTabs();
    };
  });
}

const observer = new MutationObserver(drawTabs);
for (const panel of panels) observer.observe(panel, { attributeFilter: ["hidden"] });
