/** The dialogs in which a list's keeper edits, merges and splits people. */

import { api } from "/static/core/api.js";
import { dialogButtons, openDialog } from "/static/core/dialogs.js";
import { fill, h } from "/static/core/dom.js";
import {
  actionButton,
  checkboxField,
  fields,
  formDialog,
  labelled,
  selectField,
  textField,
} from "/static/core/fields.js";
import { pluralize } from "/static/core/format.js";
import { reportErrors } from "/static/core/notices.js";
import { coalesce } from "/static/tournaments/controls.js";
import { changePeople, eventName, findPeople, listId, personLabel } from "./people.js";

/** @typedef {Api["RatedPersonView"]} Person */

const MAX_SUGGESTIONS = 8;

/** @param {number} id */
export async function openPerson(id) {
  const details = await api.get("/ratings/{ratings}/people/{id}", { ratings: listId, id });
  const { person, aliases, appearances, merged } = details;
  const seen = person.other_names.filter((name) => !aliases.includes(name));
  const canSplit = appearances.length + Number(person.start !== null) > 1;
  /** @param {() => void} close */
  const content = (close) => [
    fields(
      textField("name", "Name", person.name, { required: true }),
      textField("membership", "Membership number", person.membership),
    ),
    labelled(
      "Other names that mean this person",
      h("textarea", { name: "aliases", rows: 2, spellcheck: "false" }, aliases.join("\n")),
      seen.length ? `One on each line. Known already: ${seen.join("; ")}.` : "One on each line.",
    ),
    history(details),
    ...merged.map(({ id: part, name, into }) =>
      h(
        "p",
        { class: "row space-between" },
        `${name} was merged into ${into}.`,
        actionButton(
          "Undo the merge",
          () => changePeople({ action: "undo-merge", person: part }).then(close),
          "little",
        ),
      ),
    ),
    h(
      "div",
      { class: "row" },
      actionButton(
        "Merge with another",
        () => mergeWithAnother(person).then(closeIf(close)),
        "little",
      ),
      canSplit && actionButton("Split in two", () => split(details).then(closeIf(close)), "little"),
    ),
  ];
  await formDialog(person.name, content, "Save", ({ name, membership, aliases: lines }) =>
    changePeople({
      action: "edit",
      person: person.id,
      name,
      membership,
      aliases: lines.split("\n"),
    }),
  );
}

/** @param {() => void} close */
const closeIf = (close) => (/** @type {unknown} */ isDone) => isDone && close();

/** @param {Api["PersonDetails"]} details */
function history({ person, appearances }) {
  const { start } = person;
  const lines = [
    ...(start ? [`Started at ${start.rating}, with ${pluralize(start.games, "game")}`] : []),
    ...appearances.map((appearance) => describeAppearance(appearance, person)),
  ];
  return h(
    "ul",
    { class: "list checklist", tabindex: 0, "aria-label": "Events" },
    lines.map((line) => h("li", {}, line)),
  );
}

/**
 * @param {Api["AppearanceView"]} appearance
 * @param {Person} person
 */
const describeAppearance = (appearance, person) =>
  [
    eventName(appearance),
    appearance.name !== person.name && `as ${appearance.name}`,
    appearance.membership && `number ${appearance.membership}`,
  ]
    .filter(Boolean)
    .join(", ");

/** @param {Person} person */
async function mergeWithAnother(person) {
  const other = await choosePerson(`Who else is ${person.name}?`, person.name, person.id);
  return other && mergePeople(person, other);
}

/**
 * Opens a dialog in which the user searches for a person, and returns the one chosen.
 * @param {string} title
 * @param {string} name The name to search for until the user types.
 * @param {number} [except]
 * @returns {Promise<Person | undefined>}
 */
export async function choosePerson(title, name, except) {
  const label = "Find a name or number";
  const finder = h("input", { type: "search", maxlength: 100, "aria-label": label });
  finder.placeholder = label;
  const list = h("ul", { class: "list" });
  /** @type {Person | undefined} */
  let chosen;
  await openDialog(title, (answer) => {
    /** @param {Person} person */
    const offer = (person) =>
      h(
        "li",
        {},
        personLabel(person),
        actionButton("Choose", () => ((chosen = person), answer("chosen")), "little", {
          "aria-label": `Choose ${person.name}`,
        }),
      );
    const draw = coalesce(async () => {
      const { people } = await findPeople(finder.value.trim() || name, MAX_SUGGESTIONS);
      const others = people.filter(({ id }) => id !== except);
      const hint = finder.value.trim() ? "Nobody else matches that." : "Type part of their name.";
      fill(list, others.length ? others.map(offer) : h("li", { class: "muted" }, hint));
    });
    finder.addEventListener("input", () => reportErrors(draw));
    reportErrors(draw);
    return [finder, list, dialogButtons(() => answer(""))];
  });
  return chosen;
}

/**
 * Merges two people, after asking which name, number and starting rating to keep.
 * @param {Person} one
 * @param {Person} other
 */
export function mergePeople(one, other) {
  const pair = other.events > one.events ? [other, one] : [one, other];
  /**
   * @param {string} name
   * @param {string} question
   * @param {(person: Person) => string} fact
   */
  function choice(name, question, fact) {
    const [first, second] = pair.map(fact);
    if (!first || !second || first === second) return null;
    /** @type {[string, string][]} */
    const options = pair.map((person) => [`${person.id}`, fact(person)]);
    if (name !== "kept") options.unshift(["", "Choose one"]);
    return selectField(name, question, options, undefined, { required: true });
  }
  const content = () => [
    h(
      "ul",
      { class: "list" },
      pair.map((person) => h("li", {}, personLabel(person))),
    ),
    h("p", {}, "All their games will be rated as one career. You can undo this at any time."),
    choice("kept", "Which name should the list show?", ({ name }) => name),
    choice("membership", "Which membership number is right?", ({ membership }) => membership),
    choice("start", "Which starting rating is right?", ({ start }) =>
      start ? `${start.rating}, with ${pluralize(start.games, "game")}` : "",
    ),
  ];
  return formDialog("Merge two people", content, "Merge", ({ kept, membership, start }) => {
    const [person, merged] = Number(kept) === pair[1].id ? [pair[1], pair[0]] : pair;
    const asked = {
      person: person.id,
      other: merged.id,
      membership_of: Number(membership ?? person.id),
      start_of: Number(start ?? person.id),
    };
    return changePeople({ action: "merge", ...asked }, { action: "undo-merge", person: merged.id });
  });
}

/** @param {Api["PersonDetails"]} details */
function split({ person, appearances }) {
  const content = () => [
    h("p", {}, "Tick the events in which this was someone else. Merging the two puts them back."),
    h(
      "div",
      { class: "checklist" },
      appearances.map((entry, place) =>
        checkboxField(`event-${place}`, describeAppearance(entry, person), false),
      ),
    ),
    textField("name", "The other person’s name", "", { placeholder: "As in those events" }),
  ];
  return formDialog(`Split ${person.name} in two`, content, "Split", (values) => {
    const players = appearances
      .filter((_, place) => values[`event-${place}`])
      .map(({ event, player }) => ({ event, player }));
    return changePeople({ action: "split", person: person.id, players, name: values.name });
  });
}
