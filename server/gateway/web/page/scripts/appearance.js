/** Light or dark, and a page that fits above a phone's keyboard. */

import { find } from "./dom.js";
import { keep, recall } from "./storage.js";

const { style } = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

style.colorScheme = recall("theme", "", "localStorage");

find("#theme").addEventListener("click", () => {
  const usual = prefersDark.matches ? "dark" : "light";
  const next = (style.colorScheme || usual) === "dark" ? "light" : "dark";
  style.colorScheme = next === usual ? "" : next;
  keep("theme", style.colorScheme, "localStorage");
});

// Safari lays its keyboard over the page, where other browsers shrink the page.
visualViewport?.addEventListener("resize", () => {
  if (!visualViewport || visualViewport.scale > 1.01) return;
  style.setProperty("--height", `${visualViewport.height}px`);
  scrollTo(0, 0);
});
