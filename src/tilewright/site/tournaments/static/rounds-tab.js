/**
 * The desk's Rounds tab: one round's games, the missing results, and the form for entering them.
 */

import { api } from "/static/core/api.js";
import { byId, fillIfChanged, h, icon } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { capitalize, pluralize, signed } from "/static/core/format.js";
import { loadLocal, saveLocal } from "/static/core/storage.js";
import { eventId, pageLink } from "./event-page.js";
import { describeBye, nameAndNumber } from "./format.js";
import { gameMenu, isStarterKnown } from "./game-menu.js";
import { pairAnotherWay, pairByHand, playOnBoards } from "./pairing-dialogs.js";
import { findMethod } from "./round-plans.js";
import { ScoreEntry } from "./score-entry.js";

/** @param {import("./desk.js").Desk} desk */
export function roundsTab(desk) {
  const entry = new ScoreEntry(desk);
  const filters = { missing: false, reasons: loadLocal("reasons") ?? true };
  let [latest, shown] = [0, 0]; // so that a slow answer does not replace a newer one

  async function draw() {
    const [{ id, players, schedule, last_paired: paired }, round] = [desk.division, desk.round];
    const drawing = ++latest;
    drawRounds();
    const others = desk.view.divisions.filter((division) => division.id !== id);
    const rounds = await Promise.all([
      load(desk.division, round),
      ...others.map((division) => load(division, division.on_show)),
    ]);
    if (id !== desk.division.id || round !== desk.round || drawing < shown) return;
    shown = drawing;
    entry.show(rounds);
    const [{ view }] = rounds;
    const state = [id, view, players, schedule, paired, desk.division.next_to_pair, filters];
    fillIfChanged(byId("round"), state, () =>
      h("div", { class: "card stack tight" }, heading(view), body(view)),
    );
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
    const button = (/** @type {number} */ round) =>
      h(
        "button",
        {
          id: `round-${round}`,
          class: round < inPlay ? "done" : round > paired && "ahead",
          "aria-current": round === desk.round && "true",
          onclick: () => desk.openRound(round),
        },
        final && round > schedule.length ? `F${round - schedule.length}` : round,
      );
    fillIfChanged(byId("rounds"), [count, final, inPlay, paired, desk.round], () => [
      h("span", {}, "Round"),
      ...Array.from({ length: count }, (_, index) => button(index + 1)),
    ]);
  }

  /** @param {Api["EventRoundView"]} view */
  function heading(view) {
    const { round, games } = view;
    const division = desk.division.id;
    const boards = games.filter(({ scores }) => !scores.length).map(({ board }) => board);
    const missingCount = boards.length;
    const where = missingCount <= 8 && boards.every(Boolean) ? `: board ${boards.join(", ")}` : "";
    const suffix = `${round}${desk.view.divisions.length > 1 ? `-d${division}` : ""}`;
    /** @type {(page: string, label: string) => false | HTMLElement} */
    const link = (page, label) => games.length > 0 && pageLink(`${page}-${suffix}`, label);
    const due = round === desk.division.next_to_pair && round <= desk.division.schedule.length;
    const buttons = desk.isDirector && [
      due && actionButton("Pair…", () => pairAnotherWay(desk, round), "little"),
      desk.division.players.length > 1 &&
        actionButton("Pair by hand", () => pairByHand(desk, view), "little", { id: "by-hand" }),
      missingCount > 0 && actionButton("Play online", () => playOnBoards(desk, round), "little"),
      games.length > 0 &&
        actionButton(
          "Unpair",
          () => desk.run({ action: "unpair", division, round }),
          "little danger",
        ),
    ];
    const state = missingCount
      ? `${missingCount} missing${where}`
      : games.length && !view.unpaired.length
        ? "Complete"
        : "";
    return h(
      "div",
      { class: "row space-between" },
      h(
        "h2",
        {},
        `${capitalize(desk.roundName(round))} `,
        state && h("span", { class: `badge ${missingCount ? "caution" : "accent"}` }, state),
      ),
      h(
        "div",
        { class: "row" },
        link("pairings", "Print pairings"),
        link("slips", "Print slips"),
        buttons,
      ),
    );
  }

  /** @param {Api["EventRoundView"]} view */
  function body(view) {
    const players = new Map(desk.division.players.map((player) => [player.id, player]));
    const playersOf = (/** @type {number[]} */ ids) => ids.flatMap((id) => players.get(id) ?? []);
    const plan = desk.division.schedule[view.round - 1];
    if (!view.games.length) {
      const [, title, about] = findMethod(plan?.method ?? "");
      return [h("p", { class: "muted" }, "Not paired yet.", plan && ` ${title}: ${about}`)];
    }
    const waiting = playersOf(view.unpaired).map(nameAndNumber);
    const listed = view.games.filter(({ scores }) => !filters.missing || !scores.length);
    const settled = view.games.every((game) => game.kind !== "game" || isStarterKnown(game));
    const headings = [
      "Board",
      settled ? "Goes first" : "Player",
      "Result",
      settled ? "Goes second" : "Opponent",
    ];
    const head = h(
      "tr",
      {},
      headings.map((text, n) => h("th", { scope: "col", class: n === 2 && "score" }, text)),
      h("td"),
    );
    const rows = listed.flatMap((game) => gameRows(view, game, playersOf(game.players)));
    return [
      waiting.length > 0 &&
        h(
          "p",
          { class: "notice" },
          `${pluralize(waiting.length, "player has", "players have")} no game: ${waiting.slice(0, 12).join(", ")}.`,
        ),
      h(
        "div",
        { class: "row small muted" },
        toggle("missing", "Only the missing"),
        toggle("reasons", "Say why"),
      ),
      h(
        "div",
        { class: "scroll-x" },
        h("table", { class: "games" }, h("thead", {}, head), h("tbody", { translate: "no" }, rows)),
      ),
    ];
  }

  /**
   * @param {"missing" | "reasons"} name
   * @param {string} label
   */
  function toggle(name, label) {
    const onchange = () => {
      filters[name] = !filters[name];
      saveLocal("reasons", filters.reasons);
      desk.draw();
    };
    return h(
      "label",
      { class: "check" },
      h("input", { type: "checkbox", id: `show-${name}`, checked: filters[name], onchange }),
      label,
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
      const notes = [
        game.words[seat],
        game.penalties[seat] && `penalty ${signed(game.penalties[seat])}`,
      ].filter(Boolean);
      const won = game.scores[seat] > game.scores[1 - seat];
      return h(
        "td",
        { class: `seat-of ${won ? "winner" : ""}` },
        h("span", { class: "muted" }, `${player.number} `),
        player.name,
        notes.length > 0 && h("small", {}, notes.join(", ")),
      );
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
    const why = filters.reasons && game.reason;
    return why
      ? [row, h("tr", { class: "reason" }, h("td"), h("td", { colspan: 4 }, game.reason))]
      : [row];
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
      return h(
        "div",
        {},
        actionButton(`Confirm ${score}–${against}`, confirm, "little primary"),
        h("small", {}, by),
      );
    });
    return [
      actionButton(
        played ? game.scores.join("–") : "Missing",
        () => entry.pick(game),
        played ? "little" : "little missing",
        { title },
      ),
      game.table && h("small", {}, h("a", online, played ? "Played online" : "Watch online")),
      ...sent,
    ];
  }

  return draw;
}
