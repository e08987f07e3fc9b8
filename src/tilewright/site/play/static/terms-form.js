/** The dialog in which a game's terms are chosen. They are remembered in this browser. */

import { get, me } from "/static/core/api.js";
import { all, byId, find } from "/static/core/dom.js";
import { addOptions, field, form, formValues } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { toast } from "/static/core/notices.js";
import { capitalize, describeTerms } from "/static/core/format.js";

/** @type {Record<string, Record<string, unknown>>} */
const PRESETS = {
  friendly: { challenge: "void", minutes: 0, increment: 0 },
  tournament: {},
  blitz: { challenge: "void", minutes: 3, increment: 5, overtime_limit: 0 },
  correspondence: { challenge: "void", days: 3, bank: 7 },
  more: { players: 3, rules: "box" },
};
const chosen = form("terms");
export const dialog = find("#terms-dialog", HTMLDialogElement);
/** @type {Map<string, Api["DesignView"]>} */
const designs = new Map();

export async function offerTerms() {
  const linked = new URLSearchParams(location.search).get("design");
  /** @type {[Api["Choices"], Api["DesignView"][], Api["DesignView"] | null]} */
  const [choices, own, shared] = await Promise.all([
    get("/choices"),
    me.kind ? get("/designs") : [],
    linked &&
      get(`/designs/${encodeURIComponent(linked)}`).catch(
        () => void toast("That design has been deleted."),
      ),
  ]);
  for (const one of shared ? [...own, shared] : own) designs.set(`${one.id}`, one);
  const lists = choices.word_lists.toSorted(
    (one, other) => Number(other.default) - Number(one.default),
  );
  /** @type {Record<string, [string, string][]>} */
  const options = {
    rules: choices.rule_sets.map(({ name, title }) => [name, title]),
    challenge: Object.entries(choices.challenge_rules).map(([name, text]) => [
      name,
      capitalize(text),
    ]),
    word_list: lists.map(({ name, bundled }) => [name, bundled ? `${name} (unofficial)` : name]),
    board: [...designs].map(([id, { drawing }]) => [id, drawing.name]),
    level: choices.levels.map(({ name }) => [name, capitalize(name)]),
  };
  for (const [name, pairs] of Object.entries(options)) addOptions(field(chosen, name), pairs);

  /** @param {Record<string, unknown>} changes */
  const startFromRules = (changes) => {
    const rules = choices.rule_sets.find(({ name }) => name === field(chosen, "rules").value);
    const { challenge, minutes, increment, overtime_limit } = rules ?? choices.rule_sets[0];
    setTerms({ challenge, minutes, increment, overtime_limit, days: "", ...changes });
  };
  const seatMore = () =>
    setTerms({
      rules: Number(field(chosen, "players").value) > 2 ? "box" : choices.rule_sets[0].name,
    });
  const useDesign = () =>
    setTerms({ word_list: designs.get(field(chosen, "board").value)?.drawing.word_list });
  /**
   * A preset replaces the last game's players and board. The player's own rule set and word list
   * stay, unless those players or that board brought them. So does a board that a link asked for.
   * @param {Record<string, unknown>} preset
   */
  const usePreset = (preset) => {
    const { players, board } = formValues(chosen);
    if (players !== "2") setTerms({ players: 2, robots: 0, rules: choices.rule_sets[0].name });
    if (board !== `${shared?.id}`) {
      if (designs.has(board)) setTerms({ word_list: lists[0].name });
      setTerms({ board: "" });
    }
    setTerms(preset);
    startFromRules(preset);
  };
  startFromRules({ ...PRESETS.friendly, level: "casual" });
  setTerms(loadLocal("terms") ?? {});
  if (shared) {
    setTerms({ board: shared.id, word_list: shared.drawing.word_list });
    byId("levels").scrollIntoView({ block: "center" });
    toast(`Choose an opponent, to play on “${shared.drawing.name}”.`);
  }
  field(chosen, "rules").addEventListener("change", () =>
    startFromRules({ days: field(chosen, "days").value }),
  );
  field(chosen, "players").addEventListener("change", seatMore);
  field(chosen, "board").addEventListener("change", useDesign);
  chosen.addEventListener("change", () => setTerms({}));
  for (const button of all("[data-preset]")) {
    button.addEventListener("click", () => {
      usePreset(PRESETS[button.dataset.preset ?? ""]);
      if (!dialog.open) dialog.showModal();
    });
  }
  // Only a list other than the default is remembered, so that the owner's next choice reaches all.
  dialog.addEventListener("close", () => {
    byId("change-terms").focus();
    byId("levels").scrollIntoView({ block: "center" });
    const values = formValues(chosen);
    saveLocal("terms", {
      ...values,
      word_list: values.word_list === lists[0].name ? null : values.word_list,
    });
  });
}

/** @returns {Api["Terms"]} */
export function terms() {
  const { rules, word_list, challenge, board, rated, first, ...figures } = formValues(chosen);
  const wanted = [
    "players",
    ...(figures.days ? ["days", "bank"] : ["minutes", "increment", "overtime_limit"]),
  ];
  return /** @type {Api["Terms"]} */ ({
    ...Object.fromEntries(wanted.map((name) => [name, Number(figures[name])])),
    ...{ rules, word_list, challenge, rated: !!rated, first: rated ? "random" : first },
    [designs.has(board) ? "design" : "board"]: board || null,
  });
}

/** Those that are to sit with the people, in a game for three or four. */
export function robots() {
  const { players, robots, level } = formValues(chosen);
  return Array(Math.min(Number(robots), Number(players) - 2)).fill(level);
}

/** @param {Record<string, unknown>} changes */
function setTerms(changes) {
  for (const [name, value] of Object.entries(changes)) {
    const input = chosen.elements.namedItem(name);
    if (input instanceof HTMLSelectElement) {
      if ([...input.options].some((one) => one.value === `${value}`)) input.value = `${value}`;
    } else if (input instanceof HTMLInputElement) {
      if (name === "rated") input.checked = !!value;
      else input.value = `${value}`;
    }
  }
  const { players, days, design } = terms();
  const rated = field(chosen, "rated");
  rated.disabled = me.kind !== "member" || players !== 2 || !!design;
  byId("on-a-clock").hidden = !!days;
  byId("bank").hidden = !days;
  byId("robot-seats").hidden = players === 2;
  byId("terms-summary").textContent = describeTerms(
    terms(),
    designs.get(design ?? "")?.drawing.name,
  );
}
