/** The prizes that a division offers. */

import { byId, h, icon, refill } from "../lib/dom.js";
import { action, choiceField, formOf, numberField, submit, textField } from "../lib/fields.js";
import { field } from "../lib/forms.js";
import { eventPath, wholeNumbers } from "./words.js";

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
    refill(byId("tab-prizes"), [id, prizes, bands], () => {
      const list = h("div", { class: "stack tight" }, prizes.map(row));
      const offers = () =>
        [...list.children].filter((one) => one instanceof HTMLElement).map(offerOf);
      function add() {
        const place = offers().filter(({ kind }) => kind === "place").length + 1;
        list.append(row({ kind: "place", place, band: "", award: "" }));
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
        h("div", { class: "row apart" }, h("h2", {}, "Prizes"), h("div", { class: "row" }, links)),
        h("p", { class: "muted" }, ABOUT),
        list,
        h("p", {}, action("Add a prize", add)),
        textField("bands", "Prize bands", bands.join(", "), { hint, maxlength: 2000 }),
      ];
      const form = formOf(content, h("p", {}, submit("Save the prizes")), (values) =>
        desk.act({
          action: "change-division",
          division: id,
          prizes: offers(),
          bands: wholeNumbers(values.bands),
        }),
      );
      return h("div", { class: "card" }, form);
    });
  };
}

/** @param {Api["PrizeView"]} prize */
function row({ kind, place, band, award }) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    field(made, "band").disabled = target.value !== "class";
    if (target.value !== "place") field(made, "place").value = "1";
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
    choiceField("kind", "For", KINDS, kind, { onchange }),
    numberField("place", "Place", place, { min: 1, required: true }),
    textField("band", "Class", band, { disabled: kind !== "class", required: true }),
    textField("award", "Award", award, { placeholder: "Such as $100, or Trophy" }),
    h("button", { ...remove, onclick: () => made.remove() }, icon("cross")),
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
