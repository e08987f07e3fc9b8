/** The page of a puzzle quiz, where the player makes a move on a board. */

import { chooseExchange } from "/static/core/board/move-dialogs.js";
import { BoardInput } from "/static/core/board/board-input.js";
import { isFreeKey, listenForKeys } from "/static/core/board/keyboard.js";
import { seatCard, showUnseen } from "/static/core/board/panels.js";
import { toPlacedTiles } from "/static/core/board/scoring.js";
import { withQuery } from "/static/core/api.js";
import { button, byId, fill, h } from "/static/core/dom.js";
import { onClick, onSubmit } from "/static/core/forms.js";
import { reportErrors, speak, toast } from "/static/core/notices.js";
import { sentence } from "/static/core/format.js";
import { renderLesson, QuizSession } from "../quiz-session.js";

reportErrors(async () => {
  const first = await QuizSession.load();
  const rules = first.question?.puzzle?.rules;
  if (!rules) return location.reload();
  const input = new BoardInput(rules);
  const session = new QuizSession(first, ({ question }, isNew) => {
    const puzzle = question?.puzzle;
    // The end of the quiz is another page, and another board or tile set needs a new BoardInput.
    if (!puzzle || JSON.stringify(puzzle.rules) !== JSON.stringify(rules)) return location.reload();
    if (isNew) setOut(input, puzzle.position);
    const { best } = puzzle;
    button("exchange").disabled = puzzle.position.bag < rules.exchange_minimum;
    // Hiding these makes room for Next, which would otherwise be off a phone's screen.
    byId("controls").hidden = !!best;
    if (best) {
      input.hand.recall();
      input.hand.arrow = null;
    }
    input.ghosts = toPlacedTiles(best?.placed ?? []);
    input.draw();
    const solution = best && `The best move is ${best.text}, for ${best.score}.`;
    fill(byId("prompt"), solution ?? question.prompt);
    const href = withQuery("/analysis/position", { cgp: puzzle.position.cgp });
    const link = best && h("p", {}, h("a", { href }, "Analyse this position"));
    fill(byId("answers"), renderLesson(question.lesson), link);
  });

  /** @param {string} text */
  const make = (text) => session.take("guess", { text });
  const submit = () =>
    input.play.fault === undefined ? make(input.play.move) : toast(sentence(input.play.fault));
  input.onChange = () => {
    const { play, hand } = input;
    button("play").disabled = !hand.placed.length;
    button("play").textContent = play.fault === undefined ? `Play for ${play.score}` : "Play";
  };
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !isFreeKey(event) || !session.view.question?.verdict) return;
    event.preventDefault();
    session.take("next");
  });
  listenForKeys(input, submit, {});
  onClick("play", submit);
  onClick("exchange", async () => {
    const rack = input.hand.pieces.map(({ tile }) => tile);
    const move = await chooseExchange(input.tiles, rack, false);
    if (move) await make(move);
  });
  onSubmit("typed-move", async ({ move }, form) => (await make(move)) && form.reset());
  byId("rack-row").hidden = false;
  session.show(first);
}, byId("board"));

/**
 * @param {BoardInput} input
 * @param {Api["PositionView"]} position
 */
function setOut(input, { board, racks, scores, unseen, bag }) {
  input.hand.pieces = [];
  input.hand.arrow = null;
  input.hand.board = board;
  input.hand.redraw(racks[0]);
  const seats = scores.map((score, n) => seatCard(n ? "Opponent" : "You", [], score, !n));
  fill(byId("seats"), seats);
  showUnseen(input.tiles, unseen, bag);
  speak(`Find the best move. Rack: ${racks[0].map(input.tiles.spoken).join(", ")}`);
}
