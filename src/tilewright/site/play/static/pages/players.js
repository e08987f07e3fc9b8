import { get } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { reportErrors } from "../lib/notices.js";
import { table } from "../lib/tables.js";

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
