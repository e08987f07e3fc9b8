/** A club's sheet before it is stored: what was made of it, and the means to say otherwise. */

import { call } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { action, choiceField } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { keepingFocus, listed, SheetOptions, sheetParts } from "../lib/sheet-layout.js";
import { counted, day } from "../lib/words.js";
import { clubPath } from "./club.js";

const SIMILAR = "A row that is like one of the club’s games";
/** @type {[string, string][]} */
const SIMILAR_ROWS = [
  ["auto", "Corrects it only if that is plain"],
  ["correct", "Always corrects it"],
  ["add", "Is always another game"],
];

/**
 * @param {File} file
 * @param {(stored: Api["ImportPreview"] | null) => unknown} done
 */
export async function preview(file, done) {
  const place = byId("preview");
  const options = new SheetOptions(() => keepingFocus(place, () => attempt(read)));

  /** @returns {Promise<Api["ImportPreview"]>} */
  function send(more = {}) {
    const query = options.query(Object.entries({ file: file.name, ...more }));
    return call("POST", `${clubPath}/imports?${query}`, file);
  }

  async function read() {
    const found = await send();
    const skip = found.fault_count ? `, without ${counted(found.fault_count, "bad row")}` : "";
    const store = async () => done(await send({ store: true, skip_bad: found.fault_count > 0 }));
    const chosen = options.settings.similar_rows;
    const isAlike = Boolean(chosen || found.corrected || found.kept.length || found.similar.length);
    const parts = [
      h("h3", { translate: "no" }, file.name),
      ...sheetParts(found.sheet, options, summary(found)),
      listed(`Corrected by this sheet: ${found.corrected}`, found.corrections, "open"),
      listed("Kept as it was entered by hand", found.kept, "open"),
      listed("Added as new, though the club has a game like it", found.similar, "open"),
      isAlike &&
        choiceField("similar", SIMILAR, SIMILAR_ROWS, chosen, options.field("similar_rows")),
      listed(`New to the club: ${found.new_members.length}`, found.new_members, "folded"),
      h(
        "div",
        { class: "row" },
        found.adds && action(`${verb(found)}${skip}`, store, "primary"),
        action("Cancel", () => done(null)),
      ),
    ];
    fill(place, h("div", { class: "stack" }, parts));
  }

  fill(place, h("p", { class: "empty" }, `Reading ${file.name}…`));
  return attempt(read, place);
}

/** @param {Api["ImportPreview"]} found */
function verb({ new: fresh, corrected }) {
  if (!fresh) return corrected ? `Correct ${counted(corrected, "game")}` : "Import it";
  return `Import ${counted(fresh, "game")}${corrected ? ` and correct ${corrected}` : ""}`;
}

/** @param {Api["ImportPreview"]} found */
function summary({ new: fresh, known, byes, dates }) {
  const span = dates.length ? `, from ${day(dates[0])} to ${day(dates[1])}` : "";
  return [
    `It has ${counted(fresh + known, "game")}${span}.`,
    known && `The club has ${fresh ? known.toLocaleString("en") : "all"} of them already.`,
    byes && `${counted(byes, "bye")} will count as attendance alone.`,
  ]
    .filter(Boolean)
    .join(" ");
}
