/** What is said beside the analysis board about the turn that it shows. */

import { notation } from "/static/core/board/panels.js";
import { h } from "/static/core/dom.js";
import { capitalize, sentence, signed } from "/static/core/format.js";
import { isMistake } from "./review-panel.js";

/**
 * @param {import("./state.js").AnalysisState} study
 * @param {() => void} fillRack
 */
export function aboutVariation(study, fillRack) {
  const { position } = study.here;
  const steps = study.variation.flatMap(({ step, phonies }) =>
    step ? `${step.text}${phonies.length ? "*" : ""} ${step.score}` : [],
  );
  const phonies = study.variation.flatMap((branch) => branch.phonies);
  return [
    h("strong", {}, steps.length ? "A variation" : "Another rack"),
    steps.length > 0 && h("p", { class: "small", translate: "no" }, steps.join(", ")),
    phonies.length > 0 &&
      h("p", { class: "small bad" }, `Not in the word list: ${phonies.join(", ")}.`),
    h(
      "div",
      { class: "row" },
      position.bag > 0 &&
        position.racks[0].length < 7 &&
        h("button", { class: "button little", onclick: fillRack }, "Draw tiles"),
      h(
        "button",
        { class: "button little", id: "leave-variation", onclick: () => study.goTo(study.turn) },
        study.record ? "Back to the game" : "Back to the start",
      ),
    ),
  ];
}

/**
 * @param {import("./state.js").AnalysisState} study
 * @param {Api["GradedTurnView"] | undefined} graded
 * @param {import("./retry.js").MistakeRetry} retry
 * @param {string} [earlier] What a review that is out of date said of the turn.
 */
export function aboutTurn(study, graded, retry, earlier) {
  const { record, played, names } = study;
  if (!record)
    return [
      h("p", { class: "muted small" }, "Put tiles on the board to try a move, or ask the engine."),
    ];
  const start = played
    ? record.sheet.indexOf(played)
    : record.sheet.findLastIndex((line) => line.turn);
  const end = record.sheet.findIndex((line, n) => n > start && line.turn);
  const after = record.sheet.slice(start + 1, end < 0 ? undefined : end);
  const follows = after
    .map((line) => `${names[line.seat]}: ${line.text}, ${signed(line.points)}.`)
    .join(" ");
  const notes = [
    ...(study.turn === 1 ? record.notes : []),
    ...(played ? [played, ...after] : []).flatMap((line) => line.notes),
  ];
  return [
    played
      ? h(
          "strong",
          { translate: "no" },
          `${study.turn}. ${names[played.seat]}: `,
          notation(played.text),
          played.kind === "play" && ` for ${played.points}`,
        )
      : h("strong", {}, record.about.how ? "The end" : "The record stops here"),
    follows && h("p", { class: "muted small" }, follows),
    ...(graded ? verdict(graded, names, retry) : []),
    earlier && h("p", { class: "muted small" }, `An out-of-date review said: ${earlier}`),
    notes.length > 0 &&
      !isHidden(graded, retry) &&
      h("p", { class: "note small scroller notes", tabindex: 0 }, notes.join("\n")),
  ];
}

/**
 * @param {Api["GradedTurnView"]} graded
 * @param {string[]} names
 * @param {import("./retry.js").MistakeRetry} retry
 */
function verdict(graded, names, retry) {
  const hidden = isHidden(graded, retry);
  const flags = graded.flags.map(({ kind, seat, text }) => {
    const said = hidden && kind === "missed-bingo" ? "missed a bingo" : text;
    return sentence(seat === graded.seat ? said : `${names[seat]} ${said}`);
  });
  const reveal = () => (retry.answered.add(graded.turn), retry.study.onChange());
  return [
    h(
      "p",
      { class: "small", id: "verdict" },
      hidden
        ? h("b", { class: `grade ${graded.grade}` }, `${capitalize(graded.grade)}.`)
        : graded.verdict,
      " ",
      flags.join(" "),
    ),
    graded.luck !== null &&
      h("p", { class: "muted small" }, `Luck of this rack: ${signed(Math.round(graded.luck))}.`),
    hidden &&
      h(
        "div",
        { class: "row" },
        h(
          "button",
          {
            class: "button little primary",
            id: "retry-this",
            onclick: () => retry.start([graded]),
          },
          "Find a better move",
        ),
        h("button", { class: "button little", id: "reveal", onclick: reveal }, "Show the answer"),
      ),
  ];
}

/**
 * A mistake's answer, and any note that may give it away, wait until they are asked for.
 * @param {Api["GradedTurnView"] | undefined} graded
 * @param {import("./retry.js").MistakeRetry} retry
 */
function isHidden(graded, retry) {
  return !!graded && isMistake(graded) && !retry.answered.has(graded.turn);
}
