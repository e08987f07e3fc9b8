/** The green bar that says what the director should do next, with a button to do it. */

import { byId, fillIfChanged, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { capitalize, pluralize } from "/static/core/format.js";
import { eventPath } from "./event-page.js";
import { pairRound } from "./pairing-dialogs.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk */
export function drawNextStep(desk) {
  const { players, ...progress } = desk.division;
  fillIfChanged(byId("next"), [progress, players.length, desk.tab, desk.round], () => {
    const [text, ...controls] = nextStep(desk);
    return [h("p", {}, text), ...controls];
  });
}

/**
 * Returns the bar's sentence, followed by its buttons.
 * @param {Desk} desk
 * @returns {import("/static/core/dom.js").Child[]}
 */
function nextStep(desk) {
  const { tab } = desk;
  const { players, schedule, final, over, missing, in_play: round } = desk.division;
  const name = desk.roundName(round);
  /** @type {(to: string, label: string) => false | HTMLElement} */
  const link = (to, label) =>
    to !== tab &&
    desk.isDirector &&
    h("a", { class: "button primary", id: "go", href: `#${to}` }, label);
  /** @type {(label: string, work: () => unknown) => HTMLElement} */
  const button = (label, work) => actionButton(label, work, "primary", { id: "go" });
  const isOpen = tab === "rounds" && desk.round === round;
  const goToRound = !isOpen && button(`Go to ${name}`, () => desk.openRound(round));
  const previous = capitalize(desk.roundName(round - 1));

  if (players.length < 2) return ["First, enter the players.", link("players", "Enter players")];
  if (round < desk.division.next_to_pair) {
    const before = tab === "rounds" && desk.round === round - 1;
    return [
      before
        ? `${previous} is complete, and ${name} is already paired.`
        : `${capitalize(name)} is being played: ${pluralize(missing, "result")} to come.`,
      goToRound,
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
  const ready = round > 1 ? `${previous} is complete.` : "All is ready.";
  const why = begun ? `Some players have no game in ${name}.` : ready;
  if (!desk.isDirector) return [`${why} The director pairs ${name}.`];
  if (schedule[round - 1]?.method === "manual")
    return [`${why} ${capitalize(name)} is paired by hand.`, goToRound];
  return [why, button(begun ? "Pair the rest" : `Pair ${name}`, () => pairRound(desk, round))];
}

/** @param {Desk} desk */
async function addRound(desk) {
  const { id, schedule } = desk.division;
  const longer = await desk.proposeSchedule(id, schedule.length + 1);
  await desk.run({ action: "change-division", division: id, schedule: longer, final: 0 });
}
