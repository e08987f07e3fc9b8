/** The dialog for changing one game: its starter, board, penalties, forfeits and pairing. */

import { h, inRow } from "/static/core/dom.js";
import { actionButton, fields, formDialog, numberField, selectField } from "/static/core/fields.js";
import { pairByHand } from "./pairing-dialogs.js";

const RESULTS = /** @type {const} */ ([
  ["win", "A win", "bye"],
  ["loss", "A loss", "forfeit"],
  ["tie", "A tie", "drawn"],
  ["nothing", "Nothing", "unplayed"],
]);

/**
 * @param {import("./desk.js").Desk} desk
 * @param {Api["EventRoundView"]} view
 * @param {Api["EventGameView"]} game
 * @param {Api["EventPlayerView"][]} players
 */
export function gameMenu(desk, view, game, players) {
  const { round } = view;
  const [first, second] = players;
  const ofFirst = { round, player: first.id };

  /** @param {() => void} close */
  function content(close) {
    /** @type {(label: string, command: import("./desk.js").Command) => HTMLElement} */
    const button = (label, command) =>
      actionButton(label, async () => (await desk.run(command)) && close(), "little");
    const change = () => (close(), pairByHand(desk, view, first.id));
    const limits = { min: -2000, max: 2000, placeholder: "Points of spread" };
    const penalties = players.map(({ name }, seat) =>
      numberField(`penalty${seat}`, `Penalty on ${name}`, -game.penalties[seat] || "", limits),
    );
    const forfeits = players.map(({ id, name }) =>
      button(`${name} forfeits`, { action: "forfeit", round, player: id }),
    );
    const clearable = second ? game.scores.length > 0 : game.forfeited;
    const clear = second ? "Clear the result" : "Put the game back";
    return [
      game.reason && h("p", { class: "muted" }, game.reason),
      fields(second ? starterFields(game, players) : byeFields(game)),
      fields(penalties),
      inRow(
        clearable && button(clear, { action: "clear", ...ofFirst }),
        game.kind !== "forfeit" && forfeits,
        actionButton("Change the opponent", change, "little"),
        button("Unpair", { action: "unpair", ...ofFirst, division: desk.division.id }),
      ),
    ];
  }

  const title = players.map(({ name }) => name).join(" v ");
  return formDialog(`${title}, ${desk.roundName(round)}`, content, "Save", async (values) => {
    const starter = players.find(({ id }) => `${id}` === values.starter);
    const starts = Boolean(starter) && (starter !== first || !isStarterKnown(game));
    const [board, spread] = [Number(values.board), Number(values.spread)];
    if (second && (starts || board !== game.board))
      await desk.run({ action: "rearrange", round, player: (starter ?? first).id, starts, board });
    const [result, , kind] = RESULTS.find(([name]) => name === values.result) ?? [];
    if (result && (kind !== game.kind || spread !== game.scores[0]))
      await desk.run({ action: "award", ...ofFirst, result, spread });
    for (const [seat, player] of players.entries()) {
      const points = Number(values[`penalty${seat}`]);
      if (points + game.penalties[seat])
        await desk.run({ action: "penalty", round, player: player.id, points });
    }
  });
}

/** @param {Api["EventGameView"]} game */
export const isStarterKnown = ({ start }) => start === "balanced" || start === "fixed";

/**
 * @param {Api["EventGameView"]} game
 * @param {Api["EventPlayerView"][]} players
 */
function starterFields(game, players) {
  const starters = players.map(({ id, name }) => [`${id}`, name]);
  if (!isStarterKnown(game)) starters.unshift(["", "Not known"]);
  return [
    selectField("starter", "Goes first", starters),
    numberField("board", "Board", game.board || "", { min: 1 }),
  ];
}

/** @param {Api["EventGameView"]} game */
function byeFields(game) {
  const results = RESULTS.map(([name, label]) => [name, label]);
  const current = RESULTS.find(([, , kind]) => kind === game.kind)?.[0];
  return [
    selectField("result", "Counts as", results, current),
    numberField("spread", "Spread", game.scores[0], { min: -2000, required: true }),
  ];
}
