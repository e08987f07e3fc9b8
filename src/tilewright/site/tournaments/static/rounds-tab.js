/** One round: its games, which results are missing, and the way to enter them. */

import { get } from "/static/core/api.js";
import { byId, h, icon, fillIfChanged } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { capitalize, pluralize, signed } from "/static/core/format.js";
import { numbered } from "./desk.js";
import { gameMenu, isSettled } from "./game-menu.js";
import { pairAnotherWay, pairByHand, playOnBoards } from "./pairing-dialogs.js";
import { described } from "./round-plans.js";
import { ScoreEntry } from "./score-entry.js";
import { alone, eventPath } from "./event-page.js";

/** @param {import("./desk.js").Desk} desk */
export function roundsTab(desk) {
  const entry = new ScoreEntry(desk);
  const showing = { missing: false, reasons: loadLocal("reasons") ?? true };
  let [latest, shown] = [0, 0]; // so that a slow answer does not replace a newer one

  async function draw() {
    const [{ id, players, schedule, last_paired: paired }, round] = [desk.division, desk.round];
    const drawing = ++latest;
    drawRounds();
    const others = desk.view.divisions.filter((one) => one.id !== id);
    const rounds = await Promise.all([
      load(desk.division, round),
      ...others.map((one) => load(one, one.on_show)),
    ]);
    if (id !== desk.division.id || round !== desk.round || drawing < shown) return;
    shown = drawing;
    entry.show(rounds);
    const [{ view }] = rounds;
    const state = [id, view, players, schedule, paired, desk.division.next_to_pair, showing];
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
    const view = await get(`${eventPath}/divisions/${division.id}/rounds/${round}`);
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
          onclick: () => desk.open(round),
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
    const lacking = boards.length;
    const where = lacking <= 8 && boards.every(Boolean) ? `: board ${boards.join(", ")}` : "";
    const suffix = `${round}${desk.view.divisions.length > 1 ? `-d${division}` : ""}`;
    /** @type {(page: string, label: string) => false | HTMLElement} */
    const link = (page, label) =>
      games.length > 0 &&
      h(
        "a",
        { class: "button little", href: `${eventPath}/${page}-${suffix}`, target: "_blank" },
        label,
      );
    const due = round === desk.division.next_to_pair && round <= desk.division.schedule.length;
    const orders = desk.directs && [
      due && actionButton("Pair…", () => pairAnotherWay(desk, round), "little"),
      desk.division.players.length > 1 &&
        actionButton("Pair by hand", () => pairByHand(desk, view), "little", { id: "by-hand" }),
      lacking > 0 && actionButton("Play online", () => playOnBoards(desk, round), "little"),
      games.length > 0 &&
        actionButton(
          "Unpair",
          () => desk.act({ action: "unpair", division, round }),
          "little danger",
        ),
    ];
    const state = lacking
      ? `${lacking} missing${where}`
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
        state && h("span", { class: `badge ${lacking ? "caution" : "accent"}` }, state),
      ),
      h(
        "div",
        { class: "row" },
        link("pairings", "Print pairings"),
        link("slips", "Print slips"),
        orders,
      ),
    );
  }

  /** @param {Api["EventRoundView"]} view */
  function body(view) {
    const players = new Map(desk.division.players.map((player) => [player.id, player]));
    const named = (/** @type {number[]} */ ids) => ids.flatMap((id) => players.get(id) ?? []);
    const plan = desk.division.schedule[view.round - 1];
    if (!view.games.length) {
      const [, title, about] = described(plan?.method ?? "");
      return [h("p", { class: "muted" }, "Not paired yet.", plan && ` ${title}: ${about}`)];
    }
    const waiting = named(view.unpaired).map(numbered);
    const listed = view.games.filter(({ scores }) => !showing.missing || !scores.length);
    const settled = view.games.every((game) => game.kind !== "game" || isSettled(game));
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
    const rows = listed.flatMap((game) => rowsOf(view, game, named(game.players)));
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
      showing[name] = !showing[name];
      saveLocal("reasons", showing.reasons);
      desk.draw();
    };
    return h(
      "label",
      { class: "check" },
      h("input", { type: "checkbox", id: `show-${name}`, checked: showing[name], onchange }),
      label,
    );
  }

  /**
   * @param {Api["EventRoundView"]} view
   * @param {Api["EventGameView"]} game
   * @param {Api["EventPlayerView"][]} players
   */
  function rowsOf(view, game, players) {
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
    };
    const row = h(
      "tr",
      {},
      h("td", { class: "board-number" }, game.board || ""),
      first,
      h("td", { class: "score" }, second ? result(view, game, players) : alone(game)),
      second ?? h("td"),
      h(
        "td",
        { class: "tools" },
        desk.directs &&
          h(
            "button",
            { ...more, onclick: () => gameMenu(desk, view, game, players) },
            icon("more"),
          ),
      ),
    );
    const why = showing.reasons && game.reason;
    return why
      ? [row, h("tr", { class: "reason" }, h("td"), h("td", { colspan: 4 }, game.reason))]
      : [row];
  }

  /**
   * @param {Api["EventRoundView"]} view
   * @param {Api["EventGameView"]} game
   * @param {Api["EventPlayerView"][]} players
   */
  function result({ round }, game, players) {
    const played = game.scores.length > 0;
    const title = played ? "Correct this result" : "Enter this result";
    const sent = game.claims.map(({ player, scores: [score, against] }) => {
      const [word, their_word] = game.players.map(
        (id) => game.claims.find((one) => one.player === id)?.word ?? "",
      );
      const command = {
        action: "score",
        round,
        player: game.players[0],
        opponent: game.players[1],
        score,
        against,
        word,
        their_word,
      };
      const by = `sent by ${players.find(({ id }) => id === player)?.name}`;
      return h(
        "div",
        {},
        actionButton(`Confirm ${score}–${against}`, () => desk.act(command), "little primary"),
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
      game.table &&
        h(
          "small",
          {},
          h(
            "a",
            { href: `/games/${game.table}`, target: "_blank" },
            played ? "Played online" : "Watch online",
          ),
        ),
      ...sent,
    ];
  }

  return draw;
}
