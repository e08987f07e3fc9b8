/** The “Rules and clock” dialog, in which a new game's terms are chosen and remembered. */

import { api, me } from "/static/core/api.js";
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
const termsForm = form("terms");
/** @param {string} name */
const input = (name) => field(termsForm, name);
export const dialog = find("#terms-dialog", HTMLDialogElement);
/** @type {Map<string, Api["DesignView"]>} */
const designs = new Map();

/** Loads the form's options. A preset that is clicked before they arrive is applied afterwards. */
export function setUpTermsForm() {
  const loading = loadOptions();
  for (const button of all("[data-preset]")) {
    button.addEventListener("click", async () => {
      const usePreset = await loading;
      usePreset(PRESETS[button.dataset.preset ?? ""]);
      if (!dialog.open) dialog.showModal();
    });
  }
  return loading;
}

/** Fills in the form and its remembered values, and returns the function that applies a preset. */
async function loadOptions() {
  const linked = new URLSearchParams(location.search).get("design");
  const onMissing = () => void toast("That design has been deleted.");
  const [choices, own, shared] = await Promise.all([
    api.get("/choices"),
    me.kind ? api.get("/designs") : [],
    linked ? api.get("/designs/{design}", { design: linked }).catch(onMissing) : undefined,
  ]);
  for (const design of shared ? [...own, shared] : own) designs.set(`${design.id}`, design);
  const [usual] = choices.rule_sets;
  const lists = choices.word_lists.toSorted((a, b) => Number(b.default) - Number(a.default));
  const challenges = Object.entries(choices.challenge_rules);
  const options = {
    rules: choices.rule_sets.map(({ name, title }) => [name, title]),
    challenge: challenges.map(([name, text]) => [name, capitalize(text)]),
    word_list: lists.map(({ name, bundled }) => [name, bundled ? `${name} (unofficial)` : name]),
    board: [...designs].map(([id, { drawing }]) => [id, drawing.name]),
    level: choices.levels.map(({ name }) => [name, capitalize(name)]),
  };
  for (const [name, pairs] of Object.entries(options)) addOptions(input(name), pairs);

  /** @param {Record<string, unknown>} changes */
  const startFromRules = (changes) => {
    const rules = choices.rule_sets.find(({ name }) => name === input("rules").value);
    const { challenge, minutes, increment, overtime_limit } = rules ?? usual;
    setTerms({ challenge, minutes, increment, overtime_limit, days: "", ...changes });
  };
  /**
   * Applies a preset. It resets the number of players and the board, and any rule set or word
   * list that was set along with them. A custom board that the page's URL names is kept.
   * @param {Record<string, unknown>} preset
   */
  const usePreset = (preset) => {
    const { players, board } = formValues(termsForm);
    if (players !== "2") setTerms({ players: 2, robots: 0, rules: usual.name });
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
  termsForm.addEventListener("change", ({ target }) => {
    const { days, players, board } = formValues(termsForm);
    if (target === input("rules")) startFromRules({ days });
    if (target === input("players")) setTerms({ rules: Number(players) > 2 ? "box" : usual.name });
    if (target === input("board")) setTerms({ word_list: designs.get(board)?.drawing.word_list });
    setTerms({});
  });
  // The default word list is not remembered by name, so that a new default reaches everyone.
  dialog.addEventListener("close", () => {
    byId("change-terms").focus();
    byId("levels").scrollIntoView({ block: "center" });
    const values = formValues(termsForm);
    const word_list = values.word_list === lists[0].name ? null : values.word_list;
    saveLocal("terms", { ...values, word_list });
  });
  return usePreset;
}

/** @returns {Api["GameTerms"]} */
export function terms() {
  const { rules, word_list, challenge, board, rated, first, ...figures } = formValues(termsForm);
  const clock = figures.days ? ["days", "bank"] : ["minutes", "increment", "overtime_limit"];
  return /** @type {Api["GameTerms"]} */ ({
    ...Object.fromEntries(["players", ...clock].map((name) => [name, Number(figures[name])])),
    ...{ rules, word_list, challenge, rated: !!rated, first: rated ? "random" : first },
    [designs.has(board) ? "design" : "board"]: board || null,
  });
}

/** Returns the levels of the robots that join the people in a game for three or four. */
export function robots() {
  const { players, robots, level } = formValues(termsForm);
  return Array(Math.min(Number(robots), Number(players) - 2)).fill(level);
}

/** @param {Record<string, unknown>} changes New values for fields. The summary follows. */
function setTerms(changes) {
  for (const [name, value] of Object.entries(changes)) {
    const [control, text] = [termsForm.elements.namedItem(name), `${value}`];
    if (control instanceof HTMLSelectElement) {
      if ([...control.options].some((option) => option.value === text)) control.value = text;
    } else if (control instanceof HTMLInputElement) {
      if (name === "rated") control.checked = !!value;
      else control.value = text;
    }
  }
  const { players, days, design } = terms();
  input("rated").disabled = me.kind !== "member" || players !== 2 || !!design;
  byId("on-a-clock").hidden = !!days;
  byId("bank").hidden = !days;
  byId("robot-seats").hidden = players === 2;
  const designName = designs.get(design ?? "")?.drawing.name;
  byId("terms-summary").textContent = describeTerms(terms(), designName);
}
