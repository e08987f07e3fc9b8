/** The controls of three server-rendered pages: one word, the list of stems, and a printed sheet. */

import { byId } from "/static/core/dom.js";
import { onClick, onSubmit } from "/static/core/forms.js";
import { quizDialog } from "/static/study/quiz-dialogs.js";

const has = (/** @type {string} */ id) => !!document.getElementById(id);

if (has("print")) onClick("print", () => print());
if (has("look-up"))
  onSubmit("look-up", ({ letters }, { dataset }) => {
    const plain = letters.replaceAll(/[/\\.]/g, "").trim();
    if (plain) location.assign(dataset.path + encodeURIComponent(plain) + location.search);
  });
if (has("quiz-stems"))
  onClick("quiz-stems", () => {
    const stem_length = Number(byId("quiz-stems").dataset.length);
    return quizDialog({ top_stems: 100, stem_length, word_list: byId("page").dataset.list });
  });
