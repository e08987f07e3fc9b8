/** The green bar that says what the director should do next, with a button to do it. */

import { byId, fillIfChanged, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { capitalize, pluralize } from "/static/core/format.js";
import { eventPath } from "./event-page.js";
import { pairRound } from "./pairing-dialogs.js";

/** @typedef {import("./desk.js").Desk} Desk */

/**
 * @param {Desk} desk
 * @param {string} tab
 */
export function drawNextStep(desk, tab) {
  const { players, ...progress } = desk.division;
  const state = [progress, players.length, tab, desk.round];
  fillIfChanged(byId("next"), state, () => {
    const [text, ...controls] = nextStep(desk, tab);
    return [h("p", {}, text), ...controls];
  });
}

/**
 * Returns the bar's sentence, followed by its buttons.
 * @param {Desk} desk
 * @param {string} tab
 * @returns {import("/static/core/dom.js").Child[]}
 */
function nextStep(desk, tab) {
  const { players, schedule, final, over, missing, in_play: round } = desk.division;
  const name = desk.roundName(round);
  /** @type {(to: string, label: string) => false | HTMLElement} */
  const link = (to, label) =>
    to !== tab &&
    desk.isDirector &&
    h("a", { class: "button primary", id: "go", href: `#${to}` }, label);
  /** @type {(label: string, work: () => unknown) => HTMLElement} */
  const button = (label, work) => actionButton(label, work, "primary", { id: "go" });

  if (players.length < 2) return ["First, enter the players.", link("players", "Enter players")];
  if (round < desk.division.next_to_pair) {
    const there = tab === "rounds" && desk.round === round;
    const before = tab === "rounds" && desk.round === round - 1;
    return [
      before
        ? `${capitalize(desk.roundName(round - 1))} is complete, and ${name} is already paired.`
        : `${capitalize(name)} is being played: ${pluralize(missing, "result")} to come.`,
      !there && button(`Go to ${name}`, () => desk.openRound(round)),
    ];
  }
  if (!schedule.length)
    return [
      round > 1
        ? `${pluralize(round - 1, "round has", "rounds have")} been played. To go on, say how many there are in all.`
        : `There are ${players.length} players. Next, say how many rounds they play.`,
      link("schedule", "Choose the schedule"),
    ];
  if (over || round > schedule.length + final) {
    const prizes = { class: "button", href: `${eventPath}/prizes`, target: "_blank" };
    return [
      "Every game has been played.",
      desk.isDirector && !final && actionButton("Add a round", () => addRound(desk)),
      h("a", prizes, "Prize report"),
      tab !== "schedule" && link("files", "Send in the results"),
    ];
  }
  const begun = desk.division.last_paired >= round;
  const why = begun
    ? `Some players have no game in ${name}.`
    : round > 1
      ? `${capitalize(desk.roundName(round - 1))} is complete.`
      : "All is ready.";
  if (!desk.isDirector) return [`${why} The director pairs ${name}.`];
  if (schedule[round - 1]?.method === "manual")
    return [
      `${why} ${capitalize(name)} is paired by hand.`,
      (tab !== "rounds" || desk.round !== round) &&
        button(`Go to ${name}`, () => desk.openRound(round)),
    ];
  return [why, button(begun ? "Pair the rest" : `Pair ${name}`, () => pairRound(desk, round))];
}

/** @param {Desk} desk */
async function addRound(desk) {
  const { id, schedule } = desk.division;
  const longer = await desk.proposeSchedule(id, schedule.length + 1);
  await desk.run({ action: "change-division", division: id, schedule: longer, final: 0 });
}
