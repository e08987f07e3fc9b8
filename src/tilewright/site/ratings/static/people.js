/** What the parts of a rating list's People page share: its address, and the way to change it. */

import { call, get, withQuery } from "/static/core/api.js";
import { byId, fill, h, icon } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { sentence } from "/static/core/format.js";
import { summary } from "./format.js";

/** @typedef {{ action: string, [name: string]: unknown }} Change */

export const listPath = `/ratings/${byId("page").dataset.list}`;
/** Sends a `change` event when the list's people have changed. */
export const changes = new EventTarget();

/**
 * @param {Change} asked
 * @param {Change} [undo]
 */
export async function change(asked, undo) {
  try {
    /** @type {Api["PeopleChangeResult"]} */
    const { message } = await call("POST", `${listPath}/people`, asked);
    const close = { class: "button quiet square little", "aria-label": "Dismiss" };
    fill(
      byId("last"),
      h("span", {}, sentence(message)),
      undo && actionButton("Undo", () => change(undo), "little"),
      h("button", { ...close, onclick: () => fill(byId("last")) }, icon("cross")),
    );
  } finally {
    changes.dispatchEvent(new Event("change")); // a refusal may mean that this page is out of date
  }
}

/**
 * @param {string} search
 * @param {number} count
 * @param {number} [offset]
 * @returns {Promise<Api["PeopleSearchResult"]>}
 */
export const findPeople = (search, count, offset) =>
  get(withQuery(`${listPath}/people`, { search, count, offset }));

/** @param {Api["RatedPersonView"]} person */
export const described = (person) =>
  h(
    "span",
    { class: "grow" },
    h("span", { class: "title", translate: "no" }, person.name),
    " ",
    h("span", { class: "muted small" }, summary(person)),
  );
