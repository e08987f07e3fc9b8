/** A sheet before it is stored: what was made of it, and the means to say otherwise. */

import { call, withQuery } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { action, choiceField, fields, textField } from "../lib/fields.js";
import { addOptions } from "../lib/forms.js";
import { attempt } from "../lib/notices.js";
import { counted, day, sentence } from "../lib/words.js";
import { clubPath } from "./club.js";

/** @type {[string, string][]} */
const ROLES = JSON.parse(byId("page").dataset.roles ?? "");
/** @type {[string, string][]} */
const ORDERS = [
  ["", "Not known"],
  ["dmy", "Day, then month"],
  ["mdy", "Month, then day"],
  ["ymd", "Year first"],
];
/** @type {[string, string][]} */
const SHAPES = [
  ["games", "A whole game"],
  ["sides", "One player’s side"],
];

/**
 * @param {File} file
 * @param {(stored: Api["ImportPreview"] | null) => unknown} done
 */
export async function preview(file, done) {
  const place = byId("preview");
  /** @type {Record<string, string | null>} */
  const told = { file: file.name };
  /** @returns {Promise<Api["ImportPreview"]>} */
  const send = (more = {}) =>
    call("POST", withQuery(`${clubPath}/imports`, { ...told, ...more }), file);

  /** @param {Record<string, string | null>} change */
  async function tell(change) {
    Object.assign(told, change);
    const focused = document.activeElement?.id;
    place.inert = true;
    await attempt(async () => draw(await send()));
    place.inert = false;
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {Api["ImportPreview"]} found */
  function draw(found) {
    /** @param {string} name */
    const telling = (name) => ({
      id: `told-${name}`,
      onchange: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
        target.validity.valid && tell({ [name]: target.value || null }),
    });
    const skip = found.fault_count ? `, without ${counted(found.fault_count, "bad row")}` : "";
    const store = async () => done(await send({ store: true, skip_bad: found.fault_count > 0 }));
    const isUndated = found.headings.length > 0 && !("date" in found.columns);
    const parts = [
      h("h3", { translate: "no" }, file.name),
      found.doubt
        ? h("p", { class: "notice" }, sentence(found.doubt))
        : h("p", { class: "notice calm" }, summary(found)),
      found.headings.length > 0 && sample(found, (columns) => tell({ columns })),
      fields(
        choiceField("order", "Dates are written", ORDERS, found.order, telling("order")),
        choiceField(
          "shape",
          "Each row is",
          SHAPES,
          told.shape ?? (found.doubt ? "" : found.shape),
          telling("shape"),
        ),
        isUndated &&
          textField("date", "The night that it is of", told.date, {
            type: "date",
            min: "1948-01-01",
            ...telling("date"),
          }),
      ),
      listed(`${counted(found.fault_count, "row")} cannot be read`, found.faults, "bad"),
      listed(counted(found.warnings.length, "warning"), found.warnings, "open"),
      listed(`New to the club: ${found.new_members.length}`, found.new_members, "folded"),
      h(
        "div",
        { class: "row" },
        found.adds && action(`Import ${counted(found.new, "game")}${skip}`, store, "primary"),
        action("Cancel", () => done(null)),
      ),
    ];
    fill(place, h("div", { class: "stack" }, parts));
  }

  fill(place, h("p", { class: "empty" }, `Reading ${file.name}…`));
  return attempt(async () => draw(await send()), place);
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

/**
 * @param {Api["ImportPreview"]} found
 * @param {(columns: string) => unknown} choose
 */
function sample({ headings, sample: rows, columns }, choose) {
  const width = Math.max(headings.length, ...rows.map((row) => row.length));
  const places = [...Array(width).keys()];
  const choices = places.map((at) => {
    const about = { id: `column-${at}`, "aria-label": `What column ${at + 1} holds` };
    const list = h("select", { class: "little", ...about });
    addOptions(list, [["", "Not used"], ...ROLES]);
    list.value = Object.keys(columns).find((role) => columns[role] === at) ?? "";
    list.addEventListener("change", () => {
      const others = Object.entries(columns).filter(([role, n]) => n !== at && role !== list.value);
      const chosen = list.value ? [...others, [list.value, at]] : others;
      choose(chosen.map((pair) => pair.join(":")).join());
    });
    return h("td", {}, list);
  });
  const table = h(
    "table",
    { translate: "no" },
    h("tr", {}, choices),
    [headings, ...rows].map((row) =>
      h(
        "tr",
        {},
        places.map((at) => h("td", {}, row[at])),
      ),
    ),
  );
  const frame = { class: "scrolls sample", tabindex: 0, role: "group" };
  return h("div", { ...frame, "aria-label": "The first rows" }, table);
}

/**
 * @param {string} title
 * @param {string[]} lines
 * @param {"bad" | "open" | "folded"} look
 */
function listed(title, lines, look) {
  const list = { class: "list findings", tabindex: 0, "aria-label": title };
  return (
    lines.length > 0 &&
    h(
      "details",
      { open: look !== "folded" },
      h("summary", { class: look === "bad" && look }, title),
      h(
        "ul",
        list,
        lines.map((line) => h("li", {}, line)),
      ),
    )
  );
}
