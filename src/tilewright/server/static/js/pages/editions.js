import { call, withQuery } from "../lib/api.js";
import { all } from "../lib/dom.js";
import { filesOf, tell } from "../lib/fields.js";
import { onSubmit } from "../lib/forms.js";
import { toast, whileBusy } from "../lib/notices.js";
import { counted } from "../lib/words.js";

for (const control of all("[data-remake]")) {
  const path = `/words/editions/${encodeURIComponent(control.dataset.remake ?? "")}/remake`;
  control.addEventListener("click", () =>
    whileBusy(control, () => call("POST", path).then(report)),
  );
}

if (document.getElementById("make"))
  onSubmit("make", async ({ changes: _, above, replace, ...values }, form) => {
    const [file] = filesOf(form);
    const ticked = new FormData(form);
    const changes = file
      ? await call("POST", withQuery("/words/corrections/file", { file: file.name }), file)
      : [];
    toast("Making it. A full list takes a few seconds…");
    const plan = {
      ...values,
      above: Number(above),
      join: ticked.getAll("join"),
      corrections: ticked.getAll("corrections"),
      changes,
      replace: !!replace,
    };
    await report(await call("POST", "/words/editions", plan));
  });

/** @param {Api["MadeEdition"]} made */
async function report({ name, words, steps, reports }) {
  await tell(`${name} has ${counted(words, "word")}`, [...new Set([...steps, ...reports])]);
  location.reload();
}
