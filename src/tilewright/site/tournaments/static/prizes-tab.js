/** The desk's Prizes tab, which edits the open division's prizes. */

import { find, h } from "/static/core/dom.js";
import { createForm, submitButton } from "/static/core/fields.js";
import { field } from "/static/core/forms.js";
import { drawEditor } from "./drafts.js";
import { parseIntegers } from "./format.js";
import { fromTemplate, readFields } from "./templates.js";

/** @param {import("./desk.js").Desk} desk */
export function prizesTab(desk) {
  return async () => {
    const { id: division, prizes, bands } = desk.division;
    const saved = { prizes, bands: bands.join(", ") };
    drawEditor(desk, "prizes", division, saved, (values, { status, changed, save }) => {
      const content = fromTemplate("prizes", values);
      const list = find(".prize-list", HTMLElement, content);
      const readPrizes = () => [...list.children].map(readPrize);
      for (const prize of values.prizes) list.append(prizeRow(prize, changed));
      find(".add-prize", HTMLElement, content).onclick = () => {
        const place = readPrizes().filter(({ kind }) => kind === "place").length + 1;
        list.append(prizeRow({ kind: "place", place, band: "", award: "" }, changed));
        changed();
      };
      const buttons = h("p", { class: "row" }, submitButton("Save the prizes"), status);
      return {
        content: h("div", { class: "card" }, createForm([content], buttons, save)),
        read: () => ({ prizes: readPrizes(), bands: field(content, "bands").value }),
        send(changes, version) {
          const bands = "bands" in changes ? parseIntegers(changes.bands) : undefined;
          return desk.run({ action: "change-division", division, version, ...changes, bands });
        },
      };
    });
  };
}

/**
 * @param {Api["PrizeView"]} prize
 * @param {() => void} changed
 */
function prizeRow(prize, changed) {
  const row = fromTemplate("prize", prize);
  const [kind, place, band] = ["kind", "place", "band"].map((name) => field(row, name));
  band.disabled = prize.kind !== "class";
  kind.addEventListener("change", () => {
    band.disabled = kind.value !== "class";
    if (kind.value !== "place") place.value = "1";
    changed();
  });
  find("button", HTMLElement, row).onclick = () => (row.remove(), changed());
  return row;
}

/** @param {Element} row */
function readPrize(row) {
  const { kind, place, band, award } = readFields(row);
  return { kind, place: Number(place), band: kind === "class" ? band : "", award };
}
