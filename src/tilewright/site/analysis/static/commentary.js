/** The text beside the analysis board, which describes the current turn or variation. */

import { notation } from "/static/core/board/panels.js";
import { h, inRow, smallPrint } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { capitalize, sentence, signed } from "/static/core/format.js";
import { isMistake } from "./review-panel.js";

/**
 * @param {import("./state.js").AnalysisState} state
 * @param {() => void} fillRack
 */
export function describeVariation(state, fillRack) {
  const { bag, racks } = state.current.position;
  const moves = state.variation.flatMap(({ move, phonies }) =>
    move ? `${move.text}${phonies.length ? "*" : ""} ${move.score}` : [],
  );
  const phonies = state.variation.flatMap((step) => step.phonies).join(", ");
  const draw = bag > 0 && racks[0].length < 7 && actionButton("Draw tiles", fillRack, "little");
  const label = state.record ? "Back to the game" : "Back to the start";
  const leave = () => state.goTo(state.turn);
  const back = actionButton(label, leave, "little", { id: "leave-variation" });
  return [
    h("strong", {}, moves.length ? "A variation" : "Another rack"),
    moves.length > 0 && h("p", { class: "small", translate: "no" }, moves.join(", ")),
    phonies && h("p", { class: "small bad" }, `Not in the word list: ${phonies}.`),
    inRow(draw, back),
  ];
}

/**
 * @param {import("./state.js").AnalysisState} state
 * @param {Api["GradedTurnView"] | undefined} graded
 * @param {import("./retry.js").MistakeRetry} retry
 * @param {string} [outdatedVerdict] What an outdated review said about the turn.
 */
export function describeTurn({ record, played, names, turn }, graded, retry, outdatedVerdict) {
  if (!record) return [smallPrint("Put tiles on the board to try a move, or ask the engine.")];
  const { sheet } = record;
  const start = played ? sheet.indexOf(played) : sheet.findLastIndex((line) => line.turn);
  const end = sheet.findIndex((line, index) => index > start && line.turn);
  // Challenges, penalties and leftover tiles have lines of their own after the turn's line.
  const later = sheet.slice(start + 1, end < 0 ? undefined : end);
  const laterText = later.map((x) => `${names[x.seat]}: ${x.text}, ${signed(x.points)}.`).join(" ");
  const notes = [
    ...(turn === 1 ? record.notes : []),
    ...(played ? [played, ...later] : []).flatMap((line) => line.notes),
  ];
  // A mistake's answer, and any note that might give it away, stay hidden until they are asked for.
  const isHidden = !!graded && isMistake(graded) && !retry.revealed.has(graded.turn);
  const score = played?.kind === "play" && ` for ${played.points}`;
  const move = played && [`${turn}. ${names[played.seat]}: `, notation(played.text), score];
  const notesBox = h("p", { class: "note small scroller notes", tabindex: 0 }, notes.join("\n"));
  const ending = record.about.how ? "The end" : "The record stops here";
  return [
    move ? h("strong", { translate: "no" }, ...move) : h("strong", {}, ending),
    laterText && smallPrint(laterText),
    ...(graded ? describeGrade(graded, names, retry, isHidden) : []),
    outdatedVerdict && smallPrint(`An out-of-date review said: ${outdatedVerdict}`),
    notes.length > 0 && !isHidden && notesBox,
  ];
}

/**
 * @param {Api["GradedTurnView"]} graded
 * @param {string[]} names
 * @param {import("./retry.js").MistakeRetry} retry
 * @param {boolean} isHidden Whether to leave out all that gives the best move away.
 */
function describeGrade(graded, names, retry, isHidden) {
  const flags = graded.flags.map(({ kind, seat, text }) => {
    const shown = isHidden && kind === "missed-bingo" ? "missed a bingo" : text;
    return sentence(seat === graded.seat ? shown : `${names[seat]} ${shown}`);
  });
  const grade = h("b", { class: `grade ${graded.grade}` }, `${capitalize(graded.grade)}.`);
  const start = () => retry.start([graded]);
  const reveal = () => (retry.revealed.add(graded.turn), retry.state.onChange());
  const buttons = [
    actionButton("Find a better move", start, "little primary", { id: "retry-this" }),
    actionButton("Show the answer", reveal, "little", { id: "reveal" }),
  ];
  const verdict = isHidden ? grade : graded.verdict;
  return [
    h("p", { class: "small", id: "verdict" }, verdict, " ", flags.join(" ")),
    graded.luck !== null && smallPrint(`Luck of this rack: ${signed(Math.round(graded.luck))}.`),
    isHidden && inRow(buttons),
  ];
}
