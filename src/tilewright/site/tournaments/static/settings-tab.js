/** The settings of the whole event. */

import { h } from "/static/core/dom.js";
import {
  selectField,
  createForm,
  numberField,
  submitButton,
  textField,
  checkboxField,
} from "/static/core/fields.js";
import { field } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { SYSTEMS } from "./desk.js";
import { drawEditor } from "./drafts.js";
import { wholeNumbers } from "./event-page.js";

/** @type {[Api["EventSettingsView"]["ranking"], string][]} */
const RANKINGS = [
  ["spread", "Wins, then spread"],
  ["opponents", "Wins, then opponents’ wins"],
  ["score", "Wins, then total score"],
  ["credits", "Credits for wins and margins"],
  ["high-score", "Total score alone"],
];

/** @param {import("./desk.js").Desk} desk */
export function settingsTab(desk) {
  return async () => {
    const { settings, divisions } = desk.view;
    const rated = divisions.filter((one) => divisions.length > 1 || one.rating_system);
    const saved = Object.fromEntries([
      ...Object.entries(settings).map(([name, value]) => [name, asTyped(value)]),
      ...rated.map(({ id, rating_system: system }) => [`rating_system_${id}`, system]),
    ]);
    drawEditor(desk, "settings", 0, saved, (values, { status, changed, save }) => {
      const ending = h("p", { class: "row saving" }, submitButton("Save the settings"), status);
      const form = createForm(groups(values, rated), ending, save);
      // A tick looks done, and the next click may be the one that pairs a round.
      form.addEventListener("change", ({ target }) => {
        changed();
        const isTick = target instanceof HTMLInputElement && target.type === "checkbox";
        if (isTick && form.reportValidity()) reportErrors(save, form.querySelector(".problem"));
      });
      /** @param {string} name */
      const valueOf = (name) =>
        field(form, name)[typeof saved[name] === "boolean" ? "checked" : "value"];
      return {
        content: h("div", { class: "card" }, form),
        read: () => Object.fromEntries(Object.keys(saved).map((name) => [name, valueOf(name)])),
        send: (changes, version) => send(desk, changes, version),
      };
    });
  };
}

/**
 * Send only what was changed, so that someone else's change to another setting stands.
 * @param {import("./desk.js").Desk} desk
 * @param {import("./drafts.js").Values} changes
 * @param {number} version
 */
async function send(desk, changes, version) {
  const settings = Object.entries(desk.view.settings)
    .filter(([name]) => name in changes)
    .map(([name, saved]) => [name, asSaved(name, changes[name], saved)]);
  const moved = desk.view.divisions.filter(({ id }) => `rating_system_${id}` in changes);
  for (const { id } of moved) {
    const command = { division: id, rating_system: changes[`rating_system_${id}`], version };
    if (!(await desk.act({ action: "change-division", ...command }))) return false;
  }
  if (moved.length && !settings.length) return true;
  return desk.act({ action: "settings", version, ...Object.fromEntries(settings) });
}

/** @param {unknown} value */
function asTyped(value) {
  if (typeof value === "boolean") return value;
  return Array.isArray(value) ? value.join(", ") : `${value ?? ""}`;
}

/**
 * @param {string} name
 * @param {any} typed
 * @param {unknown} saved The setting as it stands, which shows its type.
 */
function asSaved(name, typed, saved) {
  if (Array.isArray(saved)) return wholeNumbers(typed);
  if (typeof saved === "number") return Number(typed);
  return name === "date" ? typed || null : typed;
}

/**
 * @param {import("./drafts.js").Values} now
 * @param {Api["DivisionView"][]} divisions Those that may be given a rating system of their own.
 */
function groups(now, divisions) {
  /** @type {(name: "bye_spread" | "forfeit_spread" | "win_credits" | "margin_credits" | "team_counts" | "seed", label: string, hint?: string) => HTMLElement} */
  const number = (name, label, hint) =>
    numberField(name, label, now[name], { required: true, hint });
  /** @type {(title: string, fields: HTMLElement[], ...ticks: HTMLElement[]) => HTMLElement} */
  const group = (title, fields, ...ticks) =>
    h(
      "fieldset",
      { class: "plain-fields" },
      h("legend", {}, title),
      h("div", { class: "fields wide" }, fields),
      ticks.length > 0 && h("div", {}, ticks),
    );
  return [
    group("The event", [
      textField("name", "Name", now.name, { required: true }),
      textField("date", "First day", now.date, { type: "date" }),
      selectField("rating_system", "Rating system", SYSTEMS, now.rating_system),
      ...divisions.map(({ id, name }) =>
        selectField(
          `rating_system_${id}`,
          `Division ${name} is rated by`,
          [["", "The event’s system"], ...SYSTEMS],
          now[`rating_system_${id}`],
        ),
      ),
      textField("word_list", "Word list", now.word_list, { placeholder: "Such as NWL23 or CSW24" }),
    ]),
    group(
      "Standings",
      [
        selectField("ranking", "Ranked by", RANKINGS, now.ranking),
        number("bye_spread", "Spread for a bye", "Byes already given keep theirs"),
        number("forfeit_spread", "Spread for a forfeit"),
        textField("spread_caps", "Spread caps", now.spread_caps, {
          maxlength: 2000,
          placeholder: "None",
          hint: "One for each round; the last repeats",
        }),
        number("win_credits", "Credits for a win", "If ranked by credits"),
        number("margin_credits", "Credits for ten points of margin"),
        number("team_counts", "Players who count for a team", "The best so many; 0 for all"),
      ],
      checkboxField("bye_is_tie", "A bye counts as half a win", now.bye_is_tie),
      checkboxField("byes_in_total", "Byes and forfeits count in a total score", now.byes_in_total),
      checkboxField(
        "both_prizes",
        "One player may win both a place prize and a class prize",
        now.both_prizes,
      ),
    ),
    group(
      "Pairing",
      [
        textField("gibson_margins", "Widest margin to allow for", now.gibson_margins, {
          required: true,
          hint: "A game, with 1, 2, 3… rounds left; the last repeats",
        }),
        textField(
          "teams_apart_rounds",
          "Rounds that keep teammates apart",
          now.teams_apart_rounds,
          { maxlength: 2000, placeholder: "None", hint: "Such as 1, 2, if they may meet later" },
        ),
        number("seed", "Seed for draws", "Another number gives other draws"),
      ],
      checkboxField(
        "gibson",
        "Gibsonize: keep anyone who has clinched a place away from contenders",
        now.gibson,
      ),
      checkboxField("teams_apart", "Teammates never meet", now.teams_apart),
    ),
  ];
}
