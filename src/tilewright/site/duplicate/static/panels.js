/** The panels beside a duplicate board: the scores, the status, the standings and the rounds. */

import { notation, seatCard, seatNote } from "/static/core/board/panels.js";
import { joinTiles } from "/static/core/board/tiles.js";
import { badge, byId, emptyNote, fillIfChanged, h, smallPrint } from "/static/core/dom.js";
import { pluralize, percent, signed } from "/static/core/format.js";
import { standingsTable } from "./standings.js";

/** @param {Api["DuplicateSession"]} session */
export function showPanels(session) {
  const { phase, round, rounds, standings, top, revision, entered } = session;
  const own = standings.find(({ you }) => you);
  const clock = phase === "open" && h("span", { class: "clock running countdown", role: "timer" });
  fillIfChanged(byId("seats"), [own?.total, top, round, phase], () => [
    own && seatCard("You", [top > 0 && seatNote(percent(own.share))], own.total, false),
    seatCard("Top", [round > 0 && seatNote(`round ${round}`)], top, false, clock),
  ]);
  fillIfChanged(byId("status"), [revision, entered], () => statusLines(session, own));
  /** @param {Api["DuplicateStanding"]} standing */
  const progress = ({ final, last }) =>
    phase === "open" ? final && "has finished" : last && describePlay(last);
  fillIfChanged(byId("standings"), [standings, phase], () => standingsTable(standings, progress));
  const lines = () =>
    rounds.length
      ? h("ol", { class: "list rounds", translate: "no" }, rounds.map(roundItem))
      : emptyNote("Each round’s top shows here when it closes.");
  if (fillIfChanged(byId("rounds"), rounds, lines))
    byId("rounds").scrollTop = byId("rounds").scrollHeight;
}

/**
 * @param {Api["DuplicateSession"]} session
 * @param {Api["DuplicateStanding"] | undefined} own
 */
function statusLines({ phase, rounds, yours, final, host, redrawn, bag, standings, ends_in }, own) {
  const last = rounds.at(-1);
  if (phase === "waiting") {
    const next = host ? "Send the link, and start when all are here." : "Its host starts the game.";
    return [h("strong", {}, `${pluralize(standings.length, "player")} here`), smallPrint(next)];
  }
  if (phase === "open") {
    const title = final ? "Waiting for the others" : "Find the top play";
    const ending = final ? "." : ". You can still change it.";
    const wentBack = redrawn && " The last rack’s tiles went back, for a playable mix.";
    return [
      h("strong", {}, own ? title : "You are watching"),
      yours && smallPrint("Submitted: ", describePlay(yours), ending),
      smallPrint(`${bag} in the bag.`, wentBack),
    ];
  }
  const behind = last && last.top.points - (last.yours?.points ?? 0);
  const verdict = behind ? `${behind} behind the top` : "You found the top!";
  const countdown = ["Next rack in ", h("span", { class: "countdown" })];
  const ownPlay = last?.yours
    ? ["Yours: ", describePlay(last.yours), "."]
    : "You submitted nothing.";
  const result = own && last ? `Game over: ${percent(own.share, 1)} of the top` : "Game over";
  return [
    h("strong", {}, phase === "over" ? result : own ? verdict : "The round is closed"),
    last && smallPrint("The top: ", describePlay(last.top), "."),
    last && own && smallPrint(ownPlay),
    ends_in !== null && h("p", { class: "muted small", "aria-hidden": "true" }, countdown),
  ];
}

/** @param {Api["DuplicatePlayView"]} submitted */
function describePlay({ text, points, phonies, bonus }) {
  const fault = phonies.length > 0 && `, as ${phonies.join(", ")} is not in the word list`;
  const solo = bonus > 0 && `, and ${bonus} as the only one`;
  return h("span", {}, notation(text), ` for ${points}`, fault, solo);
}

/** @type {(round: Api["ClosedRound"], index: number) => HTMLElement} */
function roundItem({ rack, top, yours }, index) {
  const behind = top.points - (yours?.points ?? 0);
  const own = yours && [notation(yours.text), yours.phonies.length > 0 && "*", ` ${yours.points}`];
  const title = h("b", {}, `${index + 1}. `, notation(top.text), ` ${top.points}`);
  const details = h("p", { class: "muted" }, joinTiles(rack), yours && " · yours: ", own);
  const verdict = behind ? badge(signed(-behind)) : badge("top", "accent");
  return h("li", {}, h("div", { class: "grow" }, title, details), yours && verdict);
}
