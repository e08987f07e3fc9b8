import { send, withQuery } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { all, byId, h } from "/static/core/dom.js";
import { ENCODINGS } from "/static/core/encodings.js";
import { formDialog, selectField, filesOf, labelled, listDialog } from "/static/core/fields.js";
import { onClick, onSubmit } from "/static/core/forms.js";
import { toast, whileBusy } from "/static/core/notices.js";
import { addCardsDialog, quizDialog, startQuiz } from "../quiz-dialogs.js";

// The charts' days begin at the player's own midnight.
document.cookie = `offset=${-new Date().getTimezoneOffset()}; path=/study; max-age=31536000; samesite=lax`;

for (const control of all("[data-due]"))
  control.addEventListener("click", () =>
    whileBusy(control, () =>
      startQuiz(control.dataset.due === "puzzles" ? { kind: "puzzles" } : {}),
    ),
  );
for (const control of all("[data-delete]"))
  control.addEventListener("click", () =>
    whileBusy(control, async () => {
      if (!(await confirmDialog("Delete this quiz?", "Your answers and cards are kept.", "Delete")))
        return;
      await send("DELETE", `/study/quizzes/${control.dataset.delete}`);
      location.reload();
    }),
  );

onClick("new-quiz", () => quizDialog());
onClick("add-cards", async () => {
  const summary = await addCardsDialog();
  if (summary) await listDialog("Cards", [summary]).then(() => location.reload());
});
onClick("puzzles", async () => {
  if (byId("puzzles").dataset.count === "0") {
    toast("Finding ten positions in which one move stands out…");
    await send("POST", "/study/puzzles", {});
  }
  await startQuiz({ kind: "puzzles" });
});

onSubmit("settings", async ({ word_list, mark, method, retention, from_games }) => {
  await send("PUT", "/study/settings", {
    word_list: word_list || null,
    mark: mark || null,
    method,
    retention: Number(retention) / 100,
    from_games: !!from_games,
  });
  location.reload();
});

onClick("import", async () => {
  /** @type {string[]} */
  const lines = [];
  const news = h("p", { class: "notice info", role: "status" });
  await formDialog(
    "Import",
    () => [
      labelled(
        "Zyzzyva’s cardboxes, lists, searches or quizzes, or an export from Tilewright",
        h("input", { type: "file", name: "files", multiple: true, required: true }),
      ),
      selectField(
        "kind",
        "A cardbox’s cards are",
        [
          ["", "What its name says"],
          ["anagrams", "Anagrams"],
          ["anagrams-with-hooks", "Anagrams with hooks"],
          ["hooks", "Hooks"],
        ],
        "",
      ),
      selectField("encoding", "A list’s encoding", ENCODINGS, ""),
      news,
    ],
    "Import",
    async ({ kind, encoding }, form) => {
      for (const file of filesOf(form)) {
        news.textContent = `Reading ${file.name}. A large one takes some seconds…`;
        const path = withQuery("/study/import", {
          file: file.name,
          kind: kind || null,
          encoding: encoding || null,
        });
        /** @type {Api["StudyImportResult"]} */
        const imported = await send("POST", path, file).finally(() => (news.textContent = ""));
        lines.push(
          `${file.name}${imported.kind ? `, as ${imported.kind}` : ""}: ${imported.summary}`,
          ...imported.notes,
        );
      }
    },
  );
  if (lines.length) await listDialog("Imported", lines).then(() => location.reload());
});
