/** A rating list's People page: the list's questions for its keeper, and everyone on it. */

import { api } from "/static/core/api.js";
import { byId, fill, fillIfChanged, find, h, inRow } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { pluralize } from "/static/core/format.js";
import { onClick } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { coalesce, showById } from "/static/tournaments/controls.js";
import { changePeople, changes, eventName, findPeople, listId, personLabel } from "../people.js";
import { choosePerson, mergePeople, openPerson } from "../person-dialogs.js";

const PAGE_SIZE = 50;
const finder = find("#finder", HTMLInputElement);
let offset = 0;

/** @type {Record<Api["AppearanceView"]["doubt"], string>} */
const REASONS = {
  "": "",
  ambiguous: "could be more than one person.",
  renamed: "had another name at first.",
  number: "has another membership number than the person of that name.",
  name: "has the membership number of someone with quite another name.",
  namesake: "has a name that two people on this list have played under.",
  twice: "has the name of a player in another division.",
};

/** @param {Api["DoubtfulPlayer"]} question */
function playerQuestion({ player, counted_as: now, candidates }) {
  /** @param {number | null} person */
  const assign = (person) =>
    changePeople({ action: "assign", event: player.event, player: player.player, person });
  /** @param {Api["RatedPersonView"]} person */
  function offer(person) {
    const label = { "aria-label": `This one: ${person.name}` };
    const choose = actionButton("This one", () => assign(person.id), "little", label);
    return inRow(choose, personLabel(person));
  }
  async function search() {
    const person = await choosePerson(`Who is ${player.name}?`, player.name);
    if (person) await assign(person.id);
  }
  const details = [
    player.rating ? `entered at ${player.rating}` : "entered unrated",
    player.membership && `with number ${player.membership}`,
    `in ${eventName(player)}`,
  ];
  const name = h("strong", { translate: "no" }, player.name);
  const doubt = `, ${details.filter(Boolean).join(" ")}, ${REASONS[player.doubt]} `;
  const meanwhile = now ? `these games count for ${now.name}` : "they are rated apart";
  const question = h("p", {}, name, doubt, `For now, ${meanwhile}.`);
  const offers = (now ? [now, ...candidates] : candidates).map(offer);
  const others = inRow(
    actionButton("Someone new", () => assign(null), "little"),
    actionButton("Someone else on the list", search, "little"),
  );
  return h("li", {}, h("div", { class: "stack tight grow" }, question, offers, others));
}

/** @param {Api["RatedPersonView"][]} pair */
function duplicateQuestion([first, second]) {
  /** @type {Api["KeepApartCommand"]} */
  const apart = { action: "keep-apart", person: first.id, other: second.id };
  const pair = h("div", { class: "stack tight grow" }, personLabel(first), personLabel(second));
  const answers = inRow(
    actionButton("One person", () => mergePeople(first, second), "little"),
    actionButton("Two people", () => changePeople(apart, { ...apart, apart: false }), "little"),
  );
  return h("li", { class: "wrap" }, pair, answers);
}

const drawQuestions = coalesce(async () => {
  const params = { ratings: listId };
  const { total, players, duplicates } = await api.get("/ratings/{ratings}/questions", params);
  fillIfChanged(byId("players"), players, () => players.map(playerQuestion));
  fillIfChanged(byId("duplicates"), duplicates, () => duplicates.map(duplicateQuestion));
  const more = total - players.length - duplicates.length;
  showById({
    "players-card": players.length,
    "duplicates-card": duplicates.length,
    "more-questions": more && `After these: ${pluralize(more, "more question")}.`,
  });
});

/** @param {Api["RatedPersonView"]} person */
function personRow({ id, name, other_names: others, membership, rating, events }) {
  const also = others.length > 0 && h("div", { class: "muted small" }, `also ${others.join("; ")}`);
  const label = { id: `open-${id}`, "aria-label": `Open ${name}` };
  const open = actionButton("Open", () => openPerson(id), "little quiet", label);
  const cells = [
    h("td", {}, name, also),
    h("td", {}, membership),
    h("td", { class: "number" }, rating),
    h("td", { class: "number wide-only" }, events),
    h("td", { class: "tools" }, open),
  ];
  return h("tr", {}, cells);
}

const drawPeople = coalesce(async () => {
  const { total, people } = await findPeople(finder.value, PAGE_SIZE, offset);
  const nobody = finder.value.trim() ? "Nobody matches that." : "Nobody is on this list yet.";
  fill(byId("people-status"), !total && h("p", { class: "muted" }, nobody));
  fillIfChanged(byId("people-rows"), people, () => people.map(personRow));
  showById({
    people: total,
    pager: total > people.length,
    range: `${offset + 1} to ${offset + people.length} of ${total}`,
    previous: offset > 0,
    next: offset + PAGE_SIZE < total,
  });
});

const draw = () => reportErrors(() => drawPeople().then(drawQuestions), byId("people-status"));

finder.addEventListener("input", () => ((offset = 0), reportErrors(drawPeople)));
onClick("previous", () => ((offset -= PAGE_SIZE), drawPeople()));
onClick("next", () => ((offset += PAGE_SIZE), drawPeople()));
changes.addEventListener("change", draw);
draw();
