/** The desk's Settings tab. Its fields are in the template desk-forms.html and in rule-fields.js. */

import { byId, h } from "/static/core/dom.js";
import {
  createForm,
  numberField,
  numberOrNull,
  selectField,
  submitButton,
  textField,
} from "/static/core/fields.js";
import { field } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { drawEditor } from "./drafts.js";
import { parseIntegers } from "./format.js";
import { addRuleFields } from "./rule-fields.js";
import { fromTemplate, readFields } from "./templates.js";

const DIVISION_SETTINGS = /** @type {const} */ (["rating_system", "spread_caps", "bye_spread"]);
const SYSTEMS = [["", "The event’s system"], ...JSON.parse(byId("page").dataset.systems ?? "")];

/** @param {import("./desk.js").Desk} desk */
export function settingsTab(desk) {
  return async () => {
    const { settings, divisions } = desk.view;
    const own = divisions.filter(
      (x) =>
        divisions.length > 1 || x.rating_system || x.spread_caps.length || x.bye_spread !== null,
    );
    const saved = Object.fromEntries([
      ...Object.entries(settings).map(([name, value]) => [name, toFormValue(value)]),
      ...own.flatMap((x) =>
        DIVISION_SETTINGS.map((name) => [`${name}_${x.id}`, toFormValue(x[name])]),
      ),
    ]);
    drawEditor(desk, "settings", 0, saved, (values, { status, changed, save }) => {
      const ending = h("p", { class: "row saving" }, submitButton("Save the settings"), status);
      const form = createForm([fromTemplate("settings", values)], ending, save);
      addRuleFields(form, values);
      const wordList = field(form, "word_list").closest("label");
      const credits = field(form, "win_credits").closest("label");
      for (const { id, name } of own) {
        const [system, caps, bye] = DIVISION_SETTINGS.map((setting) => `${setting}_${id}`);
        wordList?.before(
          selectField(system, `Division ${name} is rated by`, SYSTEMS, values[system]),
        );
        const more = { hint: "0 for no cap", maxlength: 2000, placeholder: "The event’s" };
        credits?.before(textField(caps, `Spread caps of division ${name}`, values[caps], more));
        const usual = { placeholder: "The event’s" };
        credits?.before(numberField(bye, `Bye spread of division ${name}`, values[bye], usual));
      }
      // Save a checkbox at once: the user assumes it is saved, and may pair a round next.
      form.addEventListener("change", ({ target }) => {
        changed();
        const isTick = target instanceof HTMLInputElement && target.type === "checkbox";
        if (isTick && form.reportValidity()) reportErrors(save, form.querySelector(".problem"));
      });
      return {
        content: h("div", { class: "card" }, form),
        read: () => readFields(form),
        send: (changes, version) => send(desk, changes, version),
      };
    });
  };
}

/**
 * Sends only the changed settings, so that another desk's change to a different one survives.
 * @param {import("./desk.js").Desk} desk
 * @param {import("./drafts.js").Values} changes
 * @param {number} version
 */
async function send(desk, changes, version) {
  const settings = Object.entries(desk.view.settings)
    .filter(([name]) => name in changes)
    .map(([name, saved]) => [name, fromFormValue(name, changes[name], saved)]);
  let hasChangedDivision = false;
  for (const division of desk.view.divisions) {
    const own = DIVISION_SETTINGS.filter((name) => `${name}_${division.id}` in changes).map(
      (name) => [name, fromFormValue(name, changes[`${name}_${division.id}`], division[name])],
    );
    if (!own.length) continue;
    const command = { division: division.id, version, ...Object.fromEntries(own) };
    if (!(await desk.run({ action: "change-division", ...command }))) return false;
    hasChangedDivision = true;
  }
  if (hasChangedDivision && !settings.length) return true;
  return desk.run({ action: "settings", version, ...Object.fromEntries(settings) });
}

/** @param {unknown} value */
function toFormValue(value) {
  if (typeof value === "boolean") return value;
  return Array.isArray(value) ? value.join(", ") : `${value ?? ""}`;
}

/**
 * @param {string} name
 * @param {any} typed
 * @param {unknown} saved The setting's saved value, which shows its type.
 */
function fromFormValue(name, typed, saved) {
  if (Array.isArray(saved)) return parseIntegers(typed);
  if (name === "bye_spread") return numberOrNull(typed);
  if (typeof saved === "number") return Number(typed);
  return name === "date" ? typed || null : typed;
}
