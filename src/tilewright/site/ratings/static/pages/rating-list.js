/** A rating list's page, with its dialogs for settings and for comparing two lists. */

import { api } from "/static/core/api.js";
import { byId, fill, h } from "/static/core/dom.js";
import {
  checkboxField,
  fields,
  filesOf,
  formDialog,
  labelled,
  listDialog,
  numberField,
  selectField,
  textField,
} from "/static/core/fields.js";
import { formatDate, pluralize } from "/static/core/format.js";
import { onClick } from "/static/core/forms.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { showById } from "/static/tournaments/controls.js";
import { previewFiles } from "/static/tournaments/file-preview.js";

const { dataset } = byId("page");
/** @type {Api["RatingListView"]} */
const list = JSON.parse(dataset.list ?? "");
const ratings = list.id;

/** @param {import("/static/tournaments/file-preview.js").Approved} approved */
async function setStart({ params, body, seen, files }) {
  const query = { ...params, ratings, name: files[0].name };
  const { warnings } = await api.put("/ratings/{ratings}/start", query, body);
  const notes = warnings.filter((warning) => !seen.includes(warning));
  if (notes.length) await listDialog("Please note", notes);
}

async function edit() {
  const known = await api.get("/events");
  const events = known.filter(({ id, role }) => role === "director" || list.events.includes(id));
  const ticks = events.map(({ id, name, date }) =>
    checkboxField(
      `event-${id}`,
      date ? `${name}, ${formatDate(date)}` : name,
      list.events.includes(id),
    ),
  );
  const starting = list.starting
    ? `It has ${pluralize(list.starting, "player")}. Another file replaces them.`
    : "Optional. Anyone else starts from the rating with which they first entered.";
  const content = () => [
    fields(
      textField("name", "Name", list.name, { required: true }),
      selectField("system", "Rating system", JSON.parse(dataset.systems ?? ""), list.system),
    ),
    h("h3", {}, "Events, rated in the order of their dates"),
    ticks.length
      ? h("div", { class: "checklist" }, ticks)
      : h("p", { class: "muted" }, "You direct no events yet."),
    labelled(
      "Starting ratings, as a spreadsheet or WESPA’s own file",
      h("input", { type: "file", name: "file" }),
      starting,
    ),
    h(
      "div",
      {},
      list.starting > 0 && checkboxField("afresh", "Take the starting ratings away", false),
      checkboxField("listed", "Show it on this site’s Events page", list.listed),
      checkboxField("archived", "Put it away, so that only you see it", list.archived),
    ),
  ];
  await formDialog("Events and settings", content, "Save", async (values, form) => {
    const [file] = filesOf(form);
    if (file && !(await previewFiles("ratings", [file], "Start from these", setStart)))
      return false;
    if (!file && values.afresh) await api.put("/ratings/{ratings}/start", { ratings }, new Blob());
    const unseen = list.events.filter((id) => !events.some((event) => event.id === id));
    const update = {
      name: values.name,
      system: values.system,
      events: [...unseen, ...events.map(({ id }) => id).filter((id) => values[`event-${id}`])],
      listed: "listed" in values,
      archived: "archived" in values,
    };
    await api.patch("/ratings/{ratings}", { ratings }, update);
    location.assign(`/ratings/${ratings}`);
  });
}

async function compare() {
  const lists = await api.get("/ratings");
  /** @type {[string, string][]} */
  const others = lists.filter(({ id }) => id !== list.id).map(({ id, name }) => [id, name]);
  if (!others.length)
    return toast("There is no other list to compare this with. Make one from its ratings.");
  const answer = h("p", { class: "notice info", role: "status" });
  const content = () => [
    fields(
      selectField("other", "With", others),
      numberField("games", "Fewest games on each", 0, { required: true }),
    ),
    answer,
  ];
  await formDialog(
    "The offset between two lists",
    content,
    "Estimate",
    async ({ other, games }) => {
      fill(answer);
      const params = { ratings, other, least_games: Number(games) };
      fill(answer, (await api.get("/ratings/{ratings}/offset/{other}", params)).text);
      return false;
    },
  );
}

async function countQuestions() {
  const { total } = await api.get("/ratings/{ratings}/questions", { ratings });
  const text = `This list has ${pluralize(total, "question")} for you.`;
  showById({ questions: total, "question-count": text });
}

if (document.getElementById("questions")) reportErrors(countQuestions);
if (document.getElementById("compare")) onClick("compare", compare);
if (document.getElementById("edit")) onClick("edit", edit);
if (list.yours && location.hash === "#edit") reportErrors(edit);
