/** A form with a row for each search condition. It writes the query, and so teaches the syntax. */

import { h } from "/static/core/dom.js";
import { iconButton } from "/static/core/fields.js";
import { toOptions } from "/static/core/forms.js";

/** @typedef {[name: string, label: string, takes: string, example: string]} Condition */
/** @typedef {{ name: string, value: string, negated: boolean }} Term */
/** @typedef {Record<string, (string | [string, string])[]>} Choices */

const BLANKS = Object.entries({ "": "2 blanks", "blanks=1": "1 blank", "blanks=0": "No blanks" });

export class ConditionRows {
  /** @type {Map<HTMLElement, () => string>} */
  #rows = new Map();

  /**
   * @param {HTMLElement} place
   * @param {Condition[]} conditions
   * @param {Choices} choices The values offered for a group, a word list or a saved list.
   * @param {HTMLInputElement} query The search box, which is rewritten after every change.
   */
  constructor(place, conditions, choices, query) {
    this.place = place;
    this.conditions = conditions;
    this.choices = choices;
    const terms = () => [...this.#rows.values()].flatMap((read) => read() || []);
    this.changed = () => (query.value = terms().join(" "));
    place.addEventListener("input", this.changed);
  }

  /** @param {Term} term */
  add({ name, value, negated }) {
    const options = toOptions(this.conditions.map(([name, label]) => [name, label]));
    const kind = h("select", { "aria-label": "Condition" }, options);
    kind.value = name;
    const not = h("input", { type: "checkbox", checked: negated });
    const values = h("div", { class: "row values" });
    let read = this.#fill(values, name, value);
    kind.addEventListener("input", () => (read = this.#fill(values, kind.value, "")));
    const remove = iconButton("cross", "Remove this condition", () => {
      this.#rows.delete(row);
      row.remove();
      this.changed();
    });
    const negation = h("label", { class: "check" }, not, "Not");
    const row = h("div", { class: "row condition" }, negation, kind, values, remove);
    this.#rows.set(row, () => {
      const text = read().replaceAll(/["“”]/g, "").trim();
      const quoted = /\s/.test(text) ? `"${text}"` : text;
      return text && `${not.checked ? "not " : ""}${kind.value}:${quoted}`;
    });
    this.place.append(row);
    return kind;
  }

  /**
   * Fills `place` with a condition's controls, and returns a function that reads their value.
   * @param {HTMLElement} place
   * @param {string} name
   * @param {string} value
   */
  #fill(place, name, value) {
    const [, label, takes, example] = this.conditions.find(([own]) => own === name) ?? [];
    const [first, ...rest] = value.replaceAll(/(\d),(?=\d{3})/g, "$1").split(",");
    const letters = (/** @type {string} */ text) =>
      h("input", {
        value: text,
        "aria-label": label,
        placeholder: example?.split(",")[0].replaceAll('"', ""),
        spellcheck: "false",
        autocapitalize: "off",
      });
    if (takes === "range" && !rest.length) {
      const range = rangeControls(first, false);
      place.replaceChildren(...range.controls);
      return range.read;
    }
    if (takes === "share") {
      const [own, range] = [letters(first), rangeControls(rest[0] ?? "100", false)];
      place.replaceChildren(own, ...range.controls, "%");
      return () => own.value && [own.value, range.read()].filter(Boolean).join(",");
    }
    if (takes === "order") {
      const range = rangeControls(first, true);
      const lax = h("input", { type: "checkbox", checked: rest.includes("lax") });
      const blanks = h("select", { "aria-label": "Blanks", hidden: name.includes("playability") });
      blanks.append(...toOptions(BLANKS));
      blanks.value = rest.find((setting) => /^blanks=[01]$/.test(setting)) ?? "";
      place.replaceChildren(...range.controls, blanks, h("label", { class: "check" }, lax, "Lax"));
      return () =>
        range.read() &&
        [range.read(), blanks.value, lax.checked && "lax"].filter(Boolean).join(",");
    }
    const offered = this.choices[takes ?? ""] ?? [];
    const known = !value || offered.some((x) => (typeof x === "string" ? x : x[0]) === value);
    const menu = h("select", { "aria-label": label }, toOptions(offered));
    const control = offered.length && known ? menu : letters(value);
    if (value) control.value = value;
    place.replaceChildren(control);
    return () => control.value;
  }
}

/**
 * Builds From and To boxes for a range such as 7-9, 7+ or <9.
 * @param {string} text
 * @param {boolean} aloneIsTop Whether a lone 100 means the first hundred.
 */
function rangeControls(text, aloneIsTop) {
  const [, before = "", sign = "", after = ""] =
    text.replaceAll("%", "").match(/^(\d*)(\D*)(\d*)$/) ?? [];
  let ends = [aloneIsTop && before ? 1 : before, before];
  if (sign.startsWith(">")) ends = [Number(after) + Number(sign === ">"), ""];
  else if (sign) ends = [before, sign === "<" ? Number(after) - 1 : after];
  const [least, most] = ["From", "To"].map((label, n) =>
    h("input", { type: "number", min: 0, value: ends[n], "aria-label": label, placeholder: label }),
  );
  const read = () => {
    if (!most.value) return least.value && `${least.value}+`;
    return least.value === most.value && !aloneIsTop ? most.value : `${least.value}-${most.value}`;
  };
  return { controls: [least, most], read };
}
