/** The part of the desk where an organiser ticks who is present. */

import { api } from "/static/core/api.js";
import { byId, fill, h, icon, fillIfChanged } from "/static/core/dom.js";
import { formDialog, checkboxField } from "/static/core/fields.js";
import { field, form, onSubmit } from "/static/core/forms.js";
import { isTypoOf, matchesPrefixes } from "/static/core/name-matching.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { club, clubPath } from "./club.js";

const MAX_OFFERED = 40;

/** @param {import("./night.js").Night} night */
export function setUpAttendance(night) {
  const finder = field(form("arrive"), "name");
  const adder = /** @type {HTMLElement} */ (finder.nextElementSibling);
  const fitting = () =>
    night.roster.people.filter(({ name }) => matchesPrefixes(name, finder.value));
  const alike = () => night.roster.people.filter(({ name }) => isTypoOf(name, finder.value));

  /**
   * @param {string} name
   * @param {Api["AttendanceUpdate"]["state"]} state
   * @param {boolean} [visitor] Whether a new name is a visitor.
   * @param {string} [typed] The box's text, which is cleared unless the next name has begun.
   */
  async function mark(name, state, visitor, typed = finder.value) {
    await night.change((params) =>
      api.post("/clubs/{club}/nights/{date}/attendance", params, { name, state, visitor }),
    );
    if (finder.value === typed) finder.value = "";
    draw();
  }

  /**
   * Ticks a name that was typed, and says so if that member is ticked already.
   * @param {string} typed
   * @param {boolean} [visitor]
   */
  async function arrive(typed, visitor) {
    const inBox = finder.value;
    const name = night.roster.findExact(typed)?.name ?? (await night.roster.matches([typed]))[0];
    if (night.view.present.some((one) => one.name === name && one.state !== "left"))
      toast(`${name} is here already.`);
    else if (name && !night.roster.findExact(typed)) toast(`${typed} is taken for ${name}.`);
    await mark(typed, "here", visitor, inBox);
  }

  /** @param {string} name */
  function toggle(name) {
    const here = night.view.present.find((one) => one.name === name && one.state !== "left");
    const hasPlayed = night.view.games.some((x) => !x.deleted && x.names.includes(name));
    return mark(name, !here ? "here" : hasPlayed ? "left" : "absent");
  }

  /** Returns the member who fits what is typed, if only one does. */
  function meant() {
    const found = /\p{L}/u.test(finder.value) ? fitting() : [];
    return night.roster.findExact(finder.value) ?? (found.length === 1 ? found[0] : undefined);
  }

  function askSheets() {
    const here = night.view.present.flatMap(({ name }) => night.roster.findExact(name) ?? []);
    const content = () => [
      h("p", { class: "muted" }, "It holds for games paired from now on, until you change it."),
      h(
        "div",
        { class: "checklist" },
        here.map(({ id, name, sheet }) => checkboxField(`${id}`, name, sheet)),
      ),
    ];
    formDialog("Who may use a word sheet", content, "Save", async (ticked) => {
      for (const { id, sheet } of here.filter((x) => x.sheet !== x.id in ticked))
        await api.patch("/clubs/{club}/members/{id}", { club, id }, { sheet: !sheet });
      await night.roster.refresh();
      draw();
    });
  }

  function draw() {
    const states = new Map(night.view.present.map(({ id, state }) => [id, state]));
    const found = fitting().length ? fitting() : [meant() ?? alike()].flat();
    const lately = found.toSorted((a, b) => (b.last_seen || "9").localeCompare(a.last_seen || "9"));
    const offered = new Set(lately.slice(0, MAX_OFFERED));
    const shown = found.filter((one) => offered.has(one) || states.has(one.id));
    const typed = finder.value.trim();
    const count = [...states.values()].filter((state) => state !== "left").length;
    fill(byId("here-title"), count ? `Who is here: ${count}` : "Who is here");
    byId("sheets").hidden = !count;
    fill(adder, meant() ? "Tick" : "Add");
    fillIfChanged(byId("ticks"), [shown, [...states], typed], () => [
      ...shown.map(({ id, name, visitor, sheet }) => {
        const isHere = states.has(id) && states.get(id) !== "left";
        const note =
          states.get(id) === "left" ? "left" : sheet ? "word sheet" : visitor && "visitor";
        const looks = { class: "button", id: `tick-${id}`, "aria-pressed": `${isHere}` };
        return h(
          "button",
          { ...looks, translate: "no", onclick: () => reportErrors(() => toggle(name)) },
          isHere && icon("tick"),
          name,
          note && h("small", {}, note),
        );
      }),
      typed &&
        !night.roster.findExact(typed) &&
        h(
          "button",
          { class: "button", onclick: () => reportErrors(() => arrive(typed, true)) },
          icon("plus"),
          `${typed}, a visitor`,
        ),
      found.length > shown.length && h("p", { class: "muted small" }, "Type to find the others."),
      !(found.length || typed) &&
        h(
          "p",
          { class: "muted" },
          "Type each name as people arrive, or ",
          h("a", { href: `${clubPath}/files` }, "bring in the club’s spreadsheet"),
          ".",
        ),
    ]);
  }

  finder.addEventListener("input", draw);
  byId("sheets").addEventListener("click", askSheets);
  onSubmit("arrive", async ({ name }) => {
    const [like] = alike();
    if (meant()) await arrive(meant()?.name ?? name);
    else if (fitting().length) toast("Several members fit. Tap one, or tap the visitor.");
    else if (!like || (await night.roster.matches([name]))[0]) await arrive(name);
    else toast(`Is that ${like.name}? Tap them, or tap the visitor.`);
  });
  return draw;
}
