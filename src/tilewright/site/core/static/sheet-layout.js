/** Shows how a spreadsheet was read, with controls for correcting its layout. */

import { h } from "./dom.js";
import { ENCODINGS } from "./encodings.js";
import { actionButton, selectField, fields, numberField, textField } from "./fields.js";
import { addOptions } from "./forms.js";
import { pluralize, sentence } from "./format.js";

/** @typedef {{ tab: string, heading_row?: number, roles?: string[] }} Correction */

const ORDERS = [
  ["", "Not known"],
  ["dmy", "Day, then month"],
  ["mdy", "Month, then day"],
  ["ymd", "Year first"],
];
const SHAPES = [
  ["", "Not known"],
  ["games", "A whole game"],
  ["sides", "One player’s side"],
];

/** The user's corrections to how one file is read. */
export class SheetOptions {
  /** @param {() => unknown} reread Called after each change. */
  constructor(reread) {
    this.reread = reread;
    /** @type {Record<string, string>} */
    this.settings = {};
    /** @type {string[]} The only tabs to read, if any were chosen. */
    this.tabs = [];
    /** @type {Map<string, Correction>} */
    this.corrections = new Map();
  }

  /** Returns the query parameters that tell the server how to read the file. */
  params() {
    const layouts = [...this.corrections.values()];
    return {
      ...Object.fromEntries(Object.entries(this.settings).filter(([, value]) => value)),
      tab: this.tabs,
      layouts: layouts.length ? JSON.stringify(layouts) : null,
    };
  }

  /** @param {Correction} correction */
  correct(correction) {
    this.corrections.set(correction.tab, correction);
    return this.reread();
  }

  /** @param {string} name The setting that a field changes. Returns the field's attributes. */
  field(name) {
    return {
      id: `told-${name}`,
      onchange: (/** @type {{ target: HTMLInputElement }} */ { target }) => {
        if (!target.validity.valid) return;
        this.settings[name] = target.value;
        this.reread();
      },
    };
  }
}

/**
 * Disables `place` while `redraw` runs, and then returns the focus to the same field.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} redraw
 */
export async function keepingFocus(place, redraw) {
  const focused = document.activeElement?.id;
  place.inert = true;
  await redraw().finally(() => (place.inert = false));
  if (focused) document.getElementById(focused)?.focus();
}

/**
 * Returns the elements that show a file's layout, first rows, errors and warnings.
 * @param {Api["SheetView"]} sheet
 * @param {SheetOptions} options
 * @param {string} contents A sentence on what the file holds, shown if there is no problem.
 */
export function sheetPreview(sheet, options, contents) {
  const warnings = sheet.warnings.map(sentence);
  const faults = sheet.problem && sheet.faults.length < 2 ? [] : sheet.faults;
  return [
    sheet.problem
      ? h("p", { class: "notice", role: "alert" }, sentence(sheet.problem))
      : h("p", { class: "notice info" }, contents),
    sheet.tabs.length > 0 && tabChoices(sheet.tabs, options),
    ...sheet.layouts.map((layout, number) => layoutTable(layout, number, sheet, options)),
    settingFields(sheet, options),
    collapsibleList("The first, as they were read", sheet.examples, "open"),
    collapsibleList(`${pluralize(faults.length, "row")} cannot be read`, faults, "bad"),
    collapsibleList(pluralize(warnings.length, "warning"), warnings, "open"),
  ];
}

/**
 * @param {string} title
 * @param {string[]} lines
 * @param {"bad" | "open" | "folded"} look
 */
export function collapsibleList(title, lines, look) {
  const items = lines.map((line) => h("li", {}, line));
  const list = { class: "list findings", tabindex: 0, "aria-label": title };
  const summary = h("summary", { class: look === "bad" && look }, title);
  const details = h("details", { open: look !== "folded" }, summary, h("ul", list, items));
  return lines.length > 0 && details;
}

/**
 * @param {Api["TabView"][]} tabs
 * @param {SheetOptions} options
 */
function tabChoices(tabs, options) {
  const boxes = tabs.map(({ name, read }, number) => {
    const checked = options.tabs.length ? options.tabs.includes(name) : read;
    return h("input", { type: "checkbox", id: `tab-choice-${number}`, checked, onchange: choose });
  });

  /** @param {{ target: HTMLInputElement }} event */
  function choose({ target }) {
    if (!boxes.some((box) => box.checked)) target.checked = true;
    options.tabs = tabs.filter((_, number) => boxes[number].checked).map(({ name }) => name);
    options.reread();
  }

  const labels = tabs.map(({ name }, n) =>
    h("label", { class: "check", translate: "no" }, boxes[n], name),
  );
  const group = { class: "row sheet-tabs", role: "group", "aria-label": "Tabs to read" };
  return h("div", group, h("strong", {}, "Tabs"), labels);
}

