/** The desk's Schedule tab, which proposes a schedule and lets the director edit it. */

import { fill, find, h } from "/static/core/dom.js";
import {
  actionButton,
  createForm,
  numberField,
  selectField,
  submitButton,
  textField,
} from "/static/core/fields.js";
import { pluralize } from "/static/core/format.js";
import { field } from "/static/core/forms.js";
import { crossButton } from "./controls.js";
import { drawEditor } from "./drafts.js";
import { planFields, readPlan, SWISS } from "./round-plans.js";

const NOTE = "It can be changed at any time. Rounds that are paired stay as they are.";

/** @param {import("./desk.js").Desk} desk */
export function scheduleTab(desk) {
  return async () => {
    const { id, schedule, final } = desk.division;
    const saved = { runs: groupIntoRuns(schedule), final, rounds: `${schedule.length || ""}` };
    drawEditor(desk, "schedule", id, saved, (values, controls) => editor(desk, values, controls));
  };
}

/** @typedef {{ plan: Api["RoundPlanView"], count: number }} Run Consecutive rounds with one plan. */

/**
 * @param {Api["RoundPlanView"][]} plans
 * @returns {Run[]}
 */
function groupIntoRuns(plans) {
  const starts = plans.flatMap((plan, n) =>
    JSON.stringify(plan) === JSON.stringify(plans[n - 1]) ? [] : n,
  );
  return starts.map((start, n) => ({
    plan: plans[start],
    count: (starts[n + 1] ?? plans.length) - start,
  }));
}

/**
 * @param {import("./desk.js").Desk} desk
 * @param {import("./drafts.js").Values} values
 * @param {import("./drafts.js").Controls} controls
 * @returns {import("./drafts.js").Editor}
 */
function editor(desk, values, { status, changed, save }) {
  const { id, schedule, final } = desk.division;
  const stages = h("div", { class: "stack", oninput: renumber });

  /** @param {Run[]} runs */
  function show(runs) {
    fill(
      stages,
      runs.map(({ plan, count }) => stage(plan, count)),
    );
    card.hidden = !runs.length && !schedule.length;
    renumber();
  }

  /**
   * @param {Api["RoundPlanView"]} plan
   * @param {number} count
   */
  function stage(plan, count) {
    const { choices, details } = planFields(plan);
    /** @type {HTMLElement} */
    const row = h(
      "div",
      { class: "stage", role: "group" },
      h("h3"),
      numberField("count", "Rounds", count, { min: 1, max: 200, required: true }),
      choices,
      textField("word_list", "Word list", plan.word_list, { placeholder: "The event’s" }),
      crossButton("Remove these rounds", () => (row.remove(), renumber(), changed())),
      details,
    );
    return row;
  }

  const rows = () => [...stages.children].filter((row) => row instanceof HTMLElement);

  function renumber() {
    let last = 0;
    for (const row of rows()) {
      const first = last + 1;
      last += Number(field(row, "count").value);
      row.ariaLabel = last > first ? `Rounds ${first}–${last}` : `Round ${first}`;
      fill(find("h3", HTMLElement, row), row.ariaLabel);
    }
  }

  /** @param {HTMLElement} row */
  function readRun(row) {
    const names = ["method", "repeats", "lag", "factor", "word_list"];
    const plan = readPlan(Object.fromEntries(names.map((name) => [name, field(row, name).value])));
    return { plan, count: Number(field(row, "count").value) };
  }

  const finals = [...new Set([0, 1, 3, 5, 7, final, values.final])];
  const finalField = selectField(
    "final",
    "Final between the top two",
    finals.map((n) => [`${n}`, n > 1 ? `Best of ${n}` : n ? "One game" : "None"]),
    values.final,
  );
  const more = actionButton(
    "Add rounds",
    () => (stages.append(stage(SWISS, 1)), renumber(), changed()),
  );
  const card = h(
    "div",
    { class: "card" },
    createForm(
      [
        h("h2", {}, schedule.length ? "The schedule" : "The proposal"),
        stages,
        h("div", { class: "row align-end space-between" }, more, finalField),
      ],
      h(
        "p",
        { class: "row" },
        submitButton(schedule.length ? "Save the schedule" : "Accept this schedule"),
        status,
        h("span", { class: "muted small" }, NOTE),
      ),
      save,
    ),
  );

  const rounds = numberField("rounds", "Number of rounds in all", values.rounds, {
    min: Math.max(desk.division.last_paired - final, 1),
    max: 200,
    required: true,
  });
  const propose = submitButton("Propose a schedule");
  propose.classList.toggle("primary", !schedule.length);
  const proposalForm = createForm(
    [h("div", { class: "row align-end" }, rounds, propose)],
    null,
    async (asked) => {
      show(groupIntoRuns(await desk.proposeSchedule(id, Number(asked.rounds))));
      changed();
      propose.classList.remove("primary");
      find("[type=submit]", HTMLElement, card).scrollIntoView({ block: "nearest" });
      fill(
        find("h2", HTMLElement, card),
        `The proposal for ${pluralize(desk.division.players.length, "player")}`,
      );
    },
  );
  show(values.runs);
  return {
    content: [h("div", { class: "card" }, proposalForm), card],
    read: () => ({
      runs: rows().map(readRun),
      final: Number(field(card, "final").value),
      rounds: field(proposalForm, "rounds").value,
    }),
    send: (changes, version) =>
      desk.run({
        action: "change-division",
        division: id,
        version,
        schedule: changes.runs?.flatMap((/** @type {Run} */ run) =>
          Array(run.count).fill(run.plan),
        ),
        final: changes.final,
      }),
  };
}
