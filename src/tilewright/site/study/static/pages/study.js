/** The Study page, which starts quizzes, changes the settings and imports files. */

import { api, guestApi } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { all, byId, h } from "/static/core/dom.js";
import { ENCODINGS } from "/static/core/encodings.js";
import { formDialog, selectField, filesOf, labelled, listDialog } from "/static/core/fields.js";
import { onClick, onSubmit } from "/static/core/forms.js";
import { toast, whileBusy } from "/static/core/notices.js";
import { addCardsDialog, CARD_KINDS, quizDialog, startQuiz } from "../quiz-dialogs.js";

// The charts' days begin at the player's own midnight.
document.cookie = `offset=${-new Date().getTimezoneOffset()}; path=/study; max-age=31536000; samesite=lax`;

for (const control of all("[data-due]")) {
  const start = () => startQuiz(control.dataset.due === "puzzles" ? { kind: "puzzles" } : {});
  control.addEventListener("click", () => whileBusy(control, start));
}
for (const control of all("[data-delete]")) {
  const remove = async () => {
    const note = "Your answers and cards are kept.";
    if (!(await confirmDialog("Delete this quiz?", note, "Delete"))) return;
    await api.delete("/study/quizzes/{quiz}", { quiz: control.dataset.delete ?? "" });
    location.reload();
  };
  control.addEventListener("click", () => whileBusy(control, remove));
}

onClick("new-quiz", () => quizDialog());
onClick("add-cards", async () => {
  const summary = await addCardsDialog();
  if (summary) await listDialog("Cards", [summary]).then(() => location.reload());
});
onClick("puzzles", async () => {
  if (byId("puzzles").dataset.count === "0") {
    toast("Finding ten positions in which one move stands out…");
    await guestApi.post("/study/puzzles", {}, {});
  }
  await startQuiz({ kind: "puzzles" });
});

onSubmit("settings", async ({ word_list, mark, method, retention, from_games }) => {
  /** @type {Http.Body<"put", "/study/settings">} */
  const settings = {
    word_list: word_list || null,
    mark: mark || null,
    method: method === "cardbox" ? "cardbox" : "fsrs",
    retention: Number(retention) / 100,
    from_games: !!from_games,
  };
  await guestApi.put("/study/settings", {}, settings);
  location.reload();
});

onClick("import", async () => {
  /** @type {string[]} */
  const lines = [];
  const news = h("p", { class: "notice info", role: "status" });
  const cardboxKinds = CARD_KINDS.filter(([kind]) => !["stems", "valid-or-phony"].includes(kind));
  const content = () => [
    labelled(
      "Zyzzyva’s cardboxes, lists, searches or quizzes, or an export from Tilewright",
      h("input", { type: "file", name: "files", multiple: true, required: true }),
    ),
    selectField("kind", "A cardbox’s cards are", [["", "What its name says"], ...cardboxKinds], ""),
    selectField("encoding", "A list’s encoding", ENCODINGS, ""),
    news,
  ];
  await formDialog("Import", content, "Import", async (values, form) => {
    const chosen = /** @type {Api["StudyImportResult"]["kind"]} */ (values.kind || null);
    for (const file of filesOf(form)) {
      news.textContent = `Reading ${file.name}. A large one takes some seconds…`;
      const query = { file: file.name, kind: chosen, encoding: values.encoding || null };
      const pending = guestApi.post("/study/import", query, file);
      const { kind, summary, notes } = await pending.finally(() => (news.textContent = ""));
      lines.push(`${file.name}${kind ? `, as ${kind}` : ""}: ${summary}`, ...notes);
    }
  });
  if (lines.length) await listDialog("Imported", lines).then(() => location.reload());
});
