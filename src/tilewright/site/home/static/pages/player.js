/** A player's profile: their record, rating chart and games. */

import { api } from "/static/core/api.js";
import { byId, fill, svg } from "/static/core/dom.js";
import { downloadButton, gameList, showGamePages } from "/static/play/game-list.js";
import { reportErrors } from "/static/core/notices.js";
import { figures } from "/static/core/tables.js";

const name = byId("name").textContent ?? "";

reportErrors(async () => {
  const { rating, provisional, rated_games, wins, losses, ties, average, high_game, ratings } =
    await api.get("/players/{name}", { name });
  fill(
    byId("profile"),
    figures([
      ["Rating", rated_games ? `${rating}${provisional ? "?" : ""}` : "–"],
      [ties ? "Won–lost–tied" : "Won–lost", [wins, losses, ...(ties ? [ties] : [])].join("–")],
      ["Average", average === null ? "–" : Math.round(average)],
      ["High game", high_game ?? "–"],
    ]),
    ratings.length > 1 && chart(ratings, byId("games").clientWidth),
  );
}, byId("profile"));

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

/**
 * @param {number[]} ratings
 * @param {number} width
 */
function chart(ratings, width) {
  const [low, high] = [
    50 * Math.floor(Math.min(...ratings) / 50),
    50 * Math.floor(Math.max(...ratings) / 50) + 50,
  ];
  /** @param {number} rating */
  const y = (rating) => 140 - (130 * (rating - low)) / (high - low);
  const points = ratings.map(
    (rating, n) => `${44 + ((width - 48) * n) / (ratings.length - 1)},${y(rating)}`,
  );
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${width} 150`,
      role: "img",
      "aria-label": `The rating went from ${ratings[0]} to ${ratings.at(-1)}`,
    },
    [low, (low + high) / 2, high].flatMap((mark) => [
      svg("line", { x1: 40, x2: width, y1: y(mark), y2: y(mark) }),
      svg("text", { y: y(mark) + 4 }, mark),
    ]),
    svg("polyline", { points: points.join(" ") }),
  );
}
