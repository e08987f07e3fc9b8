/** Lets the user choose among the site's word lists, and say which list some games used. */

import { api, guestApi } from "/static/core/api.js";
import { h } from "/static/core/dom.js";
import { createForm, selectField, submitButton } from "/static/core/fields.js";
import { addOptions, field } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";

/**
 * Adds the site's word lists to a form's `word_list` menu.
 * @param {HTMLFormElement} form
 */
export async function offerWordLists(form, defaultFirst = false) {
  const { word_lists: lists } = await api.get("/choices");
  if (defaultFirst) lists.sort((a, b) => Number(b.default) - Number(a.default));
  const names = lists.map(({ name }) => name);
  addOptions(field(form, "word_list"), names);
}

/**
 * Builds a form that stores the chosen word list with these games, and has them reviewed again.
 * @param {string} question
 * @param {string[]} games
 * @param {() => unknown} onStored
 */
export function askForWordList(question, games, onStored) {
  const hint = "If it is not here, the owner of this site can add it in Settings.";
  const menu = selectField("word_list", question, [["", "Choose…"]], "", { required: true, hint });
  const submit = h("div", {}, submitButton("Review with this list"));
  const form = createForm([menu], submit, ({ word_list }) =>
    guestApi.post("/library/word-list", {}, { games, word_list }).then(onStored),
  );
  form.id = "which-list";
  reportErrors(() => offerWordLists(form));
  return form;
}
