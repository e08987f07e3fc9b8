/** The page that lists a player's cards, and sets them aside or restores them. */

import { api, me, withQuery } from "/static/core/api.js";
import { byId, fill, h, inRow, itemList, smallPrint } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { debounce, field, form, formValues } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { capitalize, pluralize, formatDueIn } from "/static/core/format.js";
import { renderLesson } from "../quiz-session.js";

const PAGE_SIZE = 50;
const filter = form("filter");

for (const [name, value] of new URLSearchParams(location.search))
  if (name === "kind" || name === "order") field(filter, name).value = value;
filter.addEventListener("input", debounce(show, 200));
show();

function show(offset = 0) {
  return reportErrors(async () => {
    const { kind, order, letters } = formValues(filter);
    const wanted = /** @type {Http.Params<"get", "/study/cards">} */ ({
      kind: kind || null,
      order: order || null,
    });
    const { cards, total } = me.kind
      ? await api.get("/study/cards", { ...wanted, letters, offset, count: PAGE_SIZE })
      : { cards: [], total: 0 };
    const items = cards.map((card) => item(card, () => show(offset)));
    const paging = [
      offset > 0 && actionButton("Earlier", () => show(offset - PAGE_SIZE), "little"),
      offset + PAGE_SIZE < total && actionButton("Later", () => show(offset + PAGE_SIZE), "little"),
    ];
    const count = h("span", { class: "muted" }, pluralize(total, "card"));
    const footer = h("div", { class: "row space-between" }, count, inRow(paging));
    fill(byId("cards"), itemList(items), footer);
  }, byId("cards"));
}

/**
 * @param {Api["CardView"]} card
 * @param {() => unknown} redraw
 */
function item({ kind, question, due, dormant, box, right, missed, wrong_guesses, lesson }, redraw) {
  const isPuzzle = kind === "puzzles";
  const href = isPuzzle
    ? withQuery("/analysis/position", { cgp: question })
    : kind.startsWith("anagrams")
      ? withQuery("/words", { q: question })
      : `/words/${kind === "stems" ? "stems" : "word"}/${encodeURIComponent(question)}`;
  const name = isPuzzle ? `Rack\u00a0${question.split(" ")[1].split("/")[0]}` : question;
  const history = [
    capitalize(kind.replaceAll("-", " ")),
    `box ${box}`,
    `${right} right`,
    `${missed} missed`,
    wrong_guesses && pluralize(wrong_guesses, "wrong guess", "wrong guesses"),
  ];
  const status = due && (dormant ? "No answer in your list" : `Due ${formatDueIn(due)}`);
  const title = h("a", { class: "title", href, translate: "no" }, name);
  const details = [smallPrint(history.filter(Boolean).join(" · ")), renderLesson(lesson, "small")];
  const path = due ? "/study/cards/set-aside" : "/study/cards/take-up";
  const toggle = () => api.post(path, {}, { kind, questions: [question] }).then(redraw);
  const verb = due ? "Set aside" : "Take up";
  return h(
    "li",
    { class: "wrap" },
    h("div", { class: "grow" }, title, details),
    h("span", { class: "badge" }, status ?? "Set aside"),
    actionButton(verb, toggle, "little quiet", { "aria-label": `${verb} ${name}` }),
  );
}
