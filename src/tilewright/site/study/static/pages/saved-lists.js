/** The My lists page, which shows a player's saved lists and makes new ones. */

import { api, guestApi, me, withQuery } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, fill, h, itemList, smallPrint } from "/static/core/dom.js";
import { offerEncodings } from "/static/core/encodings.js";
import { actionButton, filesOf, listDialog } from "/static/core/fields.js";
import { onSubmit } from "/static/core/forms.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { pluralize, sentence } from "/static/core/format.js";
import { addCardsDialog, quizDialog } from "../quiz-dialogs.js";

reportErrors(show, byId("lists"));

offerEncodings("new-list");
onSubmit("new-list", async ({ name, words, encoding, replace }, form) => {
  const [file] = filesOf(form);
  const about = { name: name || file?.name.replace(/\.\w+$/, "") || "", replace: !!replace };
  const upload = { ...about, file: file?.name, encoding: encoding || null };
  const { saved, notes } = await (file
    ? guestApi.post("/study/lists/file", upload, file)
    : guestApi.post("/study/lists", {}, { ...about, words }));
  form.reset();
  await show();
  const news = `Saved ${saved.name}, of ${pluralize(saved.size, "word")}.`;
  if (notes.length) listDialog(news, notes.map(sentence));
  else toast(news);
});

async function show() {
  const lists = me.kind ? await api.get("/study/lists") : [];
  const search = h("a", { href: "/words" }, "search");
  const advice = ["You have no saved lists. Make one here, or ", search, " and press Save."];
  fill(byId("lists"), itemList(lists.map(item), h("p", { class: "muted" }, advice)));
}

/** @param {Api["SavedListRead"]} list */
function item({ name, size, origin }) {
  const q = `list:"${name}"`;
  const remove = async () => {
    const note = "Cards that were made from it are kept.";
    if (!(await confirmDialog(`Delete ${name}?`, note, "Delete"))) return;
    await api.delete("/study/lists", { name });
    await show();
  };
  const addCards = () => addCardsDialog({ saved_list: name }).then((news) => news && toast(news));
  const details = [pluralize(size, "word"), origin].filter(Boolean).join(" · ");
  const title = h("a", { class: "title", href: withQuery("/words", { q }) }, name);
  const file = api.url("/study/lists/file", { name });
  const actions = [
    actionButton("Quiz", () => quizDialog({ saved_list: name }), "little"),
    actionButton("Cards", addCards, "little"),
    h("a", { class: "button little", href: withQuery("/words/print", { q }) }, "Print"),
    h("a", { class: "button little", href: file, download: true }, "Export"),
    actionButton("Delete", remove, "little quiet"),
  ];
  const row = h("div", { class: "row", role: "group", "aria-label": name }, actions);
  return h("li", { class: "wrap" }, h("div", { class: "grow" }, title, smallPrint(details)), row);
}
