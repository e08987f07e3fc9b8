/** Runs on every page: switches the theme, and keeps a locked word judge on its own page. */

import { byId } from "./dom.js";
import { loadLocal } from "./storage.js";

byId("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? systemTheme) === "dark" ? "light" : "dark";
  // A cookie tells the server the theme for the next page. The system's theme needs no cookie.
  const seconds = dataset.theme === systemTheme ? 0 : 365 * 86_400;
  document.cookie = `theme=${dataset.theme}; path=/; max-age=${seconds}; samesite=lax`;
});

// When a browser is locked as a judging station, the server redirects every page to the station.
// A page that is open in another tab, or that Back restores from memory, must reload for that.
const lastLocked = loadLocal("locked to station");
for (const name of ["pageshow", "storage"])
  addEventListener(name, () => loadLocal("locked to station") !== lastLocked && location.reload());
