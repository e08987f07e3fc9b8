/** The settings of the whole event. */

import { byId, h, refill } from "../lib/dom.js";
import { choiceField, formOf, numberField, submit, textField, tickField } from "../lib/fields.js";
import { SYSTEMS } from "./desk.js";
import { wholeNumbers } from "./words.js";

/** @type {[Api["EventSettings"]["ranking"], string][]} */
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
    const systems = rated.map(({ id, name, rating_system }) => [id, name, rating_system]);
    refill(byId("tab-settings"), [settings, systems], () => {
      const unsaved = h("b", { hidden: true }, "Not saved yet");
      const save = h("p", { class: "row saving" }, submit("Save the settings"), unsaved);
      const form = formOf(groups(settings, rated), save, async (values) => {
        const changed = changes(settings, values);
        const moved = rated.filter(
          (one) => values[`rating_system_${one.id}`] !== one.rating_system,
        );
        for (const { id } of moved) {
          const rating_system = values[`rating_system_${id}`];
          await desk.act({ action: "change-division", division: id, rating_system });
        }
        if (!moved.length || Object.keys(changed).length)
          await desk.act({ action: "settings", ...changed });
      });
      form.addEventListener("input", () => (unsaved.hidden = false));
      // A tick looks done, and the next click may be the one that pairs a round.
      form.addEventListener("change", ({ target }) => {
        if (target instanceof HTMLInputElement && target.type === "checkbox") form.requestSubmit();
      });
      return h("div", { class: "card" }, form);
    });
  };
}

/**
 * @param {Api["EventSettings"]} now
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
      choiceField("rating_system", "Rating system", SYSTEMS, now.rating_system),
      ...divisions.map(({ id, name, rating_system }) =>
        choiceField(
          `rating_system_${id}`,
          `Division ${name} is rated by`,
          [["", "The event’s system"], ...SYSTEMS],
          rating_system,
        ),
      ),
      textField("word_list", "Word list", now.word_list, { placeholder: "Such as NWL23 or CSW24" }),
    ]),
    group(
      "Standings",
      [
        choiceField("ranking", "Ranked by", RANKINGS, now.ranking),
        number("bye_spread", "Spread for a bye", "Byes already given keep theirs"),
        number("forfeit_spread", "Spread for a forfeit"),
        textField("spread_caps", "Spread caps", now.spread_caps.join(", "), {
          maxlength: 2000,
          placeholder: "None",
          hint: "One for each round; the last repeats",
        }),
        number("win_credits", "Credits for a win", "If ranked by credits"),
        number("margin_credits", "Credits for ten points of margin"),
        number("team_counts", "Players who count for a team", "The best so many; 0 for all"),
      ],
      tickField("bye_is_tie", "A bye counts as half a win", now.bye_is_tie),
      tickField("byes_in_total", "Byes and forfeits count in a total score", now.byes_in_total),
      tickField(
        "both_prizes",
        "One player may win both a place prize and a class prize",
        now.both_prizes,
      ),
    ),
    group(
      "Pairing",
      [
        textField("gibson_margins", "Widest margin to allow for", now.gibson_margins.join(", "), {
          required: true,
          hint: "A game, with 1, 2, 3… rounds left; the last repeats",
        }),
        textField(
          "teams_apart_rounds",
          "Rounds that keep teammates apart",
          now.teams_apart_rounds.join(", "),
          { maxlength: 2000, placeholder: "None", hint: "Such as 1, 2, if they may meet later" },
        ),
        number("seed", "Seed for draws", "Another number gives other draws"),
      ],
      tickField(
        "gibson",
        "Gibsonize: keep anyone who has clinched a place away from contenders",
        now.gibson,
      ),
      tickField("teams_apart", "Teammates never meet", now.teams_apart),
    ),
  ];
}

/**
 * Only what was changed, so that someone else's change to another setting stands.
 * @param {Api["EventSettings"]} settings
 * @param {Record<string, string>} values
 */
function changes(settings, values) {
  const changed = Object.entries(settings).flatMap(([name, was]) => {
    const text = values[name];
    /** @type {unknown} */
    let now = name === "date" ? text || null : text;
    if (typeof was === "boolean") now = name in values;
    if (typeof was === "number") now = Number(text);
    if (Array.isArray(was)) now = wholeNumbers(text);
    return JSON.stringify(now) === JSON.stringify(was) ? [] : [[name, now]];
  });
  return Object.fromEntries(changed);
}
