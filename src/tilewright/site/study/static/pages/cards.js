import { get, me, send, withQuery } from "/static/core/api.js";
import { byId, fill, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { debounce, field, form, formValues } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { capitalize, pluralize, formatDueIn } from "/static/core/format.js";

const PAGE = 50;
const filter = form("filter");

for (const [name, value] of new URLSearchParams(location.search))
  if (name === "kind" || name === "order") field(filter, name).value = value;
filter.addEventListener(
  "input",
  debounce(() => show(0), 200),
);
show(0);

/** @param {number} offset */
function show(offset) {
  return reportErrors(async () => {
    const { kind, order, letters } = formValues(filter);
    const wanted = { kind: kind || null, order: order || null, letters, offset, count: PAGE };
    /** @type {Api["CardPage"]} */
    const { cards, total } = me.kind
      ? await get(withQuery("/study/cards", wanted))
      : { cards: [], total: 0 };
    fill(
      byId("cards"),
      h(
        "ul",
        { class: "list" },
        cards.map((card) => item(card, () => show(offset))),
      ),
      h(
        "div",
        { class: "row space-between" },
        h("span", { class: "muted" }, pluralize(total, "card")),
        h(
          "span",
          { class: "row" },
          offset > 0 && actionButton("Earlier", () => show(offset - PAGE), "little"),
          offset + PAGE < total && actionButton("Later", () => show(offset + PAGE), "little"),
        ),
      ),
    );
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
  const change = (/** @type {string} */ path) => () =>
    send("POST", path, { kind, questions: [question] }).then(redraw);
  return h(
    "li",
    { class: "wrap" },
    h(
      "div",
      { class: "grow" },
      h("a", { class: "title", href, translate: "no" }, name),
      h("p", { class: "muted small" }, history.filter(Boolean).join(" · ")),
      lesson?.why &&
        h(
          "p",
          { class: "small" },
          `${lesson.why} `,
          lesson.game &&
            h("a", { href: `/analysis/${lesson.game}?turn=${lesson.turn}` }, "See the game"),
        ),
    ),
    h(
      "span",
      { class: "badge" },
      !due ? "Set aside" : dormant ? "No answer in your list" : `Due ${formatDueIn(due)}`,
    ),
    due
      ? actionButton("Set aside", change("/study/cards/set-aside"), "little quiet", {
          "aria-label": `Set aside ${name}`,
        })
      : actionButton("Take up", change("/study/cards/take-up"), "little quiet", {
          "aria-label": `Take up ${name}`,
        }),
  );
}
