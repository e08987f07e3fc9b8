import { byId } from "./lib/dom.js";

byId("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const systems = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? systems) === "dark" ? "light" : "dark";
  // A cookie, so that the next page arrives in the right colours. Back to the system's forgets it.
  const seconds = dataset.theme === systems ? 0 : 365 * 86_400;
  document.cookie = `theme=${dataset.theme}; path=/; max-age=${seconds}; samesite=lax`;
});
