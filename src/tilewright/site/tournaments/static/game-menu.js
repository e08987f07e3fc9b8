/** All that a director can do to one game, beyond its score. */

import { h } from "/static/core/dom.js";
import { actionButton, formDialog, selectField, fields, numberField } from "/static/core/fields.js";
import { pairByHand } from "./pairing-dialogs.js";

const RESULTS = { bye: "win", forfeit: "loss", drawn: "tie", unplayed: "nothing", game: "" };

/**
 * @param {import("./desk.js").Desk} desk
 * @param {Api["EventRoundView"]} view
 * @param {Api["EventGameView"]} game
 * @param {Api["EventPlayerView"][]} players
 */
export function gameMenu(desk, view, game, players) {
  const { round } = view;
  const [first, second] = players;
  /** @type {(action: string, player: Api["EventPlayerView"], more?: object) => Promise<unknown>} */
  const order = (action, player, more = {}) =>
    desk.act({ action, round, player: player.id, ...more });

  /** @param {() => void} close */
  function content(close) {
    /** @type {(label: string, work: () => Promise<unknown>) => HTMLElement} */
    const button = (label, work) =>
      actionButton(label, async () => (await work()) && close(), "little");
    const penalties = players.map(({ name }, seat) =>
      numberField(`penalty${seat}`, `Penalty on ${name}`, -game.penalties[seat] || "", {
        min: -2000,
        max: 2000,
        placeholder: "Points of spread",
      }),
    );
    const clearable = second ? game.scores.length > 0 : game.forfeited;
    return [
      game.reason && h("p", { class: "muted" }, game.reason),
      fields(second ? seating(game, players) : worth(game)),
      fields(penalties),
      h(
        "div",
        { class: "row" },
        clearable &&
          button(second ? "Clear the result" : "Put the game back", () => order("clear", first)),
        players.map(
          (one) =>
            game.kind !== "forfeit" && button(`${one.name} forfeits`, () => order("forfeit", one)),
        ),
        button("Change the opponent", async () => (close(), pairByHand(desk, view, first.id))),
        button("Unpair", () => order("unpair", first, { division: desk.division.id })),
      ),
    ];
  }

  const title = players.map(({ name }) => name).join(" v ");
  return formDialog(`${title}, ${desk.roundName(round)}`, content, "Save", async (values) => {
    const starter = players.find(({ id }) => `${id}` === values.starter);
    const starts = Boolean(starter) && (starter !== first || !isSettled(game));
    const [board, spread] = [Number(values.board), Number(values.spread)];
    if (second && (starts || board !== game.board))
      await order("rearrange", starter ?? first, { starts, board });
    if (!second && (values.result !== RESULTS[game.kind] || spread !== game.scores[0]))
      await order("award", first, { result: values.result, spread });
    for (const [seat, player] of players.entries()) {
      const points = Number(values[`penalty${seat}`]);
      if (points + game.penalties[seat]) await order("penalty", player, { points });
    }
  });
}

/** @param {Api["EventGameView"]} game */
export const isSettled = ({ start }) => start === "balanced" || start === "fixed";

/**
 * @param {Api["EventGameView"]} game
 * @param {Api["EventPlayerView"][]} players
 */
function seating(game, players) {
  /** @type {[string, string][]} */
  const starters = players.map(({ id, name }) => [`${id}`, name]);
  if (!isSettled(game)) starters.unshift(["", "Not known"]);
  return [
    selectField("starter", "Goes first", starters),
    numberField("board", "Board", game.board || "", { min: 1 }),
  ];
}

/** @param {Api["EventGameView"]} game */
function worth(game) {
  /** @type {[string, string][]} */
  const results = [
    ["win", "A win"],
    ["loss", "A loss"],
    ["tie", "A tie"],
    ["nothing", "Nothing"],
  ];
  return [
    selectField("result", "Counts as", results, RESULTS[game.kind]),
    numberField("spread", "Spread", game.scores[0], { min: -2000, required: true }),
  ];
}
