import { call, request, withQuery } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { all } from "/static/core/dom.js";
import { offerEncodings } from "/static/core/encodings.js";
import { filesOf, listDialog } from "/static/core/fields.js";
import { onSubmit } from "/static/core/forms.js";
import { toast, whileBusy } from "/static/core/notices.js";
import { pluralize, sentence } from "/static/core/format.js";

for (const control of all("[data-remake]")) {
  const path = `/words/editions/${encodeURIComponent(control.dataset.remake ?? "")}/remake`;
  control.addEventListener("click", () =>
    whileBusy(control, () => call("POST", path).then(report)),
  );
}

if (document.getElementById("make")) {
  offerEncodings("make");
  onSubmit("make", async ({ changes: _, encoding, above, replace, ...values }, form) => {
    const [file] = filesOf(form);
    const ticked = new FormData(form);
    const changes = file ? await changesIn(file, encoding) : [];
    if (!changes) return;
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
}

/**
 * Returns nothing if the user does not accept how the file's text was read.
 * @param {File} file
 * @param {string} encoding
 */
async function changesIn(file, encoding) {
  const query = { file: file.name, encoding: encoding || null };
  const response = await request("POST", withQuery("/words/corrections/file", query), file);
  const [notice] = JSON.parse(decodeURIComponent(response.headers.get("X-Notes") ?? "[]"));
  if (notice && !(await confirmDialog("Is this right?", sentence(notice), "Yes, go on")))
    return null;
  return response.json();
}

/** @param {Api["EditionResult"]} made */
async function report({ name, words, steps, reports }) {
  await listDialog(`${name} has ${pluralize(words, "word")}`, [...new Set([...steps, ...reports])]);
  location.reload();
}
