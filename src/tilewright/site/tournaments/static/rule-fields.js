/** The fields of the Settings tab for sessions, byes, starts, Swiss groups, Gibsons and teams. */

import { h } from "/static/core/dom.js";
import { checkboxField, numberField, selectField, textField } from "/static/core/fields.js";
import { field } from "/static/core/forms.js";
import { breaksField } from "./sessions.js";

/** @type {[Api["EventSettingsView"]["bye_order"], string][]} */
const BYE_ORDERS = [
  ["lowest", "The lowest-ranked"],
  ["highest", "The highest-ranked"],
  ["countdown", "Nth last, with N rounds left"],
];
/** @type {[Api["EventSettingsView"]["start_rule"], string][]} */
const START_RULES = [
  ["meetings", "Their earlier meetings"],
  ["alternate", "Who started less recently"],
  ["toss", "A coin toss"],
  ["draw", "The players draw tiles"],
];
/** @type {[Api["EventSettingsView"]["swiss_groups"], string][]} */
const SWISS_GROUPS = [
  ["together", "All at once"],
  ["ends-first", "From each end (tsh)"],
  ["top-down", "From the top down"],
];

/**
 * Adds the fields to the settings form, each beside the others of its kind.
 * @param {HTMLFormElement} form
 * @param {import("./drafts.js").Values} values
 */
export function addRuleFields(form, values) {
  /** @type {(name: string) => Element | null} */
  const labelOf = (name) => field(form, name).closest("label");
  /** @type {(name: string, label: string) => HTMLElement} */
  const tick = (name, label) => checkboxField(name, label, values[name]);
  /** @type {(name: string, label: string, options: string[][], hint: string) => HTMLElement} */
  const choice = (name, label, options, hint) =>
    selectField(name, label, options, values[name], { hint });

  labelOf("word_list")?.after(breaksField(values.session_breaks));
  labelOf("bye_is_tie")?.after(tick("bye_is_unplayed", "A bye is neither a win nor a loss"));
  labelOf("both_prizes")?.after(
    tick("team_matches", "Rank teams by their matches, where each meets one team in a round"),
  );
  labelOf("gibson_margins")?.after(
    textField("gibson_class", "Class of a Gibson’s opponent", values.gibson_class, {
      placeholder: "Any",
    }),
    choice(
      "swiss_groups",
      "Swiss pairs its groups",
      SWISS_GROUPS,
      "Each has the players on equal wins",
    ),
  );
  labelOf("gibson")?.after(
    tick(
      "gibson_repeats",
      "A Gibson meets the best player with nothing at stake, even in a repeat",
    ),
    tick("swiss_by_class", "Swiss prefers opponents of the same class"),
  );
  labelOf("teams_apart")?.after(
    tick("stay_at_boards", "Within a session, one player of each game stays at their board"),
  );
  const choices = [
    choice("bye_order", "The bye goes to", BYE_ORDERS, "Among those who have had the fewest"),
    numberField("bye_among", "Only the last so many get the bye", values.bye_among, {
      hint: "0 for anyone; 1 for always the last",
      required: true,
    }),
    choice(
      "start_rule",
      "Level starts are settled by",
      START_RULES,
      "If firsts and seconds are equal",
    ),
  ];
  const ticks = [
    tick("last_round_draw", "In the last round, players draw tiles in place of a coin toss"),
    tick("forfeit_starts", "A player’s forfeits count as a first and a second by turns"),
  ];
  const legend = h("legend", {}, "Byes and starts");
  const parts = [legend, h("div", { class: "fields wide" }, choices), h("div", {}, ticks)];
  labelOf("seed")
    ?.closest("fieldset")
    ?.after(h("fieldset", { class: "plain-fields" }, parts));
}
