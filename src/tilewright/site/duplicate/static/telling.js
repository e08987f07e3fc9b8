/** What stands beside a board of duplicate. */

import { notation, seatCard } from "/static/core/board/panels.js";
import { joined } from "/static/core/board/tiles.js";
import { byId, h, fillIfChanged } from "/static/core/dom.js";
import { pluralize, percent, signed } from "/static/core/format.js";
import { standingsTable } from "./standings.js";

/** @param {Api["Sitting"]} sitting */
export function showPanels(sitting) {
  const { phase, round, rounds, standings, top } = sitting;
  const own = standings.find(({ you }) => you);
  fillIfChanged(byId("seats"), [own?.total, top, round, phase], () => [
    own &&
      seatCard(
        "You",
        [top > 0 && h("span", { class: "muted small" }, percent(own.share))],
        own.total,
        false,
      ),
    seatCard(
      "Top",
      [round > 0 && h("span", { class: "muted small" }, `round ${round}`)],
      top,
      false,
      phase === "open" && h("span", { class: "clock running countdown", role: "timer" }),
    ),
  ]);
  fillIfChanged(byId("status"), [sitting.revision, sitting.entered], () => status(sitting, own));
  fillIfChanged(byId("standings"), [standings, phase], () =>
    standingsTable(standings, ({ final, last }) =>
      h("p", { class: "muted" }, phase === "open" ? final && "has finished" : last && play(last)),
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
 * @param {Api["Sitting"]} sitting
 * @param {Api["Standing"] | undefined} own
 */
function status({ phase, rounds, yours, final, host, redrawn, bag, standings, ends_in }, own) {
  /** @param {import("/static/core/dom.js").Child[]} parts */
  const said = (...parts) => h("p", { class: "muted small" }, parts);
  const last = rounds.at(-1);
  if (phase === "waiting") {
    const next = host ? "Send the link, and start when all are here." : "Its host starts the game.";
    return [h("strong", {}, `${pluralize(standings.length, "player")} here`), said(next)];
  }
  if (phase === "open") {
    const title = !own
      ? "You are watching"
      : final
        ? "Waiting for the others"
        : "Find the top play";
    return [
      h("strong", {}, title),
      yours && said("Submitted: ", play(yours), final ? "." : ". You can still change it."),
      said(
        `${bag} in the bag.`,
        redrawn && " The last rack’s tiles went back, for a playable mix.",
      ),
    ];
  }
  const behind = last && last.top.points - (last.yours?.points ?? 0);
  const verdict = !own
    ? "The round is closed"
    : behind
      ? `${behind} behind the top`
      : "You found the top!";
  const result = own && last ? `Game over: ${percent(own.share, 1)} of the top` : "Game over";
  return [
    h("strong", {}, phase === "over" ? result : verdict),
    last && said("The top: ", play(last.top), "."),
    last &&
      own &&
      said(...(last.yours ? ["Yours: ", play(last.yours), "."] : ["You submitted nothing."])),
    ends_in !== null &&
      h(
        "p",
        { class: "muted small", "aria-hidden": "true" },
        "Next rack in ",
        h("span", { class: "countdown" }),
      ),
  ];
}

/** @param {Api["Submitted"]} submitted */
function play({ text, points, phonies, bonus }) {
  const fault = phonies.length > 0 && `, as ${phonies.join(", ")} is not in the word list`;
  return h(
    "span",
    {},
    notation(text),
    ` for ${points}`,
    fault,
    bonus > 0 && `, and ${bonus} as the only one`,
  );
}

/**
 * @param {Api["ClosedRound"]} round
 * @param {number} at
 */
function roundItem({ rack, top, yours }, at) {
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
      h("b", {}, `${at + 1}. `, notation(top.text), ` ${top.points}`),
      h("p", { class: "muted" }, joined(rack), yours && " · yours: ", own),
    ),
    yours &&
      h("span", { class: `badge ${behind ? "" : "accent"}` }, behind ? signed(-behind) : "top"),
  );
}
