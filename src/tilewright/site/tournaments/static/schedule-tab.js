/** The desk's Schedule tab, which proposes a schedule and lets the director edit it. */

import { fill, find, h } from "/static/core/dom.js";
import {
  actionButton,
  createForm,
  numberField,
  selectField,
  submitButton,
} from "/static/core/fields.js";
import { pluralize } from "/static/core/format.js";
import { field } from "/static/core/forms.js";
import { drawEditor } from "./drafts.js";
import { planFields, readPlan, SWISS } from "./round-plans.js";
import { breaksWithin, describeSessions, setBreaks } from "./sessions.js";
import { readFields } from "./templates.js";

const NOTE = "It can be changed at any time. Rounds that are paired stay as they are.";

/** @param {import("./desk.js").Desk} desk */
export function scheduleTab(desk) {
  return async () => {
    const { id, schedule, final } = desk.division;
    const [rounds, breaks] = [`${schedule.length || ""}`, desk.view.settings.session_breaks];
    const saved = { runs: groupIntoRuns(schedule, breaks), final, rounds, breaks };
    drawEditor(desk, "schedule", id, saved, (values, controls) => editor(desk, values, controls));
  };
}

/** @typedef {{ plan: Api["RoundPlanView"], count: number }} Run Consecutive rounds with one plan. */

/**
 * @param {Api["RoundPlanView"][]} plans
 * @param {number[]} breaks The rounds that end a session, and so also end a run.
 * @returns {Run[]}
 */
function groupIntoRuns(plans, breaks) {
  const starts = plans.flatMap((plan, n) =>
    JSON.stringify(plan) === JSON.stringify(plans[n - 1]) && !breaks.includes(n) ? [] : n,
  );
  return starts.map((start, n) => ({
    plan: plans[start],
    count: (starts[n + 1] ?? plans.length) - start,
  }));
}

/** @param {Element} row */
function readRun(row) {
  const values = readFields(row);
  return { plan: readPlan(values), count: Number(values.count) };
}

/**
 * @param {import("./desk.js").Desk} desk
 * @param {import("./drafts.js").Values} values
 * @param {import("./drafts.js").Controls} controls
 * @returns {import("./drafts.js").Editor}
 */
function editor(desk, values, { status, changed, save }) {
  const { id, schedule, final } = desk.division;
  const sessions = h("span", {});
  const stages = h("div", { class: "stack", oninput: renumber });

  /** @param {Run[]} runs */
  function show(runs) {
    fill(stages, runs.map(stage));
    card.hidden = !runs.length && !schedule.length;
    renumber();
  }

  /** @param {Run} run */
  function stage({ plan, count }) {
    const row = planFields("stage", { ...plan, count });
    row.append(h("p", { class: "about small break" }));
    find("button", HTMLElement, row).onclick = () => (row.remove(), renumber(), changed());
    return row;
  }

  function renumber() {
    const total = [...stages.children].reduce((sum, row) => sum + readRun(row).count, 0);
    let last = 0;
    for (const row of stages.children) {
      const first = last + 1;
      last += readRun(row).count;
      row.ariaLabel = last > first ? `Rounds ${first}–${last}` : `Round ${first}`;
      fill(find("h3", HTMLElement, row), row.ariaLabel);
      const breaks = breaksWithin(desk, first, Math.min(last + 1, total));
      const note = find(".break", HTMLElement, row);
      fill(note, h("b", {}, breaks.map((round) => `A break follows round ${round}.`).join(" ")));
      note.hidden = !breaks.length;
    }
    fill(sessions, describeSessions(desk, total));
  }

  const finals = [...new Set([0, 1, 3, 5, 7, final, values.final])];
  const lengths = finals.map((n) => [`${n}`, n > 1 ? `Best of ${n}` : n ? "One game" : "None"]);
  const finalField = selectField("final", "Final between the top two", lengths, values.final);
  const addStage = () => (stages.append(stage({ plan: SWISS, count: 1 })), renumber(), changed());
  const more = actionButton("Add rounds", addStage);
  const title = h("h2", {}, schedule.length ? "The schedule" : "The proposal");
  const accept = submitButton(schedule.length ? "Save the schedule" : "Accept this schedule");
  const footer = h("div", { class: "row align-end space-between" }, more, finalField);
  const buttons = h(
    "p",
    { class: "row" },
    accept,
    status,
    h("span", { class: "muted small" }, NOTE),
  );
  const card = h("div", { class: "card" }, createForm([title, stages, footer], buttons, save));

  const rounds = numberField("rounds", "Number of rounds in all", values.rounds, {
    min: Math.max(desk.division.last_paired - final, 1),
    max: 200,
    required: true,
  });
  const propose = submitButton("Propose a schedule");
  propose.classList.toggle("primary", !schedule.length);
  const proposalRow = h("div", { class: "row align-end" }, rounds, propose);
  const proposalForm = createForm([proposalRow], null, async (typed) => {
    const plans = await desk.proposeSchedule(id, Number(typed.rounds));
    show(groupIntoRuns(plans, desk.view.settings.session_breaks));
    changed();
    propose.classList.remove("primary");
    accept.scrollIntoView({ block: "nearest" });
    fill(title, `The proposal for ${pluralize(desk.division.players.length, "player")}`);
  });
  const breaks = actionButton("Set the breaks", () => setBreaks(desk).then(renumber), "little");
  const sessionsRow = h("p", { class: "row" }, sessions, breaks);
  show(values.runs);
  return {
    content: [h("div", { class: "card stack" }, proposalForm, sessionsRow), card],
    read: () => ({
      runs: [...stages.children].map(readRun),
      final: Number(field(card, "final").value),
      rounds: field(proposalForm, "rounds").value,
    }),
    send({ runs, final }, version) {
      const schedule = runs?.flatMap((/** @type {Run} */ run) => Array(run.count).fill(run.plan));
      return desk.run({ action: "change-division", division: id, version, schedule, final });
    },
  };
}
