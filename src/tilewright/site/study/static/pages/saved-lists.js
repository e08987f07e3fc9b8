import { get, me, send, withQuery } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, fill, h } from "/static/core/dom.js";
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
  /** @type {Api["ListSaved"]} */
  const { saved, notes } = await (file
    ? send(
        "POST",
        withQuery("/study/lists/file", { ...about, file: file.name, encoding: encoding || null }),
        file,
      )
    : send("POST", "/study/lists", { ...about, words }));
  form.reset();
  await show();
  const news = `Saved ${saved.name}, of ${pluralize(saved.size, "word")}.`;
  if (notes.length) listDialog(news, notes.map(sentence));
  else toast(news);
});

async function show() {
  /** @type {Api["SavedListRead"][]} */
  const lists = me.kind ? await get("/study/lists") : [];
  fill(
    byId("lists"),
    lists.length
      ? h("ul", { class: "list" }, lists.map(item))
      : h(
          "p",
          { class: "muted" },
          "You have saved none. Make one here, or ",
          h("a", { href: "/words" }, "search"),
          " and press Save.",
        ),
  );
}

/** @param {Api["SavedListRead"]} list */
function item({ name, size, origin }) {
  const q = `list:"${name}"`;
  const remove = async () => {
    if (
      !(await confirmDialog(`Delete ${name}?`, "Cards that were made from it are kept.", "Delete"))
    )
      return;
    await send("DELETE", withQuery("/study/lists", { name }));
    await show();
  };
  return h(
    "li",
    { class: "wrap" },
    h(
      "div",
      { class: "grow" },
      h("a", { class: "title", href: withQuery("/words", { q }) }, name),
      h(
        "p",
        { class: "muted small" },
        [pluralize(size, "word"), origin].filter(Boolean).join(" · "),
      ),
    ),
    h(
      "div",
      { class: "row", role: "group", "aria-label": name },
      actionButton("Quiz", () => quizDialog({ saved_list: name }), "little"),
      actionButton(
        "Cards",
        () => addCardsDialog({ saved_list: name }).then((summary) => summary && toast(summary)),
        "little",
      ),
      h("a", { class: "button little", href: withQuery("/words/print", { q }) }, "Print"),
      h(
        "a",
        {
          class: "button little",
          href: withQuery("/api/study/lists/file", { name }),
          download: true,
        },
        "Export",
      ),
      actionButton("Delete", remove, "little quiet"),
    ),
  );
}
