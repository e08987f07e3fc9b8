/** The Editions page, where the owner makes a word list from others, or makes it again. */

import { api, readNotes } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { all } from "/static/core/dom.js";
import { offerEncodings } from "/static/core/encodings.js";
import { filesOf, listDialog } from "/static/core/fields.js";
import { onSubmit } from "/static/core/forms.js";
import { toast, whileBusy } from "/static/core/notices.js";
import { pluralize, sentence } from "/static/core/format.js";

for (const control of all("[data-remake]")) {
  const name = control.dataset.remake ?? "";
  const remake = () => api.post("/words/editions/{name}/remake", { name }).then(report);
  control.addEventListener("click", () => whileBusy(control, remake));
}

if (document.getElementById("make")) {
  offerEncodings("make");
  onSubmit("make", async (values, form) => {
    const { changes: _, encoding, name, base, above, replace, ...others } = values;
    const [file] = filesOf(form);
    const changes = file ? await readCorrections(file, encoding) : [];
    if (!changes) return;
    toast("Making it. A full list takes a few seconds…");
    const ticked = (/** @type {string} */ box) => new FormData(form).getAll(box).map(String);
    const steps = { join: ticked("join"), corrections: ticked("corrections"), changes };
    const plan = { ...others, ...steps, name, base, above: Number(above), replace: !!replace };
    await report(await api.post("/words/editions", {}, plan));
  });
}

/**
 * Returns a file's corrections, or null if the user rejects the encoding that it was read in.
 * @param {File} file
 * @param {string} encoding
 */
async function readCorrections(file, encoding) {
  const query = { file: file.name, encoding: encoding || null };
  const response = await api.request("post", "/words/corrections/file", query, file);
  const [notice] = readNotes(response);
  if (notice && !(await confirmDialog("Is this right?", sentence(notice), "Yes, go on")))
    return null;
  return response.json();
}

/** @param {Api["EditionResult"]} made */
async function report({ name, words, steps, reports }) {
  await listDialog(`${name} has ${pluralize(words, "word")}`, [...new Set([...steps, ...reports])]);
  location.reload();
}
