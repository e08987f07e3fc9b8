/** The dialogs that start a quiz and add cards. */

import { get, me, send } from "/static/core/api.js";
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

/** @typedef {Pick<Api["QuizPlan"], "query" | "saved_list" | "top_stems" | "stem_length" | "word_list">} Material */

/** @type {[string, string][]} */
const CARD_KINDS = [
  ["anagrams", "Anagrams"],
  ["anagrams-with-hooks", "Anagrams with hooks"],
  ["hooks", "Hooks"],
  ["stems", "Stems"],
  ["valid-or-phony", "Valid or phony"],
];
/** @type {[string, string][]} */
const ORDERS = ["Random", "Alphabetical", "Probability", "Playability"].map((name) => [
  name.toLowerCase(),
  name,
]);

/** @param {Api["QuizPlan"]} plan */
export async function startQuiz(plan) {
  /** @type {Api["QuizView"]} */
  const quiz = await send("POST", "/study/quizzes", plan);
  location.assign(`/study/quizzes/${quiz.id}`);
}

/** @param {Material} [material] With none, the dialog asks for it. */
export async function quizDialog(material) {
  const last = loadLocal("quiz") ?? {};
  const source = await sourceFields(material, true);
  const [warning, adopt] = await otherList(material, false);
  const kind = material?.top_stems ? "stems" : (last.kind ?? "anagrams");
  return formDialog(
    "New quiz",
    () => [
      source,
      warning,
      fields(
        selectField("kind", "Ask", [...CARD_KINDS, ["recall", "List recall"]], kind),
        selectField("order", "Order", ORDERS, last.order ?? "random"),
      ),
      fields(
        numberField("seconds", "Timer, in seconds", last.seconds, {
          max: 3600,
          placeholder: "None",
        }),
        selectField(
          "per",
          "For each",
          [
            ["", "Question"],
            ["answer", "Answer"],
          ],
          last.per ?? "",
        ),
      ),
      selectField(
        "new_cards",
        "Make cards of",
        [
          ["missed", "What I miss"],
          ["all", "Every question"],
          ["none", "Nothing, and leave my cards alone"],
        ],
        last.new_cards ?? "missed",
      ),
      h(
        "div",
        {},
        checkboxField(
          "flashcards",
          "Flashcards: I type nothing, and mark myself",
          !!last.flashcards,
        ),
        checkboxField("hide_count", "Do not tell me how many answers there are", !!last.hide_count),
      ),
    ],
    "Start",
    async (values) => {
      await adopt(values);
      await startQuiz({
        ...(material ?? materialOf(values)),
        kind: /** @type {any} */ (values.kind),
        order: /** @type {any} */ (values.order),
        new_cards: /** @type {any} */ (values.new_cards),
        seconds: Number(values.seconds),
        per_answer: !!values.per,
        flashcards: !!values.flashcards,
        tell_count: !values.hide_count,
        missed_first: !values.by_date,
      });
      saveLocal("quiz", values);
    },
  );
}

/**
 * @param {Material} [material]
 * @returns {Promise<string>} What was added, or nothing if it was dismissed.
 */
export async function addCardsDialog(material) {
  const source = await sourceFields(material, false);
  const [warning, adopt] = await otherList(material, true);
  let summary = "";
  await formDialog(
    "Add cards",
    () => [
      source,
      warning,
      fields(
        selectField("kind", "Ask", CARD_KINDS, "anagrams"),
        selectField("order", "Learn in the order", ORDERS, "probability"),
      ),
    ],
    "Add",
    async (values) => {
      await adopt(values);
      const { kind, order } = values;
      ({ summary } = await send("POST", "/study/cards", {
        ...(material ?? materialOf(values)),
        kind,
        order,
      }));
    },
  );
  return summary;
}

/**
 * Cards are asked in the player's own list, which may not be the one that they searched.
 * @param {Material | undefined} material
 * @param {boolean} likely That they mean to change lists.
 * @returns {Promise<[HTMLElement | false, (values: Record<string, string>) => unknown]>}
 */
async function otherList(material, likely) {
  const searched = material?.word_list;
  if (!searched) return [false, () => {}];
  /** @type {[Api["StudySettings"], Api["GameOptions"]]} */
  const [settings, { word_lists: lists }] = await Promise.all([
    me.kind ? get("/study/settings") : {},
    get("/choices"),
  ]);
  const own = (
    lists.find(({ name }) => name === settings.word_list) ?? lists.find((one) => one.default)
  )?.name;
  const warning = h(
    "div",
    { class: "notice stack tight" },
    h(
      "p",
      {},
      `You searched the ${searched} word list, but your cards are asked in the ${own} one.`,
    ),
    checkboxField(
      "adopt",
      `Study the ${searched} word list from now on`,
      likely && !settings.word_list,
    ),
  );
  return [
    own !== searched && warning,
    ({ adopt }) => adopt && send("PUT", "/study/settings", { ...settings, word_list: searched }),
  ];
}

/**
 * @param {Material | undefined} material
 * @param {boolean} withDue
 */
async function sourceFields(material, withDue) {
  if (material) return false;
  /** @type {Api["SavedListRead"][]} */
  const lists = me.kind ? await get("/study/lists") : [];
  /** @type {[query: string, title: string][]} */
  const presets = JSON.parse(all("[data-presets]")[0]?.dataset.presets ?? "[]");
  /** @type {[string, string][]} */
  const sources = [
    ...presets.map(
      ([query, title]) => /** @type {[string, string]} */ ([`preset-${query}`, title]),
    ),
    ["query", "A search of my own"],
    ["stems-6", "The top 100 six-letter stems"],
    ["stems-7", "The top 100 seven-letter stems"],
    ...lists.map(
      ({ name }) => /** @type {[string, string]} */ ([`list-${name}`, `My list: ${name}`]),
    ),
  ];
  if (withDue) sources.push(["due", "All my due cards"], ["due-kind", "My due cards of one kind"]);
  const last = loadLocal("quiz")?.source ?? "";
  const isKept = /^(query$|preset-)/.test(last) && sources.some(([value]) => value === last);
  const first = isKept ? last : sources[0][0];
  const query = textField(
    "query",
    "Search",
    loadLocal("quiz")?.query || "length:7 probability:1-100",
    {
      maxlength: 2000,
      spellcheck: "false",
      autocapitalize: "off",
      hint: "Or build one on the Search page, and press Quiz me.",
    },
  );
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
  return h(
    "div",
    { class: "stack" },
    selectField("source", "Words", sources, first, { onchange }),
    query,
    byDate,
  );
}

/**
 * @param {Record<string, string>} values
 * @returns {Material}
 */
function materialOf({ source, query }) {
  if (source.startsWith("preset-")) return { query: source.slice("preset-".length) };
  if (source.startsWith("list-")) return { saved_list: source.slice("list-".length) };
  if (source.startsWith("stems-")) return { top_stems: 100, stem_length: Number(source.at(-1)) };
  return source === "query" ? { query } : {};
}
