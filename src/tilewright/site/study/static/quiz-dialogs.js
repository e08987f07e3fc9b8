/** The dialogs that start a quiz and add cards. */

import { api, guestApi, me } from "/static/core/api.js";
import { all, h } from "/static/core/dom.js";
import {
  formDialog,
  selectField,
  fields,
  numberField,
  textField,
  checkboxField,
} from "/static/core/fields.js";
import { field } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";

/** @typedef {Pick<Api["QuizPlan"], "query" | "saved_list" | "top_stems" | "stem_length" | "word_list">} WordSource */

export const CARD_KINDS = Object.entries({
  anagrams: "Anagrams",
  "anagrams-with-hooks": "Anagrams with hooks",
  hooks: "Hooks",
  stems: "Stems",
  "valid-or-phony": "Valid or phony",
});
const ORDERS = Object.entries({
  random: "Random",
  alphabetical: "Alphabetical",
  probability: "Probability",
  playability: "Playability",
});
const TIMER_UNITS = Object.entries({ "": "Question", answer: "Answer" });
const NEW_CARDS = Object.entries({
  missed: "What I miss",
  all: "Every question",
  none: "Nothing, and leave my cards alone",
});

/** @param {Api["QuizPlan"]} plan */
export async function startQuiz(plan) {
  const quiz = await guestApi.post("/study/quizzes", {}, plan);
  location.assign(`/study/quizzes/${quiz.id}`);
}

/**
 * Asks for a quiz's options, and starts it.
 * @param {WordSource} [source] The words to ask. If they are not given, the dialog asks for them.
 */
export async function quizDialog(source) {
  const last = loadLocal("quiz") ?? {};
  const sourceMenu = await sourceFields(source, true);
  const [warning, adopt] = await offerListChange(source, false);
  const kind = source?.top_stems ? "stems" : (last.kind ?? "anagrams");
  const timer = { max: 3600, placeholder: "None" };
  const switches = [
    checkboxField("flashcards", "Flashcards: I type nothing, and mark myself", !!last.flashcards),
    checkboxField("hide_count", "Do not tell me how many answers there are", !!last.hide_count),
  ];
  const content = () => [
    sourceMenu,
    warning,
    fields(
      selectField("kind", "Ask", [...CARD_KINDS, ["recall", "List recall"]], kind),
      selectField("order", "Order", ORDERS, last.order ?? "random"),
    ),
    fields(
      numberField("seconds", "Timer, in seconds", last.seconds, timer),
      selectField("per", "For each", TIMER_UNITS, last.per ?? ""),
    ),
    selectField("new_cards", "Make cards of", NEW_CARDS, last.new_cards ?? "missed"),
    h("div", {}, switches),
  ];
  return formDialog("New quiz", content, "Start", async (values) => {
    const { kind, order, new_cards } = /** @type {Api["QuizPlan"]} */ (values);
    await adopt(values);
    await startQuiz({
      ...(source ?? sourceOf(values)),
      kind,
      order,
      new_cards,
      seconds: Number(values.seconds),
      per_answer: !!values.per,
      flashcards: !!values.flashcards,
      tell_count: !values.hide_count,
      missed_first: !values.by_date,
    });
    saveLocal("quiz", values);
  });
}

/**
 * Asks what kind of cards to add, and adds them. Returns a summary, or "" if it was dismissed.
 * @param {WordSource} [source]
 */
export async function addCardsDialog(source) {
  const sourceMenu = await sourceFields(source, false);
  const [warning, adopt] = await offerListChange(source, true);
  const options = fields(
    selectField("kind", "Ask", CARD_KINDS, "anagrams"),
    selectField("order", "Learn in the order", ORDERS, "probability"),
  );
  const content = () => [sourceMenu, warning, options];
  let summary = "";
  await formDialog("Add cards", content, "Add", async (values) => {
    const { kind = "anagrams", order } = /** @type {Partial<Api["CardsCreate"]>} */ (values);
    await adopt(values);
    const body = { ...(source ?? sourceOf(values)), kind, order };
    ({ summary } = await guestApi.post("/study/cards", {}, body));
  });
  return summary;
}

