/** The form fields that say how a round is paired. */

import { byId, fill, find, h } from "/static/core/dom.js";
import { numberOrNull, selectField } from "/static/core/fields.js";
import { field } from "/static/core/forms.js";
import { fromTemplate } from "./templates.js";

/** @type {[name: Api["RoundPlanView"]["method"], title: string, description: string][]} */
const METHODS = JSON.parse(byId("page").dataset.methods ?? "");

/** @type {Api["RoundPlanView"]} */
export const SWISS = {
  method: "swiss",
  repeats: null,
  lag: 0,
  factor: 2,
  word_list: "",
  swiss_order: "halves",
};

/** @type {[Api["RoundPlanView"]["swiss_order"], string][]} */
const ORDERS = [
  ["halves", "Halves meet"],
  ["strict-halves", "Halves, even repeats"],
  ["neighbours", "Neighbours meet"],
];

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
  const choice = selectField("swiss_order", "Within a Swiss group", ORDERS, values.swiss_order);
  const [factor, order] = [
    find(".factor", HTMLElement, element),
    h("div", { class: "factor" }, choice),
  ];
  factor.after(order);
  method.addEventListener("change", describe);
  describe();
  return element;

  function describe() {
    fill(find(".about", HTMLElement, element), findMethod(method.value)[2]);
    factor.hidden = method.value !== "factor";
    order.hidden = method.value !== "swiss" && method.value !== "chew";
  }
}

/** @type {(values: Record<string, string>) => Api["RoundPlanView"]} */
export const readPlan = (values) => ({
  method: findMethod(values.method)[0],
  repeats: numberOrNull(values.repeats),
  lag: Number(values.lag),
  factor: Number(values.factor),
  word_list: values.word_list ?? "",
  swiss_order: (ORDERS.find(([name]) => name === values.swiss_order) ?? ORDERS[0])[0],
});
