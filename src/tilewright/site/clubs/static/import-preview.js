/** Previews a spreadsheet's import, and lets the organiser correct how it was read. */

import { api } from "/static/core/api.js";
import { byId, emptyNote, fill, h, inRow } from "/static/core/dom.js";
import { actionButton, selectField } from "/static/core/fields.js";
import { reportErrors } from "/static/core/notices.js";
import {
  keepingFocus,
  collapsibleList,
  SheetOptions,
  sheetPreview,
} from "/static/core/sheet-layout.js";
import { pluralize, formatDate } from "/static/core/format.js";
import { club, sentences } from "./club.js";

const SIMILAR = "A row that is like one of the club’s games";
const SIMILAR_ROWS = [
  ["auto", "Corrects it only if that is clear"],
  ["correct", "Always corrects it"],
  ["add", "Is always another game"],
];

/**
 * @param {File} file
 * @param {(stored: Api["ClubImportPreview"] | null) => unknown} done
 */
export async function preview(file, done) {
  const place = byId("preview");
  const options = new SheetOptions(() => keepingFocus(place, () => reportErrors(read)));

  const params = { club, file: file.name };
  const send = (more = {}) =>
    api.post("/clubs/{club}/imports", { ...params, ...options.params(), ...more }, file);

  async function read() {
    const found = await send();
    const skip = found.fault_count ? `, without ${pluralize(found.fault_count, "bad row")}` : "";
    const store = async () => done(await send({ store: true, skip_bad: found.fault_count > 0 }));
    const chosen = options.settings.similar_rows;
    const isAlike = Boolean(chosen || found.corrected || found.kept.length || found.similar.length);
    const parts = [
      h("h3", { translate: "no" }, file.name),
      ...sheetPreview(found.sheet, options, summary(found)),
      collapsibleList(`Corrected by this sheet: ${found.corrected}`, found.corrections, "open"),
      collapsibleList("Kept as it was entered by hand", found.kept, "open"),
      collapsibleList("Added as new, though the club has a game like it", found.similar, "open"),
      isAlike &&
        selectField("similar", SIMILAR, SIMILAR_ROWS, chosen, options.field("similar_rows")),
      collapsibleList(`New to the club: ${found.new_members.length}`, found.new_members, "folded"),
      inRow(
        found.adds && actionButton(`${verb(found)}${skip}`, store, "primary"),
        actionButton("Cancel", () => done(null)),
      ),
    ];
    fill(place, h("div", { class: "stack" }, parts));
  }

  fill(place, emptyNote(`Reading ${file.name}…`));
  return reportErrors(read, place);
}

/** @param {Api["ClubImportPreview"]} found */
function verb({ new: fresh, corrected }) {
  if (!fresh) return corrected ? `Correct ${pluralize(corrected, "game")}` : "Import it";
  return `Import ${pluralize(fresh, "game")}${corrected ? ` and correct ${corrected}` : ""}`;
}

/** @param {Api["ClubImportPreview"]} found */
function summary({ new: fresh, known, byes, dates }) {
  const span = dates.length ? `, from ${formatDate(dates[0])} to ${formatDate(dates[1])}` : "";
  return sentences(
    `It has ${pluralize(fresh + known, "game")}${span}.`,
    known && `The club has ${fresh ? known.toLocaleString("en") : "all"} of them already.`,
    byes && `${pluralize(byes, "bye")} will count as attendance alone.`,
  );
}
