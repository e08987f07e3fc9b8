/** Draws a player's photograph, or their initials. */

import { h } from "/static/core/dom.js";
import { eventPath } from "/static/tournaments/event-page.js";

/**
 * The initials lie under the photograph, so they also show if it cannot be loaded.
 * @param {number} player The player's id, which picks the colour.
 * @param {string} name
 * @param {string | undefined} photo
 * @param {"lazy" | "eager"} loading
 */
export function portrait(player, name, photo, loading) {
  const onerror = (/** @type {{ target: Element }} */ { target }) => target.remove();
  const image = photo && h("img", { loading, src: `${eventPath}/${photo}`, alt: "", onerror });
  const look = { class: "face", "aria-hidden": "true", "--hue": (player * 137) % 360 };
  return h("span", look, initials(name), image);
}

/** @param {string} name "Ada Quill" and "Quill, Ada" both give AQ. */
function initials(name) {
  const words = name.split(",").reverse().join(" ").split(/\s+/);
  const letters = words.flatMap((word) => word.match(/\p{L}/u) ?? []);
  return [letters[0], letters.slice(1).at(-1)].join("").toUpperCase();
}
