import { club, clubPath, sentences } from "../club.js";
import { preview } from "../import-preview.js";
import { api } from "/static/core/api.js";
import { all, byId, fill, find, h } from "/static/core/dom.js";
import { actionButton, formDialog, checkboxField } from "/static/core/fields.js";
import { saveFile } from "/static/core/forms.js";
import { reportErrors, toast, whileBusy } from "/static/core/notices.js";
import { onFiles } from "/static/core/game-uploads.js";
import { pluralize, formatDate } from "/static/core/format.js";

onFiles(async ([file]) => {
  byId("drop").hidden = await preview(file, async (stored) => {
    byId("drop").hidden = false;
    fill(byId("preview"), stored && (await outcome(stored)));
    await drawImports();
  });
});

/** @param {Api["ClubImportPreview"]} stored */
async function outcome(stored) {
  const { alike } = await api.get("/clubs/{club}/members", { club });
  const similar = `look at ${pluralize(alike.length, "pair")} of similar names`;
  const parts = [
    `Imported ${pluralize(stored.new, "game")}`,
    stored.corrected ? `, and corrected ${stored.corrected.toLocaleString("en")}. ` : ". ",
    h("a", { href: `${clubPath}/all-time` }, "See the statistics"),
  ];
  if (alike.length) parts.push(", or ", h("a", { href: `${clubPath}/members` }, similar));
  return h("p", { class: "notice info" }, parts, ".");
}

/** @param {number} batch */
async function undo(batch) {
  const counts = await api.get("/clubs/{club}/imports/{batch}/undoing", { club, batch });
  const { removed, reverted, kept, uncertain } = counts;
  const text = sentences(
    removed ? `${pluralize(removed, "game")} will be taken out.` : "No game will be taken out.",
    reverted && `Its corrections to ${pluralize(reverted, "game")} will be taken back.`,
    kept &&
      `${pluralize(kept, "game")} will stay: any that was edited here, or is in another import.`,
  );
  const doubt =
    `A later import may have had ${pluralize(uncertain, "game")} of this one too, which version ` +
    "0.1.0 did not record. Such games stay until the later imports are undone.";
  const box = checkboxField("remove", "No later sheet had them, so take them out now", false);
  const content = [h("p", {}, text), uncertain > 0 && [h("p", {}, doubt), box]];
  formDialog("Undo this import?", content, "Undo it", async ({ remove }) => {
    const uncertain = remove ? "remove" : "keep";
    await api.delete("/clubs/{club}/imports/{batch}", { club, batch, uncertain });
    fill(byId("preview"));
    await drawImports();
  });
}

/** @param {Api["ClubImportView"]} imported */
function importRow({ batch, games, known, first, last }) {
  const span = [...new Set([first, last])].filter(Boolean).map(formatDate).join(" to ");
  const had = known ? ` and ${known.toLocaleString("en")} that the club had` : "";
  const text = `Imported: ${span ? `${pluralize(games, "game")}${had}, ${span}` : "no games"}`;
  const button = actionButton("Undo", () => undo(batch), "little");
  return h("li", {}, h("span", { class: "grow" }, text), button);
}

async function drawImports() {
  fill(byId("imports"), (await api.get("/clubs/{club}/imports", { club })).map(importRow));
}

for (const button of all("[data-export]"))
  button.addEventListener("click", () =>
    whileBusy(button, async () => {
      const kind = /** @type {"xlsx" | "csv" | "site"} */ (button.dataset.export);
      toast("Making it…");
      const response = await api.request("get", "/clubs/{club}/export/{kind}", { club, kind });
      const name = find("h1", HTMLElement).textContent;
      saveFile(await response.blob(), kind === "xlsx" ? `${name}.xlsx` : `${name}-${kind}.zip`);
    }),
  );

reportErrors(drawImports);
