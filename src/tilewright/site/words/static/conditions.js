/** A search as rows of a form. The rows write the query, so that the form teaches the syntax. */

import { h, icon } from "/static/core/dom.js";
import { addOptions } from "/static/core/forms.js";

/** @typedef {[name: string, label: string, takes: string, example: string]} Condition */
/** @typedef {{ name: string, value: string, negated: boolean }} Term */
/** @typedef {Record<string, (string | [string, string])[]>} Choices */

export class ConditionRows {
  /** @type {Map<HTMLElement, () => string>} */
  #rows = new Map();

  /**
   * @param {HTMLElement} place
   * @param {Condition[]} conditions
   * @param {Choices} choices For the conditions that name something.
   * @param {(query: string) => void} onChange
   */
  constructor(place, conditions, choices, onChange) {
    this.place = place;
    this.conditions = conditions;
    this.choices = choices;
    this.changed = () =>
      onChange(
        [...this.#rows.values()]
          .map((read) => read())
          .filter(Boolean)
          .join(" "),
      );
    place.addEventListener("input", this.changed);
  }

  /** @param {Term} term */
  add({ name, value, negated }) {
    const kind = h("select", { "aria-label": "Condition" });
    addOptions(
      kind,
      this.conditions.map(([name, label]) => [name, label]),
    );
    kind.value = name;
    const not = h("input", { type: "checkbox", checked: negated });
    const values = h("div", { class: "values" });
    let read = this.#fill(values, name, value);
    kind.addEventListener("input", () => (read = this.#fill(values, kind.value, "")));
    const remove = () => {
      this.#rows.delete(row);
      row.remove();
      this.changed();
    };
    const row = h(
      "div",
      { class: "condition" },
      h("label", { class: "check" }, not, "Not"),
      kind,
      values,
      h(
        "button",
        {
          class: "button quiet square little",
          type: "button",
          "aria-label": "Remove this condition",
          onclick: remove,
        },
        icon("cross"),
      ),
    );
    this.#rows.set(row, () => {
      const text = read().replaceAll(/["“”]/g, "").trim();
      return (
        text && `${not.checked ? "not " : ""}${kind.value}:${/\s/.test(text) ? `"${text}"` : text}`
      );
    });
    this.place.append(row);
    return kind;
  }

  /**
   * Returns what reads the controls back as a value.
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
      const range = rangeOf(first, false);
      place.replaceChildren(...range.controls);
      return range.read;
    }
    if (takes === "share") {
      const [own, range] = [letters(first), rangeOf(rest[0] ?? "100", false)];
      place.replaceChildren(own, ...range.controls, "%");
      return () => own.value && [own.value, range.read()].filter(Boolean).join(",");
    }
    if (takes === "order") {
      const range = rangeOf(first, true);
      const lax = h("input", { type: "checkbox", checked: rest.includes("lax") });
      const blanks = h("select", { "aria-label": "Blanks", hidden: name.includes("playability") });
      addOptions(blanks, [
        ["", "2 blanks"],
        ["blanks=1", "1 blank"],
        ["blanks=0", "No blanks"],
      ]);
      blanks.value = rest.find((setting) => /^blanks=[01]$/.test(setting)) ?? "";
      place.replaceChildren(...range.controls, blanks, h("label", { class: "check" }, lax, "Lax"));
      return () =>
        range.read() &&
        [range.read(), blanks.value, lax.checked && "lax"].filter(Boolean).join(",");
    }
    const offered = this.choices[takes ?? ""] ?? [];
    const known =
      !value || offered.some((one) => (typeof one === "string" ? one : one[0]) === value);
    const control = offered.length && known ? h("select", { "aria-label": label }) : letters(value);
    if (control instanceof HTMLSelectElement) addOptions(control, offered);
    if (value) control.value = value;
    place.replaceChildren(control);
    return () => control.value;
  }
}

/**
 * @param {string} text
 * @param {boolean} aloneIsTop
 */
function rangeOf(text, aloneIsTop) {
  const [, before = "", sign = "", after = ""] =
    text.replaceAll("%", "").match(/^(\d*)(\D*)(\d*)$/) ?? [];
  const ends = sign.startsWith(">")
    ? [Number(after) + Number(sign === ">"), ""]
    : sign
      ? [before, sign === "<" ? Number(after) - 1 : after]
      : [aloneIsTop && before ? 1 : before, before];
  const [least, most] = ["From", "To"].map((label, n) =>
    h("input", { type: "number", min: 0, value: ends[n], "aria-label": label, placeholder: label }),
  );
  const read = () => {
    if (!most.value) return least.value && `${least.value}+`;
    return least.value === most.value && !aloneIsTop ? most.value : `${least.value}-${most.value}`;
  };
  return { controls: [least, most], read };
}
