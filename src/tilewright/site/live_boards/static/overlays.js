/** Draws each part of a live board that a stream can lay over its video. */

import { Board } from "/static/core/board/board.js";
import { showUnseen } from "/static/core/board/panels.js";
import { sceneAfter } from "/static/core/board/replay.js";
import { Tiles } from "/static/core/board/tiles.js";
import { api, ApiError } from "/static/core/api.js";
import { byId, fill, fillIfChanged, h } from "/static/core/dom.js";
import { capitalize, signed } from "/static/core/format.js";
import { pictures, place } from "./address.js";
import { formatRecord, lastMove, playerCard, rackOfTiles, winChanceBar } from "./parts.js";

const STANDINGS_MS = 5000;
const query = new URLSearchParams(location.search);
/** Scores and racks are of both players, unless the address names one. */
const seats = ["1", "2"].includes(query.get("player") ?? "")
  ? [Number(query.get("player")) - 1]
  : [0, 1];

/** @typedef {(view: Api["LiveBoardView"]) => unknown} Draw */

/** @type {Record<string, (frame: HTMLElement) => Draw>} */
const PARTS = {
  board(frame) {
    /** @type {Board} */
    let board;
    return ({ rules, sheet }) => {
      if (JSON.stringify(rules) !== JSON.stringify(board?.tiles.rules))
        board = new Board(frame, new Tiles(rules));
      board.show(sceneAfter(rules, sheet));
    };
  },
  scores: (frame) => (view) => {
    const players = seats.map((seat) => ({ ...view.players[seat], rack: null, win: null }));
    fillIfChanged(frame, [players, view.on_turn], () =>
      players.map((one, n) => playerCard(one, one.score, seats[n] === view.on_turn, pictures)),
    );
  },
  racks: (frame) => (view) => {
    const racks = seats.flatMap((seat) =>
      view.shows_racks ? [view.players[seat].rack ?? []] : [],
    );
    fill(frame, ...racks.map((rack) => rackOfTiles(new Tiles(view.rules), rack)));
  },
  unseen(frame) {
    fill(frame, h("div", { class: "panel", id: "unseen" }));
    return ({ rules, unseen, bag }) => showUnseen(new Tiles(rules), unseen, bag);
  },
  "last-play": (frame) => (view) => fill(frame, lastMove(view, view.sheet)),
  "win-chance"(frame) {
    let game = "";
    // The last figure stays while the engine works on the next, so that the bar does not blink.
    return ({ id, players, on_turn: onTurn, shows_racks: isShown }) => {
      const bar = winChanceBar(players);
      if (bar || id !== game || onTurn === null || !isShown) fill(frame, bar);
      game = id;
    };
  },
  standings(frame) {
    /** @type {Api["LiveBoardView"] | undefined} */
    let latest;
    const draw = () => latest && drawStandings(frame, latest);
    setInterval(draw, STANDINGS_MS);
    return (view) => {
      const isNewGame = view.id !== latest?.id;
      latest = view;
      if (isNewGame) draw();
    };
  },
};

/**
 * Sets up an overlay in its frame, whose type is then sized to fit the frame's width.
 * @param {HTMLElement} frame
 */
export function createOverlay(frame) {
  const { part = "", width } = frame.dataset;
  const share = ["scores", "racks"].includes(part) ? seats.length / 2 : 1;
  const fit = () => {
    frame.style.setProperty("--zoom", `${frame.clientWidth / (share * Number(width))}`);
    frame.style.setProperty("--width", `${frame.clientWidth}px`);
  };
  new ResizeObserver(fit).observe(byId("live"));
  fit();
  return PARTS[part](frame);
}

/**
 * @param {HTMLElement} frame
 * @param {Api["LiveBoardView"]} view
 */
async function drawStandings(frame, { id, players }) {
  const params = { event: place.event, board: id, count: query.get("count") };
  const table = await api.get("/live/{event}/boards/{board}/standings", params).catch((error) => {
    if (!(error instanceof ApiError)) throw error;
  });
  if (!table) return;
  const when = table.round ? `after round ${table.round}` : "before round 1";
  const title = capitalize(
    `${table.division ? `division ${table.division}` : "standings"} ${when}`,
  );
  const rows = table.standings.map((line, n) =>
    h(
      "tr",
      { class: players.some((player) => player.id === line.id) && "at-board" },
      h("td", { class: "number" }, table.round ? line.rank : n + 1),
      h("th", { scope: "row", translate: "no" }, line.name),
      h("td", { class: "number" }, formatRecord(line)),
      h("td", { class: "number" }, signed(line.spread)),
    ),
  );
  fill(frame, h("div", { class: "panel" }, h("h2", {}, title), h("table", {}, rows)));
}
