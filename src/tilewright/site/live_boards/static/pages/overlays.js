/** The list of a board's overlays, each with its address and a preview. */

import { api } from "/static/core/api.js";
import { subscribe } from "/static/core/connection.js";
import { all, byId, fill, find } from "/static/core/dom.js";
import { sentence } from "/static/core/format.js";
import { copyToClipboard } from "/static/core/forms.js";
import { livePage, place } from "../address.js";
import { createOverlay } from "../overlays.js";

const { event, board } = place;
const previews = all(".overlay").map(createOverlay);
/** @type {Record<string, string>} */
const jsonPaths = {
  "board-json": api.url("/live/{event}/boards/{board}", place),
  "standings-json": api.url("/live/{event}/boards/{board}/standings", { event, board }),
};

for (const copy of all("[data-copy]")) {
  const name = copy.dataset.copy ?? "";
  const input = find(`#address-${name}`, HTMLInputElement);
  input.value = location.origin + (jsonPaths[name] ?? livePage(`/${board}/overlays/${name}`));
  copy.addEventListener("click", () => copyToClipboard(input));
}
byId("other-boards").setAttribute("href", livePage());
byId(place.key ? "with-key" : "without-key").hidden = false;

subscribe(
  "/live/{event}/boards/{board}",
  place,
  (view) => previews.forEach((draw) => draw(view)),
  (problem) => fill(byId("connection"), problem && sentence(problem)),
);
