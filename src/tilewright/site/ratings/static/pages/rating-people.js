/** A rating list's People page: the list's questions for its keeper, and everyone on it. */

import { api } from "/static/core/api.js";
import { byId, fillIfChanged, find, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { pluralize } from "/static/core/format.js";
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
  /** @param {Api["RatedPersonView"]} one */
  const offer = (one) =>
    h(
      "div",
      { class: "row" },
      actionButton("This one", () => assign(one.id), "little", {
        "aria-label": `This one: ${one.name}`,
      }),
      personLabel(one),
    );
  async function search() {
    const one = await choosePerson(`Who is ${player.name}?`, player.name);
    if (one) await assign(one.id);
  }
  const details = [
    player.rating ? `entered at ${player.rating}` : "entered unrated",
    player.membership && `with number ${player.membership}`,
    `in ${eventName(player)}`,
  ];
  return h(
    "li",
    {},
    h(
      "div",
      { class: "stack tight grow" },
      h(
        "p",
        {},
        h("strong", { translate: "no" }, player.name),
        `, ${details.filter(Boolean).join(" ")}, ${REASONS[player.doubt]} `,
        now ? `For now, these games count for ${now.name}.` : "For now, they are rated apart.",
      ),
      [...(now ? [now] : []), ...candidates].map(offer),
      h(
        "div",
        { class: "row" },
        actionButton("Someone new", () => assign(null), "little"),
        actionButton("Someone else on the list", search, "little"),
      ),
    ),
  );
}

/** @param {Api["RatedPersonView"][]} pair */
function duplicateQuestion([one, other]) {
  /** @type {Api["KeepApartCommand"]} */
  const apart = { action: "keep-apart", person: one.id, other: other.id };
  return h(
    "li",
    { class: "wrap" },
    h("div", { class: "stack tight grow" }, personLabel(one), personLabel(other)),
    h(
      "div",
      { class: "row" },
      actionButton("One person", () => mergePeople(one, other), "little"),
      actionButton("Two people", () => changePeople(apart, { ...apart, apart: false }), "little"),
    ),
  );
}

const drawQuestions = coalesce(async () => {
  const { total, players, duplicates } = await api.get("/ratings/{ratings}/questions", {
    ratings: listId,
  });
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
const personRow = ({ id, name, other_names: others, membership, rating, events }) =>
  h(
    "tr",
    {},
    h(
      "td",
      {},
      name,
      others.length > 0 && h("div", { class: "muted small" }, `also ${others.join("; ")}`),
    ),
    h("td", {}, membership),
    h("td", { class: "number" }, rating),
    h("td", { class: "number wide-only" }, events),
    h(
      "td",
      { class: "tools" },
      actionButton("Open", () => openPerson(id), "little quiet", {
        id: `open-${id}`,
        "aria-label": `Open ${name}`,
      }),
    ),
  );

/** @param {Api["PeopleSearchResult"]} found */
function peopleTable({ total, people }) {
  /** @type {(label: string, to: number) => HTMLElement} */
  const turn = (label, to) =>
    actionButton(label, () => ((offset = to), drawPeople()), "little", { id: label.toLowerCase() });
  const headings = [
    ["Name", ""],
    ["Number", ""],
    ["Rating", "number"],
    ["Events", "number wide-only"],
  ].map(([text, look]) => h("th", { scope: "col", class: look }, text));
  return [
    h(
      "table",
      { class: "roster" },
      h("thead", {}, h("tr", {}, headings, h("td"))),
      h("tbody", { translate: "no" }, people.map(personRow)),
    ),
    total > people.length &&
      h(
        "div",
        { class: "row" },
        h("span", { class: "muted" }, `${offset + 1} to ${offset + people.length} of ${total}`),
        offset > 0 && turn("Previous", offset - PAGE_SIZE),
        offset + PAGE_SIZE < total && turn("Next", offset + PAGE_SIZE),
      ),
  ];
}

const drawPeople = coalesce(async () => {
  const found = await findPeople(finder.value, PAGE_SIZE, offset);
  const nobody = finder.value.trim() ? "Nobody matches that." : "Nobody is on this list yet.";
  fillIfChanged(byId("people"), [found, offset, nobody], () =>
    found.total ? peopleTable(found) : h("p", { class: "muted" }, nobody),
  );
});

const draw = () => reportErrors(() => drawPeople().then(drawQuestions), byId("people"));

finder.addEventListener("input", () => ((offset = 0), reportErrors(drawPeople)));
changes.addEventListener("change", draw);
draw();
