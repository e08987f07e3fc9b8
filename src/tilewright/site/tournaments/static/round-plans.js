/** The form fields that say how a round is paired. */

import { h } from "/static/core/dom.js";
import { numberField, numberOrNull, selectField } from "/static/core/fields.js";
import { METHODS } from "./desk.js";

/** @type {Api["RoundPlanView"]} */
export const SWISS = { method: "swiss", repeats: null, lag: 0, factor: 2, word_list: "" };

/** @param {string} method */
export const findMethod = (method) => METHODS.find(([name]) => name === method) ?? METHODS[0];

/** @param {Api["RoundPlanView"]} plan */
export function planFields({ method, repeats, lag, factor }) {
  const about = h("p", { class: "muted small about" }, findMethod(method)[2]);
  const apart = numberField("factor", "Places apart", factor, { min: 1, required: true });
  apart.classList.add("factor");
  apart.hidden = method !== "factor";
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    about.textContent = findMethod(target.value)[2];
    apart.hidden = target.value !== "factor";
  };
  /** @type {[string, string][]} */
  const lags = [
    ["0", "The round before"],
    ["1", "Two rounds before"],
    ["2", "Three rounds before"],
    ["3", "Four rounds before"],
  ];
  const choices = [
    selectField(
      "method",
      "Method",
      METHODS.map(([name, title]) => [name, title]),
      method,
      { onchange },
    ),
    numberField("repeats", "Most repeats", repeats, { placeholder: "Automatic", max: 200 }),
    selectField("lag", "Standings of", lags, lag),
  ];
  return { choices, details: [about, apart] };
}

/**
 * @param {Record<string, string>} values
 * @returns {Api["RoundPlanView"]}
 */
export const readPlan = (values) => ({
  method: findMethod(values.method)[0],
  repeats: numberOrNull(values.repeats),
  lag: Number(values.lag),
  factor: Number(values.factor),
  word_list: values.word_list ?? "",
});
