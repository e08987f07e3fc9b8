/** The Search page: its form of conditions, and the buttons that act on the words found. */

import { api, guestApi } from "/static/core/api.js";
import { all, byId, find } from "/static/core/dom.js";
import { formDialog, selectField, textField, checkboxField } from "/static/core/fields.js";
import { field, form, onClick, saveFile, formValues } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { toast } from "/static/core/notices.js";
import { pluralize } from "/static/core/format.js";
import { ConditionRows } from "../conditions.js";
import { addCardsDialog, quizDialog } from "/static/study/quiz-dialogs.js";

const search = form("search");
const query = field(search, "q");
const searched = formValues(search);
const source = { query: searched.q, word_list: searched.word_list };
const [terms, conditions, choices] = ["terms", "conditions", "choices"].map((name) =>
  JSON.parse(search.dataset[name] ?? ""),
);

const rows = new ConditionRows(byId("conditions"), conditions, choices, query);
const blank = { name: "length", value: "", negated: false };
for (const term of terms.length ? terms : [{ ...blank, name: "anagram" }, blank]) rows.add(term);
onClick("add-condition", () => rows.add(blank).focus());

const builder = find("#builder", HTMLDetailsElement);
builder.open = !!loadLocal("search form") && !query.dataset.start;
const summary = find("summary", HTMLElement, builder);
summary.addEventListener("click", () => saveLocal("search form", !builder.open));
for (const list of all(".settings-of-search select"))
  list.addEventListener("change", () => search.requestSubmit());
if (query.dataset.start) {
  query.focus();
  query.setSelectionRange(Number(query.dataset.start), Number(query.dataset.end));
}

if (document.getElementById("quiz")) {
  onClick("quiz", () => quizDialog(source));
  onClick("add-cards", () => addCardsDialog(source).then((news) => news && toast(news)));
  onClick("save", save);
  onClick("export", download);
}

function save() {
  const content = () => [
    textField("name", "Name", "", { required: true, maxlength: 60 }),
    checkboxField("replace", "Replace a list of the same name", false),
  ];
  return formDialog("Save these words", content, "Save", async ({ name, replace }) => {
    const body = { ...source, name, replace: !!replace };
    const { saved } = await guestApi.post("/study/lists", {}, body);
    toast(`Saved ${pluralize(saved.size, "word")} in My lists, as ${saved.name}.`);
  });
}

function download() {
  const formats = Object.entries({
    txt: "Text: a word on each line",
    csv: "CSV, with hooks and orders",
    xlsx: "XLSX, with hooks and orders",
    html: "A page to print",
  });
  const content = () => [selectField("form", "As", formats, "txt")];
  return formDialog("Export these words", content, "Download", async ({ form }) => {
    const params = /** @type {Http.Params<"get", "/words/search/file">} */ ({ ...searched, form });
    const response = await api.request("get", "/words/search/file", params);
    saveFile(await response.blob(), `words.${form}`);
  });
}
