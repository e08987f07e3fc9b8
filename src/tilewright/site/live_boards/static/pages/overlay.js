/** One transparent overlay, for OBS. Once it has shown a game, it never puts an error on air. */

import { subscribe } from "/static/core/connection.js";
import { byId, fill } from "/static/core/dom.js";
import { sentence } from "/static/core/format.js";
import { place } from "../address.js";
import { createOverlay } from "../overlays.js";

const draw = createOverlay(byId("overlay"));
let hasGame = false;

subscribe(
  "/live/{event}/boards/{board}",
  place,
  (view) => ((hasGame = true), draw(view)),
  (problem) => fill(byId("connection"), !hasGame && problem && sentence(problem)),
);
