/** The desk's Prizes tab, which edits the open division's prizes. */

import { h } from "/static/core/dom.js";
import {
  actionButton,
  createForm,
  numberField,
  selectField,
  submitButton,
  textField,
} from "/static/core/fields.js";
import { field } from "/static/core/forms.js";
import { crossButton } from "./controls.js";
import { drawEditor } from "./drafts.js";
import { pageLink } from "./event-page.js";
import { parseIntegers } from "./format.js";

/** @type {[Api["PrizeView"]["kind"], string][]} */
const KINDS = [
  ["place", "Place"],
  ["class", "Class"],
  ["high-win", "High win"],
  ["high-loss", "High loss"],
  ["high-word", "High word"],
  ["upset", "Upset"],
];
const ABOUT =
  "Pairing keeps the contenders for place and class prizes together. With no prizes set, there is one of each kind, and up to three for places.";

/** @param {import("./desk.js").Desk} desk */
export function prizesTab(desk) {
  return async () => {
    const { id, prizes, bands } = desk.division;
    const saved = { prizes, bands: bands.join(", ") };
    drawEditor(desk, "prizes", id, saved, (values, controls) => editor(desk, id, values, controls));
  };
}

/**
 * @param {import("./desk.js").Desk} desk
 * @param {number} division
 * @param {import("./drafts.js").Values} values
 * @param {import("./drafts.js").Controls} controls
 * @returns {import("./drafts.js").Editor}
 */
function editor(desk, division, { prizes, bands }, { status, changed, save }) {
  const list = h("div", { class: "stack tight" });
  /** @param {Api["PrizeView"]} prize */
  const append = (prize) => list.append(prizeRow(prize, changed));
  const readPrizes = () =>
    [...list.children].filter((child) => child instanceof HTMLElement).map(readPrize);
  prizes.forEach(append);

  function add() {
    const place = readPrizes().filter(({ kind }) => kind === "place").length + 1;
    append({ kind: "place", place, band: "", award: "" });
    changed();
  }

  const links = [pageLink("prizes", "Prize report"), pageLink("chances", "Chances")];
  const hint =
    "Only if some places are worth the same: the last place of each run, such as 1, 2, 3, 8.";
  const content = [
    h(
      "div",
      { class: "row space-between" },
      h("h2", {}, "Prizes"),
      h("div", { class: "row" }, links),
    ),
    h("p", { class: "muted" }, ABOUT),
    list,
    h("p", {}, actionButton("Add a prize", add)),
    textField("bands", "Prize bands", bands, { hint, maxlength: 2000 }),
  ];
  const form = createForm(
    content,
    h("p", { class: "row" }, submitButton("Save the prizes"), status),
    save,
  );
  return {
    content: h("div", { class: "card" }, form),
    read: () => ({ prizes: readPrizes(), bands: field(form, "bands").value }),
    send: (changes, version) =>
      desk.run({
        action: "change-division",
        division,
        version,
        prizes: changes.prizes,
        bands: "bands" in changes ? parseIntegers(changes.bands) : undefined,
      }),
  };
}

/**
 * @param {Api["PrizeView"]} prize
 * @param {() => void} changed
 */
function prizeRow({ kind, place, band, award }, changed) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    field(row, "band").disabled = target.value !== "class";
    if (target.value !== "place") field(row, "place").value = "1";
    changed();
  };
  /** @type {HTMLElement} */
  const row = h(
    "div",
    { class: "prize-row" },
    selectField("kind", "For", KINDS, kind, { onchange }),
    numberField("place", "Place", place, { min: 1, required: true }),
    textField("band", "Class", band, { disabled: kind !== "class", required: true }),
    textField("award", "Award", award, { placeholder: "Such as $100, or Trophy" }),
    crossButton("Remove this prize", () => (row.remove(), changed())),
  );
  return row;
}

/** @param {HTMLElement} row */
function readPrize(row) {
  const [kind, place, band, award] = ["kind", "place", "band", "award"].map(
    (name) => field(row, name).value,
  );
  return { kind, place: Number(place), band: kind === "class" ? band : "", award };
}
