/** The section of the organiser's Night page that lists the night's games and standings. */

import { api } from "/static/core/api.js";
import { badge, byId, h, fillIfChanged } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { table } from "/static/core/tables.js";
import { formatWins, signed } from "/static/core/format.js";
import { askResult } from "./result-dialog.js";

/** @param {import("./night.js").Night} night */
export function setUpGames(night) {
  byId("add-result").addEventListener("click", () => askResult(night));

  /** @param {Api["ClubResultView"]} game */
  function line(game) {
    const verb = game.deleted ? "Restore" : game.scores ? "Edit" : "Result";
    const work = () =>
      game.deleted ? night.changeGame(game, { deleted: false }) : void askResult(night, game);
    const more = { id: `game-${game.id}`, "aria-label": `${verb}: ${game.names.join(" and ")}` };
    const button = actionButton(verb, work, game.scores ? "little" : "primary", more);
    const about = gameSummary(game);
    if (!game.deleted) about.addEventListener("click", () => button.click());
    return h("li", {}, about, button);
  }

  /** @param {Api["OnlineGameOffer"]} played */
  function offer({ game, told }) {
    const path = "/clubs/{club}/nights/{date}/played-here/{game}";
    const enter = () => night.change((at) => api.post(path, { ...at, game }));
    const text = h("span", { class: "grow" }, `${told}, played on this site`);
    return h("li", {}, text, actionButton("Enter it", enter, "little"));
  }

  return () => {
    const { games, present, played_here: online } = night.view;
    const [playing, ended] = [games.filter((x) => !x.scores), games.filter((x) => x.scores)];
    byId("playing-card").hidden = !playing.length;
    fillIfChanged(byId("playing"), playing, () => playing.map(line));
    fillIfChanged(byId("results"), [ended, online], () => [
      ...online.map(offer),
      ...ended.toReversed().map(line),
      !(ended.length || online.length) && h("li", { class: "muted" }, "None yet."),
    ]);
    const order = present
      .filter(({ wins, losses }) => wins + losses)
      .sort((a, b) => b.wins - a.wins || b.spread - a.spread)
      .map((x) => [x.name, `${formatWins(x.wins)}–${formatWins(x.losses)}`, signed(x.spread)]);
    byId("table-card").hidden = !order.length;
    const headings = ["Player", "W–L", "Spread"];
    fillIfChanged(byId("table"), order, () => table("Standings", headings, order));
  };
}

/** @param {Api["ClubResultView"]} game */
function gameSummary({ names, scores, starter, sheets, bingos, counts, note, record, deleted }) {
  const sides = names.flatMap((name, seat) => {
    const look = { class: scores && scores[seat] > scores[1 - seat] && "winner", translate: "no" };
    const badges = [!scores && starter === seat && "starts", sheets[seat] && "word sheet"];
    const marks = badges.map((text) => text && badge(text));
    return [h("span", look, name, marks), h("span", look, scores?.[seat])];
  });
  const notes = [deleted && "Deleted", !counts && "Not counted", record && "With its record"];
  const small = [...notes, ...bingos, note].filter(Boolean).join(" · ");
  const look = deleted ? "club-game deleted" : "club-game";
  return h("div", { class: look }, sides, small && h("small", {}, small));
}
