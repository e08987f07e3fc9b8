/** The API calls and helpers that the parts of a rating list's People page share. */

import { api } from "/static/core/api.js";
import { byId, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { formatDate } from "/static/core/format.js";
import { showLastAction } from "/static/tournaments/controls.js";
import { summarisePerson } from "/static/tournaments/format.js";

/** @typedef {Http.Body<"post", "/ratings/{ratings}/people">} Change */

export const listId = byId("page").dataset.list ?? "";
/** Sends a `change` event when the list's people have changed. */
export const changes = new EventTarget();

/**
 * @param {Change} command
 * @param {Change} [undo]
 */
export async function changePeople(command, undo) {
  try {
    const { message } = await api.post("/ratings/{ratings}/people", { ratings: listId }, command);
    showLastAction(message, undo && actionButton("Undo", () => changePeople(undo), "little"));
  } finally {
    changes.dispatchEvent(new Event("change")); // even a refusal may mean that the page is stale
  }
}

/**
 * @param {string} search
 * @param {number} count
 * @param {number} [offset]
 */
export const findPeople = (search, count, offset) =>
  api.get("/ratings/{ratings}/people", { ratings: listId, search, count, offset });

/** @param {Api["RatedPersonView"]} person */
export function personLabel(person) {
  const name = h("span", { class: "title", translate: "no" }, person.name);
  const summary = h("span", { class: "muted small" }, summarisePerson(person));
  return h("span", { class: "grow" }, name, " ", summary);
}

/** @param {Api["AppearanceView"]} appearance */
export const eventName = ({ event_name: name, date }) =>
  date ? `${name} (${formatDate(date)})` : name;
