import { request, send, withQuery } from "/static/core/api.js";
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
const asked = formValues(search);
const material = { query: asked.q, word_list: asked.word_list };
const [terms, conditions, choices] = ["terms", "conditions", "choices"].map((name) =>
  JSON.parse(search.dataset[name] ?? ""),
);

const rows = new ConditionRows(
  byId("conditions"),
  conditions,
  choices,
  (text) => (query.value = text),
);
const blank = { name: "length", value: "", negated: false };
for (const term of terms.length ? terms : [{ ...blank, name: "anagram" }, blank]) rows.add(term);
onClick("add-condition", () => rows.add(blank).focus());

const builder = find("#builder", HTMLDetailsElement);
builder.open = !!loadLocal("search form") && !query.dataset.start;
builder
  .querySelector("summary")
  ?.addEventListener("click", () => saveLocal("search form", !builder.open));
for (const list of all(".settings-of-search select"))
  list.addEventListener("change", () => search.requestSubmit());
if (query.dataset.start) {
  query.focus();
  query.setSelectionRange(Number(query.dataset.start), Number(query.dataset.end));
}

if (document.getElementById("quiz")) {
  onClick("quiz", () => quizDialog(material));
  onClick("add-cards", () => addCardsDialog(material).then((summary) => summary && toast(summary)));
  onClick("save", save);
  onClick("export", download);
}

function save() {
  return formDialog(
    "Save these words",
    () => [
      textField("name", "Name", "", { required: true, maxlength: 60 }),
      checkboxField("replace", "Replace a list of the same name", false),
    ],
    "Save",
    async ({ name, replace }) => {
      /** @type {Api["ListSaved"]} */
      const { saved } = await send("POST", "/study/lists", {
        name,
        ...material,
        replace: !!replace,
      });
      toast(`Saved ${pluralize(saved.size, "word")} in My lists, as ${saved.name}.`);
    },
  );
}

function download() {
  /** @type {[string, string][]} */
  const forms = [
    ["txt", "Text: a word on each line"],
    ["csv", "CSV, with hooks and orders"],
    ["xlsx", "XLSX, with hooks and orders"],
    ["html", "A page to print"],
  ];
  return formDialog(
    "Export these words",
    () => [selectField("form", "As", forms, "txt")],
    "Download",
    async ({ form }) => {
      const response = await request("GET", withQuery("/words/search/file", { ...asked, form }));
      saveFile(await response.blob(), `words.${form}`);
    },
  );
}
