/** Lays out the scoreboard as screens for the projector, with a card for each player. */

import { api } from "/static/core/api.js";
import { fill, h } from "/static/core/dom.js";
import { eventId } from "/static/tournaments/event-page.js";
import { portrait } from "./portrait.js";
import { numbered } from "./projector-tables.js";

const CARD_SHAPE = 5.3; // a card's least width, as a multiple of its contents' height
const MIN_CARD_HEIGHT = 66; // pixels
const [CARDS, LARGE_FIELD, LARGE_FIELD_CARDS] = [24, 120, 36]; // about this many fill a screen
const MIN_NAME_SCALE = 0.65;

/**
 * @param {number} division 0 for every division.
 * @returns {Promise<import("./projector-tables.js").Layout>}
 */
export async function loadScoreboard(division) {
  const every = await api.get("/events/{event}/scoreboard", { event: eventId });
  const shown = every.filter(({ id, lines }) => lines.length && (!division || id === division));
  return (screen) =>
    shown.flatMap(({ title, lines }) => {
      const grid = chooseGrid(lines.length, screen.clientWidth, screen.clientHeight);
      const each = grid.across * grid.down;
      const count = Math.ceil(lines.length / each);
      const earliest = Math.min(...lines.map((line) => line.next_round ?? Infinity));
      return Array.from({ length: count }, (_, n) => ({
        title: numbered(title, n, count),
        draw: () => draw(screen, lines.slice(n * each, (n + 1) * each), grid, earliest),
      }));
    });
}

/**
 * Returns the columns and rows that give the largest cards, on as few screens as stay readable.
 * @param {number} players
 * @param {number} width
 * @param {number} height
 */
function chooseGrid(players, width, height) {
  const cards = players > LARGE_FIELD ? LARGE_FIELD_CARDS : CARDS;
  const least = Math.max(Math.sqrt((width * height) / cards / CARD_SHAPE), MIN_CARD_HEIGHT);
  const mostAcross = Math.max(Math.round(width / least / CARD_SHAPE), 1);
  const mostDown = Math.max(Math.round(height / least), 1);
  const each = Math.ceil(players / Math.ceil(players / (mostAcross * mostDown)));
  const grids = Array.from({ length: mostAcross }, (_, n) => {
    const [across, down] = [n + 1, Math.ceil(each / (n + 1))];
    return { across, down, size: Math.min(height / down, width / across / CARD_SHAPE) };
  });
  return grids.reduce((best, grid) => (grid.size > best.size ? grid : best));
}

/**
 * @param {HTMLElement} screen
 * @param {Api["ScoreboardLine"][]} lines
 * @param {{ across: number, down: number, size: number }} grid
 * @param {number} earliest The first round that anyone in the division has still to play.
 */
function draw(screen, lines, { across, down, size }, earliest) {
  const look = { class: "scoreboard", "--across": across, "--down": down, "--size": `${size}px` };
  const list = h(
    "ol",
    look,
    lines.map((line) => card(line, earliest)),
  );
  fill(screen, list);
  // A long name is set in smaller type. Only one that still does not fit is cut short.
  const names = [...list.querySelectorAll("h3")];
  const scales = names.map((name) => (name.clientWidth - 2) / name.scrollWidth);
  names.forEach((name, n) => {
    if (scales[n] < 1 && name.scrollWidth > name.clientWidth)
      name.style.setProperty("--scale", `${Math.max(0.97 * scales[n], MIN_NAME_SCALE)}`);
  });
}

/** @type {(line: Api["ScoreboardLine"], earliest: number) => HTMLElement} */
function card(line, earliest) {
  const { last_result: result, next_round: round, next_board: board } = line;
  const prize = line.prize && h("small", {}, line.has_place_prize ? "Prize" : line.prize);
  const last = [h("b", { class: line.last_tone }, result), ` ${line.last_opponent}`];
  // Whoever has finished is a round ahead, and would seem to share a board with those who have not.
  const seat = round === earliest ? `Board ${board}` : `Rd ${round}, board ${board}`;
  const next = [round && h("b", {}, board ? seat : `Round ${round}`), ` ${line.next_opponent}`];
  return h(
    "li",
    { class: line.prize && (line.has_place_prize ? "has-place-prize" : "has-class-prize") },
    h("div", { class: "place" }, h("b", { class: line.place > 99 && "long" }, line.place), prize),
    portrait(line.player, line.name, line.photo, "eager"),
    h("h3", {}, line.name),
    h("b", { class: "record" }, line.record),
    h("p", { class: "last" }, result && last),
    h("span", { class: "spread" }, line.spread),
    h("p", { class: line.points ? "next" : "next wide" }, line.next_opponent && next),
    line.points && h("span", { class: "points" }, line.points),
  );
}