/**
 * Offers to switch lists if the player searched another word list than their cards are asked in.
 * Returns the notice to show, and a function that applies the player's choice.
 * @param {WordSource | undefined} source
 * @param {boolean} likely Whether to tick the box for a player who has never chosen a list.
 * @returns {Promise<[HTMLElement | false, (values: Record<string, string>) => unknown]>}
 */
async function offerListChange(source, likely) {
  const searched = source?.word_list;
  if (!searched) return [false, () => {}];
  /** @type {Http.Body<"put", "/study/settings">} */
  const settings = me.kind ? await api.get("/study/settings") : {};
  const { word_lists: lists } = await api.get("/choices");
  const own = lists.find(({ name }) => name === settings.word_list) ?? lists.find((x) => x.default);
  const text = `You searched the ${searched} word list, but your cards are asked in the ${own?.name} one.`;
  const offer = `Study the ${searched} word list from now on`;
  const box = checkboxField("adopt", offer, likely && !settings.word_list);
  const changed = { ...settings, word_list: searched };
  return [
    own?.name !== searched && h("div", { class: "notice stack tight" }, h("p", {}, text), box),
    ({ adopt }) => adopt && guestApi.put("/study/settings", {}, changed),
  ];
}

/**
 * Builds the menu of words to study, unless `source` has already settled them.
 * @param {WordSource | undefined} source
 * @param {boolean} withDue Whether to offer the due cards too.
 */
async function sourceFields(source, withDue) {
  if (source) return null;
  const lists = me.kind ? await api.get("/study/lists") : [];
  const presets = JSON.parse(all("[data-presets]")[0]?.dataset.presets ?? "[]");
  /** @type {[string, string][]} */
  const sources = [];
  for (const [query, title] of presets) sources.push([`preset-${query}`, title]);
  sources.push(["query", "A search of my own"], ["stems-6", "The top 100 six-letter stems"]);
  sources.push(["stems-7", "The top 100 seven-letter stems"]);
  for (const { name } of lists) sources.push([`list-${name}`, `My list: ${name}`]);
  if (withDue) sources.push(["due", "All my due cards"], ["due-kind", "My due cards of one kind"]);
  const { source: last = "", query: lastQuery } = loadLocal("quiz") ?? {};
  const isKept = /^(query$|preset-)/.test(last) && sources.some(([value]) => value === last);
  const first = isKept ? last : sources[0][0];
  const query = textField("query", "Search", lastQuery || "length:7 probability:1-100", {
    maxlength: 2000,
    spellcheck: "false",
    autocapitalize: "off",
    hint: "Or build one on the Search page, and press Quiz me.",
  });
  const byDate = checkboxField("by_date", "Strictly by date, without box 0 first", false);
  byDate.hidden = true;
  query.hidden = first !== "query";
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target: { value, form } }) => {
    query.hidden = value !== "query";
    byDate.hidden = !value.startsWith("due");
    if (!form) return;
    if (value.startsWith("stems-")) field(form, "kind").value = "stems";
    field(form, "kind").disabled = value === "due";
    field(form, "order").disabled = value.startsWith("due");
  };
  const menu = selectField("source", "Words", sources, first, { onchange });
  return h("div", { class: "stack" }, menu, query, byDate);
}

/**
 * @param {Record<string, string>} values
 * @returns {WordSource}
 */
function sourceOf({ source, query }) {
  if (source.startsWith("preset-")) return { query: source.slice("preset-".length) };
  if (source.startsWith("list-")) return { saved_list: source.slice("list-".length) };
  if (source.startsWith("stems-")) return { top_stems: 100, stem_length: Number(source.at(-1)) };
  return source === "query" ? { query } : {};
}
