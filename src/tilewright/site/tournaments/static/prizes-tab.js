/** The prizes that a division offers. */

import { h, icon } from "/static/core/dom.js";
import {
  actionButton,
  selectField,
  createForm,
  numberField,
  submitButton,
  textField,
} from "/static/core/fields.js";
import { field } from "/static/core/forms.js";
import { drawEditor } from "./drafts.js";
import { eventPath, wholeNumbers } from "./event-page.js";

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
  const append = (prize) => list.append(row(prize, changed));
  const offers = () => [...list.children].filter((one) => one instanceof HTMLElement).map(offerOf);
  prizes.forEach(append);

  function add() {
    const place = offers().filter(({ kind }) => kind === "place").length + 1;
    append({ kind: "place", place, band: "", award: "" });
    changed();
  }

  const links = [
    ["prizes", "Prize report"],
    ["chances", "Chances"],
  ].map(([page, label]) =>
    h("a", { class: "button little", href: `${eventPath}/${page}`, target: "_blank" }, label),
  );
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
    read: () => ({ prizes: offers(), bands: field(form, "bands").value }),
    send: (changes, version) =>
      desk.act({
        action: "change-division",
        division,
        version,
        prizes: changes.prizes,
        bands: "bands" in changes ? wholeNumbers(changes.bands) : undefined,
      }),
  };
}

/**
 * @param {Api["PrizeView"]} prize
 * @param {() => void} changed
 */
function row({ kind, place, band, award }, changed) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    field(made, "band").disabled = target.value !== "class";
    if (target.value !== "place") field(made, "place").value = "1";
    changed();
  };
  const remove = {
    class: "button quiet square",
    type: "button",
    "aria-label": "Remove this prize",
  };
  /** @type {HTMLElement} */
  const made = h(
    "div",
    { class: "offer" },
    selectField("kind", "For", KINDS, kind, { onchange }),
    numberField("place", "Place", place, { min: 1, required: true }),
    textField("band", "Class", band, { disabled: kind !== "class", required: true }),
    textField("award", "Award", award, { placeholder: "Such as $100, or Trophy" }),
    h("button", { ...remove, onclick: () => (made.remove(), changed()) }, icon("cross")),
  );
  return made;
}

/** @param {HTMLElement} made */
function offerOf(made) {
  const [kind, place, band, award] = ["kind", "place", "band", "award"].map(
    (name) => field(made, name).value,
  );
  return { kind, place: Number(place), band: kind === "class" ? band : "", award };
}
