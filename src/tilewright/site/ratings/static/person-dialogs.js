/** The dialogs in which a list's keeper edits, merges and splits people. */

import { api } from "/static/core/api.js";
import { dialogButtons, openDialog } from "/static/core/dialogs.js";
import { fill, h, inRow, itemList, spacedRow } from "/static/core/dom.js";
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
  const known = seen.length ? ` Known already: ${seen.join("; ")}.` : "";
  const names = h(
    "textarea",
    { name: "aliases", rows: 2, spellcheck: "false" },
    aliases.join("\n"),
  );

  /** @param {() => void} close */
  function content(close) {
    /** @type {(label: string, work: () => Promise<unknown>) => HTMLElement} */
    const button = (label, work) =>
      actionButton(label, async () => (await work()) && close(), "little");
    const merges = merged.map(({ id: part, name, into }) => {
      const undo = () => changePeople({ action: "undo-merge", person: part }).then(close);
      return spacedRow(`${name} was merged into ${into}.`, button("Undo the merge", undo));
    });
    return [
      fields(
        textField("name", "Name", person.name, { required: true }),
        textField("membership", "Membership number", person.membership),
      ),
      labelled("Other names that mean this person", names, `One on each line.${known}`),
      history(details),
      merges,
      inRow(
        button("Merge with another", () => mergeWithAnother(person)),
        canSplit && button("Split in two", () => split(details)),
      ),
    ];
  }

  await formDialog(person.name, content, "Save", ({ name, membership, aliases: lines }) => {
    const aliases = lines.split("\n");
    return changePeople({ action: "edit", person: person.id, name, membership, aliases });
  });
}

/** @param {Api["PersonDetails"]} details */
function history({ person, appearances }) {
  const { start } = person;
  const lines = appearances.map((appearance) => describeAppearance(appearance, person));
  if (start) lines.unshift(`Started at ${start.rating}, with ${pluralize(start.games, "game")}`);
  const items = lines.map((line) => h("li", {}, line));
  return h("ul", { class: "list checklist", tabindex: 0, "aria-label": "Events" }, items);
}

/** @type {(appearance: Api["AppearanceView"], person: Person) => string} */
function describeAppearance(appearance, person) {
  const { name, membership } = appearance;
  const details = [name !== person.name && `as ${name}`, membership && `number ${membership}`];
  return [eventName(appearance), ...details.filter(Boolean)].join(", ");
}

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
    function offer(person) {
      const choose = () => ((chosen = person), answer("chosen"));
      const label = { "aria-label": `Choose ${person.name}` };
      return h("li", {}, personLabel(person), actionButton("Choose", choose, "little", label));
    }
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
 * @param {Person} left
 * @param {Person} right
 */
export function mergePeople(left, right) {
  const pair = right.events > left.events ? [right, left] : [left, right];
  /** @type {(name: string, question: string, fact: (person: Person) => string) => Node | null} */
  function choice(name, question, fact) {
    const [first, second] = pair.map(fact);
    if (!first || !second || first === second) return null;
    const options = pair.map((person) => [`${person.id}`, fact(person)]);
    if (name !== "kept") options.unshift(["", "Choose one"]);
    return selectField(name, question, options, undefined, { required: true });
  }
  const content = [
    itemList(pair.map((person) => h("li", {}, personLabel(person)))),
    h("p", {}, "All their games will be rated as one career. You can undo this at any time."),
    choice("kept", "Which name should the list show?", ({ name }) => name),
    choice("membership", "Which membership number is right?", ({ membership }) => membership),
    choice("start", "Which starting rating is right?", ({ start }) =>
      start ? `${start.rating}, with ${pluralize(start.games, "game")}` : "",
    ),
  ];
  return formDialog("Merge two people", content, "Merge", ({ kept, membership, start }) => {
    const [person, merged] = Number(kept) === pair[1].id ? [pair[1], pair[0]] : pair;
    const ids = { person: person.id, other: merged.id };
    const [membership_of, start_of] = [membership, start].map((id) => Number(id ?? person.id));
    const undo = /** @type {const} */ ({ action: "undo-merge", person: merged.id });
    return changePeople({ action: "merge", ...ids, membership_of, start_of }, undo);
  });
}

/** @param {Api["PersonDetails"]} details */
function split({ person, appearances }) {
  const boxes = appearances.map((entry, place) =>
    checkboxField(`event-${place}`, describeAppearance(entry, person), false),
  );
  const content = [
    h("p", {}, "Tick the events in which this was someone else. Merging the two puts them back."),
    h("div", { class: "checklist" }, boxes),
    textField("name", "The other person’s name", "", { placeholder: "As in those events" }),
  ];
  return formDialog(`Split ${person.name} in two`, content, "Split", (values) => {
    const players = appearances
      .filter((_, place) => values[`event-${place}`])
      .map(({ event, player }) => ({ event, player }));
    return changePeople({ action: "split", person: person.id, players, name: values.name });
  });
}
