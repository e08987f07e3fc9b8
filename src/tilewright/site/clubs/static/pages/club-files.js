import { club, clubPath } from "../club.js";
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
  return h(
    "p",
    { class: "notice info" },
    `Imported ${pluralize(stored.new, "game")}`,
    stored.corrected ? `, and corrected ${stored.corrected.toLocaleString("en")}. ` : ". ",
    h("a", { href: `${clubPath}/all-time` }, "See the statistics"),
    alike.length > 0 && [
      ", or ",
      h(
        "a",
        { href: `${clubPath}/members` },
        `look at ${pluralize(alike.length, "pair")} of similar names`,
      ),
    ],
    ".",
  );
}

/** @param {Api["ClubImportView"]} one */
async function undo({ batch }) {
  const { removed, reverted, kept, uncertain } = await api.get(
    "/clubs/{club}/imports/{batch}/undoing",
    { club, batch },
  );
  const text = [
    removed ? `${pluralize(removed, "game")} will be taken out.` : "No game will be taken out.",
    reverted && `Its corrections to ${pluralize(reverted, "game")} will be taken back.`,
    kept &&
      `${pluralize(kept, "game")} will stay: any that was edited here, or is in another import.`,
  ]
    .filter(Boolean)
    .join(" ");
  const doubt =
    `A later import may have had ${pluralize(uncertain, "game")} of this one too, which version ` +
    "0.1.0 did not record. Such games stay until the later imports are undone.";
  const content = () => [
    h("p", {}, text),
    uncertain > 0 && [
      h("p", {}, doubt),
      checkboxField("remove", "No later sheet had them, so take them out now", false),
    ],
  ];
  formDialog("Undo this import?", content, "Undo it", async ({ remove }) => {
    const uncertain = remove ? "remove" : "keep";
    await api.delete("/clubs/{club}/imports/{batch}", { club, batch, uncertain });
    fill(byId("preview"));
    await drawImports();
  });
}

async function drawImports() {
  const imports = await api.get("/clubs/{club}/imports", { club });
  fill(
    byId("imports"),
    imports.map((one) => {
      const span = [...new Set([one.first, one.last])].filter(Boolean).map(formatDate).join(" to ");
      const known = one.known ? ` and ${one.known.toLocaleString("en")} that the club had` : "";
      const text = `Imported: ${span ? `${pluralize(one.games, "game")}${known}, ${span}` : "no games"}`;
      return h(
        "li",
        {},
        h("span", { class: "grow" }, text),
        actionButton("Undo", () => undo(one), "little"),
      );
    }),
  );
}

for (const button of all("[data-export]"))
  button.addEventListener("click", () =>
    whileBusy(button, async () => {
      const kind = /** @type {"xlsx" | "csv" | "site"} */ (button.dataset.export);
      toast("Making it…");
      const content = await (
        await api.request("get", "/clubs/{club}/export/{kind}", { club, kind })
      ).blob();
      const name = find("h1", HTMLElement).textContent;
      saveFile(content, kind === "xlsx" ? `${name}.xlsx` : `${name}-${kind}.zip`);
    }),
  );

reportErrors(drawImports);
