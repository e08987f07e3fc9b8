import { byId } from "./dom.js";
import { loadLocal } from "./storage.js";

byId("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const systems = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? systems) === "dark" ? "light" : "dark";
  // A cookie, so that the next page arrives in the right colours. Back to the system's forgets it.
  const seconds = dataset.theme === systems ? 0 : 365 * 86_400;
  document.cookie = `theme=${dataset.theme}; path=/; max-age=${seconds}; samesite=lax`;
});

// Once this browser is a locked judge's station, the server sends any page that loads there. So a
// page that is open in another tab, or that Back restores from memory, loads again.
const lastLocked = loadLocal("locked to station");
for (const name of ["pageshow", "storage"])
  addEventListener(name, () => loadLocal("locked to station") !== lastLocked && location.reload());
