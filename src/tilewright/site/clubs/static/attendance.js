/** The section of the organiser's Night page where players are ticked as present. */

import { api } from "/static/core/api.js";
import { byId, fill, h, icon, fillIfChanged, smallPrint } from "/static/core/dom.js";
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

  /** @param {string | null} name */
  const isHere = (name) => night.view.present.some((x) => x.name === name && x.state !== "left");

  /**
   * @param {Api["AttendanceUpdate"]} body
   * @param {string} [typed] The box's text. The box is cleared only if it still holds this.
   */
  async function mark(body, typed = finder.value) {
    await night.change((at) => api.post("/clubs/{club}/nights/{date}/attendance", at, body));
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
    if (isHere(name)) toast(`${name} is here already.`);
    else if (name && !night.roster.findExact(typed)) toast(`${typed} is taken for ${name}.`);
    await mark({ name: typed, state: "here", visitor }, inBox);
  }

  /** @param {string} name */
  function toggle(name) {
    const hasPlayed = night.view.games.some((x) => !x.deleted && x.names.includes(name));
    return mark({ name, state: !isHere(name) ? "here" : hasPlayed ? "left" : "absent" });
  }

  /** Returns the member who fits what is typed, if only one does. */
  function meant() {
    const found = /\p{L}/u.test(finder.value) ? fitting() : [];
    return night.roster.findExact(finder.value) ?? (found.length === 1 ? found[0] : undefined);
  }

  function askSheets() {
    const here = night.view.present.flatMap(({ name }) => night.roster.findExact(name) ?? []);
    const boxes = here.map(({ id, name, sheet }) => checkboxField(`${id}`, name, sheet));
    const content = [
      h("p", { class: "muted" }, "It holds for games paired from now on, until you change it."),
      h("div", { class: "checklist" }, boxes),
    ];
    formDialog("Who may use a word sheet", content, "Save", async (ticked) => {
      for (const { id, sheet } of here.filter((x) => x.sheet !== x.id in ticked))
        await api.patch("/clubs/{club}/members/{id}", { club, id }, { sheet: !sheet });
      await night.roster.refresh();
      draw();
    });
  }

  /** @param {Api["ClubMemberView"]} member */
  function tickButton({ id, name, visitor, sheet }) {
    const state = night.view.present.find((x) => x.id === id)?.state;
    const isTicked = Boolean(state) && state !== "left";
    const note = state === "left" ? "left" : sheet ? "word sheet" : visitor && "visitor";
    const look = { class: "button", id: `tick-${id}`, "aria-pressed": `${isTicked}` };
    const label = [isTicked && icon("tick"), name, note && h("small", {}, note)];
    const onclick = () => reportErrors(() => toggle(name));
    return h("button", { ...look, translate: "no", onclick }, label);
  }

  /** @param {string} name */
  function visitorButton(name) {
    const onclick = () => reportErrors(() => arrive(name, true));
    return h("button", { class: "button", onclick }, icon("plus"), `${name}, a visitor`);
  }

  function draw() {
    const states = new Map(night.view.present.map(({ id, state }) => [id, state]));
    const found = fitting().length ? fitting() : [meant() ?? alike()].flat();
    const lately = found.toSorted((a, b) => (b.last_seen || "9").localeCompare(a.last_seen || "9"));
    const offered = new Set(lately.slice(0, MAX_OFFERED));
    const shown = found.filter((member) => offered.has(member) || states.has(member.id));
    const typed = finder.value.trim();
    const count = [...states.values()].filter((state) => state !== "left").length;
    fill(byId("here-title"), count ? `Who is here: ${count}` : "Who is here");
    byId("sheets").hidden = !count;
    fill(adder, meant() ? "Tick" : "Add");
    const link = h("a", { href: `${clubPath}/files` }, "bring in the club’s spreadsheet");
    const hint = h("p", { class: "muted" }, "Type each name as people arrive, or ", link, ".");
    fillIfChanged(byId("ticks"), [shown, [...states], typed], () => [
      ...shown.map(tickButton),
      typed && !night.roster.findExact(typed) && visitorButton(typed),
      found.length > shown.length && smallPrint("Type to find the others."),
      !(found.length || typed) && hint,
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
