/** The list of an event's live boards. An annotator chooses here which game to enter. */

import { api } from "/static/core/api.js";
import { subscribe } from "/static/core/connection.js";
import { badge, byId, emptyNote, fill, fillIfChanged, find, h } from "/static/core/dom.js";
import { linkButton } from "/static/core/fields.js";
import { sentence } from "/static/core/format.js";
import { reportErrors } from "/static/core/notices.js";
import { coalesce } from "/static/tournaments/controls.js";
import { livePage, place } from "../address.js";
import { describePlace } from "../parts.js";

const MAX_SHOWN = 60;
const LEADS = {
  viewer: "Follow a game move by move, or replay one that is over.",
  commentator: "Your link shows racks and the engine’s advice at once. Keep it from the players.",
  annotator: "Choose the game whose moves you will enter. Keep this link from the players.",
};
const finder = find("#finder", HTMLInputElement);
/** @type {Api["LiveEventView"] | undefined} */
let listing;

const load = coalesce(async () => {
  const { event, key } = place;
  const request = async () =>
    (listing = await api.get("/live/{event}", { event, key, coming: !!key }));
  if (await reportErrors(request, byId("problem"))) draw();
});

function draw() {
  if (!listing) return;
  const { role, games } = listing;
  const wanted = finder.value.trim().toLowerCase();
  /** @param {Api["LiveGameSummary"]} game */
  const matches = ({ names, board }) =>
    /^\d+$/.test(wanted) ? board === Number(wanted) : names.join().toLowerCase().includes(wanted);
  const coming = games.filter(({ state, entered }) => state === "waiting" && !entered.length);
  const groups = Object.entries({
    "Being played": games.filter(({ state }) => state === "playing"),
    "Not started": coming.toSorted((a, b) => a.round - b.round),
    Finished: games.filter(({ state }) => state === "over"),
    "Played, with no moves entered": games.filter(
      ({ state, entered }) => role === "annotator" && state === "waiting" && entered.length,
    ),
  });
  const cards = () =>
    groups.flatMap(([title, all]) => {
      const found = all.filter(matches);
      const rows = found.slice(0, MAX_SHOWN).map((game) => gameRow(game, role));
      const more = found.length > MAX_SHOWN && emptyNote("Search for any of the others.");
      const list = h("ul", { class: "list" }, rows);
      return rows.length ? h("section", { class: "card" }, h("h2", {}, title), list, more) : [];
    });
  fill(byId("lead"), LEADS[role]);
  finder.hidden = games.length <= 8;
  const nothing = wanted ? "No game matches." : "No game has been entered yet.";
  const isEmpty = !groups.some(([, all]) => all.some(matches));
  fillIfChanged(byId("games"), [listing, wanted], () => (isEmpty ? emptyNote(nothing) : cards()));
}

/**
 * @param {Api["LiveGameSummary"]} game
 * @param {Api["LiveEventView"]["role"]} role
 */
function gameRow({ id, names, division, round_name: round, board, state, result }, role) {
  const href = livePage(role === "annotator" ? `/${id}/enter` : `/${id}`);
  const title = h("a", { class: "title", href, translate: "no" }, names.join(" v "));
  const about = h("p", { class: "muted small" }, describePlace(division, round, board));
  const follows = role === "commentator" && board > 0 && state !== "over";
  return h(
    "li",
    { class: "wrap" },
    h("div", { class: "grow" }, title, about),
    result && badge(result.join("–")),
    follows && linkButton(`Follow board ${board}`, livePage(`/${board}`)),
    follows && linkButton("Overlays", livePage(`/${board}/overlays`)),
  );
}

finder.addEventListener("input", draw);
let seen = "";
subscribe(
  "/events/{event}",
  { event: place.event },
  ({ version, attachments }) => {
    const counts = `${place.key ? version : ""} ${attachments}`;
    if (counts !== seen) ((seen = counts), load());
  },
  (problem) => fill(byId("connection"), problem && sentence(problem)),
);
