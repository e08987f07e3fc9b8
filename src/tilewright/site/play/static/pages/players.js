import { get } from "/static/core/api.js";
import { byId, fill, h } from "/static/core/dom.js";
import { reportErrors } from "/static/core/notices.js";
import { table } from "/static/core/tables.js";

reportErrors(async () => {
  /** @type {Api["Rated"][]} */
  const players = await get("/players");
  const rows = players.map(({ name, rating, provisional, rated_games: games }) => [
    h("a", { href: `/players/${encodeURIComponent(name)}` }, name),
    games ? `${rating}${provisional ? "?" : ""}` : "Unrated",
    games,
  ]);
  const nobody = h(
    "p",
    { class: "empty" },
    "Nobody has an account yet. ",
    h("a", { href: "/sign-up" }, "Make one"),
    ", and play a rated game.",
  );
  fill(
    byId("players"),
    rows.length ? table("Ratings", ["Player", "Rating", "Rated games"], rows) : nobody,
  );
}, byId("players"));
