/** The form fields that say how a round is paired. */

import { byId, fill, find } from "/static/core/dom.js";
import { numberOrNull } from "/static/core/fields.js";
import { field } from "/static/core/forms.js";
import { fromTemplate } from "./templates.js";

/** @type {[name: Api["RoundPlanView"]["method"], title: string, description: string][]} */
const METHODS = JSON.parse(byId("page").dataset.methods ?? "");

/** @type {Api["RoundPlanView"]} */
export const SWISS = { method: "swiss", repeats: null, lag: 0, factor: 2, word_list: "" };

/** @param {string} method */
export const findMethod = (method) => METHODS.find(([name]) => name === method) ?? METHODS[0];

/**
 * Builds a round's pairing form from a template, and keeps its description of the method current.
 * @param {"plan" | "stage"} template
 * @param {Api["RoundPlanView"] & { count?: number }} values
 */
export function planFields(template, values) {
  const element = fromTemplate(template, values);
  const method = field(element, "method");
  method.addEventListener("change", describe);
  describe();
  return element;

  function describe() {
    fill(find(".about", HTMLElement, element), findMethod(method.value)[2]);
    find(".factor", HTMLElement, element).hidden = method.value !== "factor";
  }
}

/** @type {(values: Record<string, string>) => Api["RoundPlanView"]} */
export const readPlan = (values) => ({
  method: findMethod(values.method)[0],
  repeats: numberOrNull(values.repeats),
  lag: Number(values.lag),
  factor: Number(values.factor),
  word_list: values.word_list ?? "",
});
