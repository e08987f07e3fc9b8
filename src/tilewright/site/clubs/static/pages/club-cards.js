import { clubPath, plain, Roster, scoreOf } from "../club.js";
import { call, get, ApiError, requestId } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, fill, find, h } from "/static/core/dom.js";
import { field, form, onSubmit } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { reportErrors } from "/static/core/notices.js";
import { pluralize } from "/static/core/format.js";

const [DRAFT, SPARE_ROWS, MOST_ROWS] = [`${clubPath}/cards`, 3, 500];
const BOXES = ["Player", "Score", "Bingos", "Opponent", "Opponent’s score", "Opponent’s bingos"];
const [grid, date, roster] = [byId("grid"), field(form("cards"), "date"), new Roster()];
const withBingos = find("#with-bingos", HTMLInputElement);
const draft = loadLocal(DRAFT) ?? { date: "", rows: [], bingos: false, request: requestId() };
/** @type {Api["ClubResultView"][]} */
let stored = [];

const rows = () =>
  [...grid.children].map((row) => [...row.querySelectorAll("input")].map(({ value }) => value));

/** @param {string[]} values */
function addRow(values = []) {
  const boxes = BOXES.map((name, n) =>
    h("input", {
      ...[{ list: "names" }, { inputmode: "numeric" }, { class: "bingos" }][n % 3],
      value: values[n] ?? "",
      maxlength: [100, 5, 600][n % 3],
      spellcheck: "false",
      placeholder: !grid.children.length && (n % 3 === 1 ? "Score" : name),
      "aria-label": `Game ${grid.children.length + 1}: ${name}`,
    }),
  );
  const halves = [0, 3].map((n) => h("div", { class: "half" }, boxes.slice(n, n + 3)));
  grid.append(h("li", {}, halves, h("small")));
}

/**
 * The same from either player's side.
 * @param {string[]} names
 * @param {(string | number)[]} scores
 */
const keyOf = (names, scores) =>
  JSON.stringify(names.map((name, n) => `${plain(name)} ${Number(scores[n])}`).sort());

/** Each row that is a new game, with its number; and a remark under those that need one. */
function review() {
  const games = stored.flatMap((x) => (x.scores && !x.deleted ? keyOf(x.names, x.scores) : []));
  const seen = new Map(games.map((key) => [key, 0]));
  /** @type {Map<string, number>} */
  const halves = new Map();
  return rows().flatMap((values, n) => {
    const names = [values[0], values[3]];
    const key = keyOf(names, [values[1], values[4]]);
    const isWhole = [0, 1, 3, 4].every((at) => values[at].trim());
    const same = isWhole ? seen.get(key) : undefined;
    const boxes = grid.children[n].querySelectorAll("input");
    const typing = [boxes[0], boxes[3]].findIndex((box) => box === document.activeElement);
    const strangers = names.filter((x, at) => x.trim() && at !== typing && !roster.exactly(x));
    let remark = strangers.length ? `New to the club: ${strangers.join(", ")}` : "";
    if (same !== undefined)
      remark = same ? `The same as game ${same}, so it counts once` : "That night has this already";
    else seen.set(key, n + 1);
    // Two cards of one game that disagree have the players and one of the scores in common.
    const own = isWhole ? [keyOf(names, [values[1], "?"]), keyOf(names, ["?", values[4]])] : [];
    const like = same === undefined && own.map((half) => halves.get(half)).find(Boolean);
    for (const half of own) if (!halves.has(half)) halves.set(half, n + 1);
    if (like) remark = `Game ${like} has these two, and differs in one score`;
    if (isWhole && plain(names[0]) === plain(names[1])) remark = "One player is on both sides";
    fill(find("small", HTMLElement, grid.children[n]), remark);
    return values.some((x) => x.trim()) ? [{ number: n + 1, values, same, like }] : [];
  });
}

function changed() {
  const typed = review();
  const wanted = Math.min(Math.max((typed.at(-1)?.number ?? 0) + SPARE_ROWS, 6), MOST_ROWS);
  while (grid.children.length < wanted) addRow();
  grid.classList.toggle("with-bingos", withBingos.checked);
  const count = typed.filter(({ same }) => same === undefined).length;
  fill(byId("save"), count ? `Save ${pluralize(count, "game")}` : "Save");
  saveLocal(DRAFT, { ...draft, date: date.value, rows: rows(), bingos: withBingos.checked });
}

async function lookAtNight() {
  const isGiven = date.value && date.validity.valid;
  stored = isGiven ? (await get(`${clubPath}/nights/${date.value}`)).games : [];
  changed();
}

/** @param {ReturnType<typeof review>} typed */
function cardsOf(typed) {
  /** @type {Map<number, Api["ClubResultCreate"] & { bingos: string[] }>} */
  const cards = new Map();
  for (const { number, values, same } of typed) {
    const [one, score, bingos, other, against, theirs] = values;
    const first = cards.get(same ?? 0);
    if (first) {
      const given = plain(first.names[0]) === plain(one) ? [bingos, theirs] : [theirs, bingos];
      for (const seat of [0, 1]) first.bingos[seat] ||= given[seat];
    } else if (same === undefined) {
      try {
        if (!(one.trim() && other.trim())) throw new ApiError("a name is missing", 422);
        const scores = /** @type {[number, number]} */ ([
          scoreOf(score, one),
          scoreOf(against, other),
        ]);
        cards.set(number, { names: [one, other], scores, bingos: [bingos, theirs] });
      } catch (error) {
        throw new ApiError(`game ${number}: ${/** @type {Error} */ (error).message}`, 422);
      }
    }
  }
  return cards;
}

onSubmit("cards", async () => {
  if (!date.value || !date.validity.valid) throw new ApiError("say which night this is", 422);
  await lookAtNight();
  const cards = cardsOf(review());
  if (!cards.size) throw new ApiError("there is no new game to save", 422);
  const odd = review().find(({ like }) => like);
  const doubt = `Games ${odd?.like} and ${odd?.number} differ in just one score. If they are two cards of one game, mend that first.`;
  if (odd && !(await confirmDialog("Two games, or one?", doubt, "They are two games"))) return;
  const asked = { games: [...cards.values()], request_id: draft.request };
  if (!(await roster.areMeant(asked.games))) return;
  await call("POST", `${clubPath}/nights/${date.value}/results`, asked).catch((error) => {
    // The server numbers only the games that it was sent.
    const numbers = [...cards.keys()];
    error.message = error.message.replace(
      /^Game (\d+)/,
      (/** @type {string[]} */ ...found) => `Game ${numbers[Number(found[1]) - 1]}`,
    );
    throw error;
  });
  form("cards").inert = true;
  saveLocal(DRAFT, null);
  location.assign(`${clubPath}/night-${date.value}`);
});

grid.addEventListener("focusout", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.list)) return;
  target.value = roster.completed(target.value);
  changed();
});
grid.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const boxes = [...grid.querySelectorAll("input")].filter((box) => box.offsetParent);
  boxes[boxes.findIndex((box) => box === event.target) + 1]?.focus();
});
form("cards").addEventListener("input", changed);
date.addEventListener("change", () => reportErrors(lookAtNight));

[date.value, withBingos.checked] = [draft.date, draft.bingos];
for (const values of draft.rows) addRow(values);
changed();
reportErrors(() => roster.refresh().then(lookAtNight));