/**
 * @param {Api["SheetLayoutView"]} layout
 * @param {number} number
 * @param {Api["SheetView"]} sheet
 * @param {SheetOptions} options
 */
function layoutTable(layout, number, sheet, options) {
  const { tabs, roles, rows, heading_row } = layout;
  const [tab] = tabs;
  const prefix = number ? `layout-${number}-` : "";

  /**
   * Sets what a column holds. It swaps with any column that held that, unless repeats are allowed.
   * @param {number} at
   * @param {string} role
   */
  function assign(at, role) {
    const used = roles.filter(Boolean);
    const isFurtherGame = !roles[at] && ["score", "against", "second"].includes(role);
    const isAcross = isFurtherGame || new Set(used).size < used.length;
    const swapped = roles.map((own) => (role && own === role && !isAcross ? roles[at] : own));
    swapped[at] = role;
    options.correct({ tab, heading_row, roles: swapped });
  }

  const choices = roles.map((role, at) => {
    const list = h("select", {
      class: layout.in_doubt.includes(at) ? "little in-doubt" : "little",
      id: `${prefix}column-${at}`,
      "aria-label": `What column ${letter(at)} holds`,
    });
    list.addEventListener("change", () => assign(at, list.value));
    addOptions(list, [["", "Not used"], ...Object.entries(layout.choices)]);
    list.value = role;
    return h("td", {}, h("span", { class: "muted" }, `${letter(at)} `), list);
  });
  const lines = rows.map(({ line, cells }) => {
    const look = line === heading_row ? "headings" : line < heading_row && "muted";
    const data = roles.map((role, at) => h("td", { class: !role && "muted" }, cells[at]));
    return h("tr", { class: look }, h("th", { scope: "row" }, line), data);
  });
  const sample = h("table", { translate: "no" }, h("tr", {}, h("td"), choices), lines);
  const frame = { tabindex: 0, role: "group", "aria-label": "The first rows" };
  const label = "Headings are in row (0 if there are none)";
  const headingField = numberField("heading_row", label, heading_row, {
    id: `${prefix}heading-row`,
    required: true,
    onchange: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      target.validity.valid && options.correct({ tab, heading_row: Number(target.value) }),
  });
  const isQuestioned = sheet.asks === "columns" && !number && !options.corrections.get(tab)?.roles;
  const accept = () => options.correct({ tab, heading_row, roles });
  const acceptButton = roles.some(Boolean) && actionButton("These columns are right", accept);
  const others = tabs.length > 1 ? `, and ${pluralize(tabs.length - 1, "other")} like it` : "";
  return h(
    "div",
    { class: "stack tight" },
    sheet.tabs.length > 0 && h("p", { class: "small" }, `The tab ${tab}${others}`),
    h("div", { class: "scroll-x sample", ...frame }, sample),
    h("div", { class: "row align-end heading-row" }, headingField, isQuestioned && acceptButton),
  );
}

/**
 * @param {Api["SheetView"]} sheet
 * @param {SheetOptions} options
 */
function settingFields({ asks, layouts, order, years, is_text: isText }, options) {
  const { settings } = options;
  const shape = settings.shape || (asks === "rows" ? "" : layouts.find((x) => x.shape)?.shape);
  const year = { min: years[0], max: years[1], ...options.field("year") };
  const night = { type: "date", min: `${years[0]}-01-01`, ...options.field("date") };
  return fields(
    (shape || asks === "rows") &&
      selectField("shape", "Each row is", SHAPES, shape, options.field("shape")),
    (order || asks === "date-order") &&
      selectField("order", "Dates are written", ORDERS, order, options.field("order")),
    (settings.year || asks === "year") &&
      numberField("year", "The year of the earliest date", settings.year, year),
    (settings.date || asks === "date") &&
      textField("date", "The date of the games", settings.date, night),
    isText &&
      selectField("encoding", "Encoding", ENCODINGS, settings.encoding, options.field("encoding")),
  );
}

/** @type {(column: number) => string} */
function letter(column) {
  const rest = column > 25 ? letter(Math.floor(column / 26) - 1) : "";
  return rest + String.fromCharCode(65 + (column % 26));
}
