/** Fills in the list of games on a player's page. */

import { api } from "/static/core/api.js";
import { byId } from "/static/core/dom.js";
import { downloadButton, gameList, showGamePages } from "/static/play/game-list.js";

const name = byId("name").textContent ?? "";

showGamePages(
  byId("games"),
  byId("more"),
  (offset) => api.get("/players/{name}/games", { name, offset }),
  (games) =>
    gameList(games, "No games here yet. They show as soon as one is started.", {
      whose: name,
      tools: (game) => [downloadButton(game)],
    }),
);
