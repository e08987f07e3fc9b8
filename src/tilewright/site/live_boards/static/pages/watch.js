/** The page on which viewers and commentators follow a live board. */

import { api, guestApi, withQuery } from "/static/core/api.js";
import { subscribe } from "/static/core/connection.js";
import { byId, fill } from "/static/core/dom.js";
import { sentence } from "/static/core/format.js";
import { onClick } from "/static/core/forms.js";
import { livePage, pictures, place } from "../address.js";
import { LiveViewer } from "../viewer.js";

/** @type {LiveViewer | undefined} */
let viewer;

subscribe("/live/{event}/boards/{board}", place, show, (problem) => {
  fill(byId("connection"), problem && sentence(problem));
  if (!viewer && problem) fill(byId("board"));
});

/** @param {Api["LiveBoardView"]} view */
function show(view) {
  if (viewer) viewer.show(view);
  else viewer = new LiveViewer(view, pictures);
  const gcg = api.url("/live/{event}/boards/{board}/gcg", { event: place.event, board: view.id });
  byId("gcg").setAttribute("href", gcg);
  byId("as-scored").setAttribute("href", withQuery(gcg, { as_scored: true }));
  byId("as-scored").hidden = byId("analyse-game").hidden = view.state !== "over";
  byId("analyse").hidden = view.state === "over" || !view.shows_racks;
  byId("analyse").setAttribute("href", withQuery("/analysis", { cgp: view.cgp }));
  byId("overlays").hidden = !place.key;
  byId("overlays").setAttribute("href", livePage(`/${view.board_number || view.id}/overlays`));
}

byId("other-boards").setAttribute("href", livePage());
onClick("analyse-game", async () => {
  if (!viewer) return;
  const { id, event, round } = viewer.view;
  const params = { event: place.event, board: id };
  const gcg = await (await api.request("get", "/live/{event}/boards/{board}/gcg", params)).blob();
  const saved = await guestApi.post("/library/files", { event, round: `${round}` }, gcg);
  location.assign(`/analysis/${saved.game.id}`);
});
