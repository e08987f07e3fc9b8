/** The panels beside a duplicate board: the scores, the status, the standings and the rounds. */

import { notation, seatCard } from "/static/core/board/panels.js";
import { joinTiles } from "/static/core/board/tiles.js";
import { byId, h, fillIfChanged } from "/static/core/dom.js";
import { pluralize, percent, signed } from "/static/core/format.js";
import { standingsTable } from "./standings.js";

/** @param {Api["DuplicateSession"]} session */
export function showPanels(session) {
  const { phase, round, rounds, standings, top } = session;
  const own = standings.find(({ you }) => you);
  const aside = (/** @type {string} */ text) => h("span", { class: "muted small" }, text);
  const clock = phase === "open" && h("span", { class: "clock running countdown", role: "timer" });
  fillIfChanged(byId("seats"), [own?.total, top, round, phase], () => [
    own && seatCard("You", [top > 0 && aside(percent(own.share))], own.total, false),
    seatCard("Top", [round > 0 && aside(`round ${round}`)], top, false, clock),
  ]);
  fillIfChanged(byId("status"), [session.revision, session.entered], () =>
    statusLines(session, own),
  );
  fillIfChanged(byId("standings"), [standings, phase], () =>
    standingsTable(standings, ({ final, last }) =>
      h(
        "p",
        { class: "muted" },
        phase === "open" ? final && "has finished" : last && describePlay(last),
      ),
    ),
  );
  const lines = () =>
    rounds.length
      ? h("ol", { class: "list rounds", translate: "no" }, rounds.map(roundItem))
      : h("p", { class: "empty" }, "Each round’s top shows here when it closes.");
  if (fillIfChanged(byId("rounds"), rounds, lines))
    byId("rounds").scrollTop = byId("rounds").scrollHeight;
}

/**
 * @param {Api["DuplicateSession"]} session
 * @param {Api["DuplicateStanding"] | undefined} own
 */
function statusLines({ phase, rounds, yours, final, host, redrawn, bag, standings, ends_in }, own) {
  /** @param {import("/static/core/dom.js").Child[]} parts */
  const note = (...parts) => h("p", { class: "muted small" }, parts);
  const last = rounds.at(-1);
  if (phase === "waiting") {
    const next = host ? "Send the link, and start when all are here." : "Its host starts the game.";
    return [h("strong", {}, `${pluralize(standings.length, "player")} here`), note(next)];
  }
  if (phase === "open") {
    const title = final ? "Waiting for the others" : "Find the top play";
    return [
      h("strong", {}, own ? title : "You are watching"),
      yours && note("Submitted: ", describePlay(yours), final ? "." : ". You can still change it."),
      note(
        `${bag} in the bag.`,
        redrawn && " The last rack’s tiles went back, for a playable mix.",
      ),
    ];
  }
  const behind = last && last.top.points - (last.yours?.points ?? 0);
  const verdict = behind ? `${behind} behind the top` : "You found the top!";
  const countdown = ["Next rack in ", h("span", { class: "countdown" })];
  const result = own && last ? `Game over: ${percent(own.share, 1)} of the top` : "Game over";
  return [
    h("strong", {}, phase === "over" ? result : own ? verdict : "The round is closed"),
    last && note("The top: ", describePlay(last.top), "."),
    last &&
      own &&
      note(
        ...(last.yours ? ["Yours: ", describePlay(last.yours), "."] : ["You submitted nothing."]),
      ),
    ends_in !== null && h("p", { class: "muted small", "aria-hidden": "true" }, countdown),
  ];
}

/** @param {Api["DuplicatePlayView"]} submitted */
function describePlay({ text, points, phonies, bonus }) {
  const fault = phonies.length > 0 && `, as ${phonies.join(", ")} is not in the word list`;
  const solo = bonus > 0 && `, and ${bonus} as the only one`;
  return h("span", {}, notation(text), ` for ${points}`, fault, solo);
}

/**
 * @param {Api["ClosedRound"]} round
 * @param {number} index
 */
function roundItem({ rack, top, yours }, index) {
  const behind = top.points - (yours?.points ?? 0);
  const own = yours
    ? [notation(yours.text), yours.phonies.length > 0 && "*", ` ${yours.points}`]
    : [];
  return h(
    "li",
    {},
    h(
      "div",
      { class: "grow" },
      h("b", {}, `${index + 1}. `, notation(top.text), ` ${top.points}`),
      h("p", { class: "muted" }, joinTiles(rack), yours && " · yours: ", own),
    ),
    yours &&
      h("span", { class: `badge ${behind ? "" : "accent"}` }, behind ? signed(-behind) : "top"),
  );
}
