/** Runs on every page: the switch between light and dark, and the lock of a judging station. */

import { byId } from "./dom.js";
import { loadLocal } from "./storage.js";

byId("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? systemTheme) === "dark" ? "light" : "dark";
  // A cookie lets the server render the next page in this theme. The system's theme needs none.
  const seconds = dataset.theme === systemTheme ? 0 : 365 * 86_400;
  document.cookie = `theme=${dataset.theme}; path=/; max-age=${seconds}; samesite=lax`;
});

// When a browser is locked as a judging station, the server redirects every page to the station.
// A page that is open in another tab, or that Back restores from memory, must reload for that.
const lastLocked = loadLocal("locked to station");
for (const name of ["pageshow", "storage"])
  addEventListener(name, () => loadLocal("locked to station") !== lastLocked && location.reload());
