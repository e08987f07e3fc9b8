/** Asks which word list some games were played with. */

import { get, send } from "/static/core/api.js";
import { h } from "/static/core/dom.js";
import { selectField, createForm, submitButton } from "/static/core/fields.js";
import { addOptions, field } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";

const HINT = "If it is not here, the owner of this site can add it in Settings.";

/**
 * The answer is stored with the games, and their reviews are redone.
 * @param {string} question
 * @param {string[]} games
 * @param {() => unknown} then
 */
export function askForWordList(question, games, then) {
  const choice = selectField("word_list", question, [["", "Choose…"]], "", {
    required: true,
    hint: HINT,
  });
  const form = createForm(
    [choice],
    h("div", {}, submitButton("Review with this list")),
    async (values) => {
      await send("POST", "/library/word-list", { games, word_list: values.word_list });
      await then();
    },
  );
  form.id = "which-list";
  reportErrors(async () => {
    /** @type {Api["GameOptions"]} */
    const { word_lists: lists } = await get("/choices");
    addOptions(
      field(form, "word_list"),
      lists.map(({ name }) => name),
    );
  });
  return form;
}
