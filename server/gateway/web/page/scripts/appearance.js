/** Switches between the light and dark themes, and fits the page above a phone's keyboard. */

import { find } from "./dom.js";
import { save, load } from "./storage.js";

const { style } = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

style.colorScheme = load("theme", "", "localStorage");

find("#theme").addEventListener("click", () => {
  const systemTheme = prefersDark.matches ? "dark" : "light";
  const next = (style.colorScheme || systemTheme) === "dark" ? "light" : "dark";
  style.colorScheme = next === systemTheme ? "" : next;
  save("theme", style.colorScheme, "localStorage");
});

// Safari lays its keyboard over the page, where other browsers shrink the page.
visualViewport?.addEventListener("resize", () => {
  if (!visualViewport || visualViewport.scale > 1.01) return;
  style.setProperty("--height", `${visualViewport.height}px`);
  scrollTo(0, 0);
});
