/** The desk's Rounds tab: one round's games, and the form for entering their results. */

import { api } from "/static/core/api.js";
import { byId, fillIfChanged, find, h, icon } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { capitalize, pluralize, signed } from "/static/core/format.js";
import { onClick } from "/static/core/forms.js";
import { loadLocal, saveLocal } from "/static/core/storage.js";
import { liveGames, resultOffer } from "/static/live_boards/desk-games.js";
import { showById } from "./controls.js";
import { eventId, eventPath } from "./event-page.js";
import { describeBye, nameAndNumber } from "./format.js";
import { gameMenu, isStarterKnown } from "./game-menu.js";
import { pairAnotherWay, pairByHand, playOnline } from "./pairing-dialogs.js";
import { findMethod } from "./round-plans.js";
import { ScoreEntry } from "./score-entry.js";

/** @param {import("./desk.js").Desk} desk */
export function roundsTab(desk) {
  const entry = new ScoreEntry(desk);
  const onlyMissing = find("#show-missing", HTMLInputElement);
  const showReasons = find("#show-reasons", HTMLInputElement);
  let [latest, shown] = [0, 0]; // so that a slow answer does not replace a newer one
  /** @type {Api["EventRoundView"]} The round on the page, which the buttons act on. */
  let current;
  /** @type {Api["LiveGameSummary"][]} */
  let live = [];

  showReasons.checked = loadLocal("reasons") ?? true;
  showReasons.addEventListener("change", () => saveLocal("reasons", showReasons.checked));
  for (const box of [onlyMissing, showReasons]) box.addEventListener("change", () => desk.draw());
  onClick("pair-another-way", () => pairAnotherWay(desk, current.round));
  onClick("by-hand", () => pairByHand(desk, current));
  onClick("play-online", () => playOnline(desk, current.round));
  onClick("unpair", () =>
    desk.run({ action: "unpair", division: desk.division.id, round: current.round }),
  );

  async function draw() {
    const [{ id }, round] = [desk.division, desk.round];
    const drawing = ++latest;
    drawRounds();
    const others = desk.view.divisions.filter((division) => division.id !== id);
    const [entered, ...rounds] = await Promise.all([
      liveGames(desk),
      load(desk.division, round),
      ...others.map((division) => load(division, division.on_show)),
    ]);
    if (id !== desk.division.id || round !== desk.round || drawing < shown) return;
    [shown, live] = [drawing, entered.filter((game) => game.round === round)];
    entry.show(rounds);
    current = rounds[0].view;
    drawHeading(current);
    drawGames(current);
  }

  /**
   * @param {Api["DivisionView"]} division
   * @param {number} round
   * @returns {Promise<import("./slip-parser.js").OpenRound>}
   */
  async function load(division, round) {
    const title =
      division.prefix && `Division ${division.name}, ${desk.roundName(round, division)}`;
    const params = { event: eventId, division: division.id, round };
    const view = await api.get("/events/{event}/divisions/{division}/rounds/{round}", params);
    return { division, view, title };
  }

  function drawRounds() {
    const { schedule, final, in_play: inPlay, last_paired: paired } = desk.division;
    const count = Math.max(schedule.length + final, paired, 1);
    /** @param {number} round */
    function button(round) {
      const attributes = {
        id: `round-${round}`,
        class: round < inPlay ? "done" : round > paired && "ahead",
        "aria-current": round === desk.round && "true",
        onclick: () => desk.openRound(round),
      };
      const ofFinal = final && round > schedule.length;
      return h("button", attributes, ofFinal ? `F${round - schedule.length}` : round);
    }
    fillIfChanged(byId("rounds"), [count, final, inPlay, paired, desk.round], () => [
      h("span", {}, "Round"),
      ...Array.from({ length: count }, (_, index) => button(index + 1)),
    ]);
  }

  /** @param {Api["EventRoundView"]} view */
  function drawHeading({ round, games, unpaired }) {
    const { id, players, schedule, next_to_pair: nextToPair } = desk.division;
    const boards = games.filter(({ scores }) => !scores.length).map(({ board }) => board);
    const where = boards.length <= 8 && boards.every(Boolean) ? `: board ${boards.join(", ")}` : "";
    const complete = games.length && !unpaired.length && "Complete";
    const suffix = `${round}${desk.view.divisions.length > 1 ? `-d${id}` : ""}`;
    for (const page of ["pairings", "slips"])
      byId(`print-${page}`).setAttribute("href", `${eventPath}/${page}-${suffix}`);
    byId("round-state").className = `badge ${boards.length ? "caution" : "accent"}`;
    showById({
      round: true,
      "round-name": capitalize(desk.roundName(round)),
      "round-state": boards.length ? `${boards.length} missing${where}` : complete || "",
      "print-pairings": games.length,
      "print-slips": games.length,
      "pair-another-way": desk.isDirector && round === nextToPair && round <= schedule.length,
      "by-hand": desk.isDirector && players.length > 1,
      "play-online": desk.isDirector && boards.length,
      unpair: desk.isDirector && games.length,
    });
  }

  /** @param {Api["EventRoundView"]} view */
  function drawGames(view) {
    const { id, players, schedule } = desk.division;
    const byPlayerId = new Map(players.map((player) => [player.id, player]));
    const playersOf = (/** @type {number[]} */ ids) => ids.flatMap((x) => byPlayerId.get(x) ?? []);
    const plan = schedule[view.round - 1];
    const method = plan ? ` ${findMethod(plan.method).slice(1).join(": ")}` : "";
    const waiting = playersOf(view.unpaired).map(nameAndNumber);
    const who = pluralize(waiting.length, "player has", "players have");
    const startersKnown = view.games.every((game) => game.kind !== "game" || isStarterKnown(game));
    showById({
      "not-paired": view.games.length ? "" : `Not paired yet.${method}`,
      paired: view.games.length,
      unpaired: waiting.length ? `${who} no game: ${waiting.slice(0, 12).join(", ")}.` : "",
      "first-seat": startersKnown ? "Goes first" : "Player",
      "second-seat": startersKnown ? "Goes second" : "Opponent",
    });
    const games = view.games.filter(({ scores }) => !onlyMissing.checked || !scores.length);
    const inputs = [id, view, players, live, games.length, showReasons.checked];
    fillIfChanged(byId("games"), inputs, () =>
      games.flatMap((game) => gameRows(view, game, playersOf(game.players))),
    );
  }

  /**
   * @param {Api["EventRoundView"]} view
   * @param {Api["EventGameView"]} game
   * @param {Api["EventPlayerView"][]} players
   */
  function gameRows(view, game, players) {
    const names = players.map(({ name }) => name).join(" v ");
    const [first, second] = players.map((player, seat) => {
      const penalty = game.penalties[seat] && `penalty ${signed(game.penalties[seat])}`;
      const notes = [game.words[seat], penalty].filter(Boolean).join(", ");
      const look = `seat-of ${game.scores[seat] > game.scores[1 - seat] ? "winner" : ""}`;
      const number = h("span", { class: "muted" }, `${player.number} `);
      return h("td", { class: look }, number, player.name, notes && h("small", {}, notes));
    });
    const more = {
      class: "button quiet square little",
      id: `more-${game.players[0]}`,
      "aria-label": `More for ${names}`,
      onclick: () => gameMenu(desk, view, game, players),
    };
    const row = h(
      "tr",
      {},
      h("td", { class: "board-number" }, game.board || ""),
      first,
      h("td", { class: "score" }, second ? resultCell(view, game, players) : describeBye(game)),
      second ?? h("td"),
      h("td", { class: "tools" }, desk.isDirector && h("button", more, icon("more"))),
    );
    if (!showReasons.checked || !game.reason) return [row];
    return [row, h("tr", { class: "reason" }, h("td"), h("td", { colspan: 4 }, game.reason))];
  }

  /**
   * @param {Api["EventRoundView"]} view
   * @param {Api["EventGameView"]} game
   * @param {Api["EventPlayerView"][]} players
   */
  function resultCell({ round }, game, players) {
    const played = game.scores.length > 0;
    const title = played ? "Correct this result" : "Enter this result";
    const online = { href: `/games/${game.table}`, target: "_blank" };
    const sent = game.claims.map(({ player, scores: [score, against] }) => {
      const [word, their_word] = game.players.map(
        (id) => game.claims.find((claim) => claim.player === id)?.word ?? "",
      );
      const [first, opponent] = game.players;
      const slip = { round, player: first, opponent, score, against, word, their_word };
      const confirm = () => desk.run({ action: "score", ...slip });
      const by = `sent by ${players.find(({ id }) => id === player)?.name}`;
      const button = actionButton(`Confirm ${score}–${against}`, confirm, "little primary");
      return h("div", {}, button, h("small", {}, by));
    });
    const atLiveBoard = live.find((other) => other.players.join() === game.players.join());
    const moves = { href: `/live/${eventId}/${atLiveBoard?.id}`, target: "_blank" };
    const [label, look] = played ? [game.scores.join("–"), ""] : ["Missing", "missing"];
    return [
      actionButton(label, () => entry.pick(game), `little ${look}`, { title }),
      game.table && h("small", {}, h("a", online, played ? "Played online" : "Watch online")),
      atLiveBoard &&
        (resultOffer(desk, atLiveBoard) ?? h("small", {}, h("a", moves, "Live board"))),
      ...sent,
    ];
  }

  return draw;
}
