/** A rating list's page, with its dialogs for settings and for comparing two lists. */

import { api } from "/static/core/api.js";
import { byId, fill, find, h } from "/static/core/dom.js";
import {
  checkboxField,
  fields,
  filesOf,
  formDialog,
  listDialog,
  numberField,
  selectField,
} from "/static/core/fields.js";
import { formatDate, pluralize } from "/static/core/format.js";
import { onClick } from "/static/core/forms.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { showById } from "/static/tournaments/controls.js";
import { previewFiles } from "/static/tournaments/file-preview.js";
import { fromTemplate } from "/static/tournaments/templates.js";

/** @type {Api["RatingListView"]} */
const list = JSON.parse(byId("page").dataset.list ?? "");
const ratings = list.id;

/** @param {import("/static/tournaments/file-preview.js").Approved} approved */
async function setStart({ params, body, files, withoutSeen }) {
  const query = { ...params, ratings, name: files[0].name };
  const { warnings } = await api.put("/ratings/{ratings}/start", query, body);
  const notes = withoutSeen(warnings);
  if (notes.length) await listDialog("Please note", notes);
}

async function edit() {
  const known = await api.get("/events");
  const events = known.filter(({ id, role }) => role === "director" || list.events.includes(id));
  const boxes = events.map(({ id, name, date }) => {
    const label = date ? `${name}, ${formatDate(date)}` : name;
    return checkboxField(`event-${id}`, label, list.events.includes(id));
  });
  const inputs = fromTemplate("list-settings", list);
  const checklist = h("div", { class: "checklist" }, boxes);
  if (boxes.length) find(".no-events", HTMLElement, inputs).replaceWith(checklist);
  await formDialog("Events and settings", [inputs], "Save", async (values, form) => {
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
  const others = lists.filter(({ id }) => id !== list.id).map(({ id, name }) => [id, name]);
  if (!others.length)
    return toast("There is no other list to compare this with. Make one from its ratings.");
  const answer = h("p", { class: "notice info", role: "status" });
  const fewest = numberField("games", "Fewest games on each", 0, { required: true });
  const content = [fields(selectField("other", "With", others), fewest), answer];
  const title = "The offset between two lists";
  await formDialog(title, content, "Estimate", async ({ other, games }) => {
    fill(answer);
    const params = { ratings, other, least_games: Number(games) };
    fill(answer, (await api.get("/ratings/{ratings}/offset/{other}", params)).text);
    return false;
  });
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
