/** The schedule: proposed for the field, and then the director's to change. */

import { get } from "../lib/api.js";
import { byId, fill, find, h, icon, refill } from "../lib/dom.js";
import { action, choiceField, formOf, numberField, submit, textField } from "../lib/fields.js";
import { field } from "../lib/forms.js";
import { counted } from "../lib/words.js";
import { planFields, planOf, SWISS } from "./plans.js";
import { eventPath } from "./words.js";

/** @param {import("./desk.js").Desk} desk */
export function scheduleTab(desk) {
  return async () => {
    const { id, schedule, final } = desk.division;
    refill(byId("tab-schedule"), [id, schedule, final], () => editor(desk));
  };
}

/** @param {import("./desk.js").Desk} desk */
function editor(desk) {
  const { id, schedule, final } = desk.division;
  const stages = h("div", { class: "stack", oninput: renumber });

  /** @param {Api["RoundPlan"][]} plans */
  function show(plans) {
    const starts = plans.flatMap((plan, n) =>
      JSON.stringify(plan) === JSON.stringify(plans[n - 1]) ? [] : n,
    );
    fill(
      stages,
      starts.map((start, n) => stage(plans[start], (starts[n + 1] ?? plans.length) - start)),
    );
    card.hidden = !plans.length;
    renumber();
  }

  /**
   * @param {Api["RoundPlan"]} plan
   * @param {number} count
   */
  function stage(plan, count) {
    const { choices, details } = planFields(plan);
    const remove = {
      class: "button quiet square",
      type: "button",
      "aria-label": "Remove these rounds",
    };
    /** @type {HTMLElement} */
    const row = h(
      "div",
      { class: "stage", role: "group" },
      h("h3"),
      numberField("count", "Rounds", count, { min: 1, max: 200, required: true }),
      choices,
      textField("word_list", "Word list", plan.word_list, { placeholder: "The event’s" }),
      h("button", { ...remove, onclick: () => (row.remove(), renumber()) }, icon("cross")),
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
  function plansOf(row) {
    const names = ["method", "repeats", "lag", "factor", "word_list"];
    const plan = planOf(Object.fromEntries(names.map((name) => [name, field(row, name).value])));
    return Array(Number(field(row, "count").value)).fill(plan);
  }

  const finals = [...new Set([0, 1, 3, 5, 7, final])];
  const ending = choiceField(
    "final",
    "Final between the top two",
    finals.map((n) => [`${n}`, n > 1 ? `Best of ${n}` : n ? "One game" : "None"]),
    final,
  );
  const more = action("Add rounds", () => (stages.append(stage(SWISS, 1)), renumber()));
  const card = h(
    "div",
    { class: "card" },
    formOf(
      [
        h("h2", {}, schedule.length ? "The schedule" : "The proposal"),
        stages,
        h("div", { class: "row ends apart" }, more, ending),
      ],
      h(
        "p",
        { class: "row" },
        submit(schedule.length ? "Save the schedule" : "Accept this schedule"),
        h(
          "span",
          { class: "muted small" },
          "It can be changed at any time. Rounds that are paired stay as they are.",
        ),
      ),
      (values) =>
        desk.act({
          action: "change-division",
          division: id,
          schedule: rows().flatMap(plansOf),
          final: Number(values.final),
        }),
    ),
  );

  const rounds = numberField("rounds", "Number of rounds in all", schedule.length || "", {
    min: Math.max(desk.division.last_paired - final, 1),
    max: 200,
    required: true,
  });
  const propose = h(
    "button",
    { class: `button ${schedule.length ? "" : "primary"}`, type: "submit" },
    "Propose a schedule",
  );
  const asking = formOf(
    [h("div", { class: "row ends" }, rounds, propose)],
    null,
    async (values) => {
      show(await get(`${eventPath}/divisions/${id}/proposal/${Number(values.rounds)}`));
      propose.classList.remove("primary");
      find("[type=submit]", HTMLElement, card).scrollIntoView({ block: "nearest" });
      fill(
        find("h2", HTMLElement, card),
        `The proposal for ${counted(desk.division.players.length, "player")}`,
      );
    },
  );
  show(schedule);
  return [h("div", { class: "card" }, asking), card];
}
