import { club, clubPath, gameKey, nameKey, Roster, parseScore } from "../club.js";
import { api, ApiError, requestId } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, fill, find, h } from "/static/core/dom.js";
import { field, form, onSubmit } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { reportErrors } from "/static/core/notices.js";
import { pluralize } from "/static/core/format.js";

const [DRAFT, SPARE_ROWS, MAX_ROWS] = [`${clubPath}/cards`, 3, 500];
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

/** Writes a remark under each row that needs one, and returns the rows that are not empty. */
function review() {
  const games = stored.flatMap((x) => (x.scores && !x.deleted ? gameKey(x) : []));
  const seen = new Map(games.map((key) => [key, 0]));
  /** @type {Map<string, number>} */
  const halves = new Map();
  return rows().flatMap((values, n) => {
    const names = [values[0], values[3]];
    const keyOf = (score = values[1], against = values[4]) =>
      gameKey({ names, scores: [score, against] });
    const key = keyOf();
    const isWhole = [0, 1, 3, 4].every((at) => values[at].trim());
    const same = isWhole ? seen.get(key) : undefined;
    const boxes = grid.children[n].querySelectorAll("input");
    const typing = [boxes[0], boxes[3]].findIndex((box) => box === document.activeElement);
    const strangers = names.filter((x, at) => x.trim() && at !== typing && !roster.findExact(x));
    let remark = strangers.length ? `New to the club: ${strangers.join(", ")}` : "";
    if (same !== undefined)
      remark = same ? `The same as game ${same}, so it counts once` : "That night has this already";
    else seen.set(key, n + 1);
    // Rows with the same players and one equal score may be conflicting cards of one game.
    const own = isWhole ? [keyOf(values[1], "?"), keyOf("?")] : [];
    const like = same === undefined && own.map((half) => halves.get(half)).find(Boolean);
    for (const half of own) if (!halves.has(half)) halves.set(half, n + 1);
    if (like) remark = `Game ${like} has these two, and differs in one score`;
    if (isWhole && nameKey(names[0]) === nameKey(names[1])) remark = "One player is on both sides";
    fill(find("small", HTMLElement, grid.children[n]), remark);
    return values.some((x) => x.trim()) ? [{ number: n + 1, values, same, like }] : [];
  });
}

function changed() {
  const typed = review();
  const wanted = Math.min(Math.max((typed.at(-1)?.number ?? 0) + SPARE_ROWS, 6), MAX_ROWS);
  while (grid.children.length < wanted) addRow();
  grid.classList.toggle("with-bingos", withBingos.checked);
  const count = typed.filter(({ same }) => same === undefined).length;
  fill(byId("save"), count ? `Save ${pluralize(count, "game")}` : "Save");
  saveLocal(DRAFT, { ...draft, date: date.value, rows: rows(), bingos: withBingos.checked });
}

async function loadNight() {
  const isGiven = date.value && date.validity.valid;
  stored = isGiven
    ? (await api.get("/clubs/{club}/nights/{date}", { club, date: date.value })).games
    : [];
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
      const given = nameKey(first.names[0]) === nameKey(one) ? [bingos, theirs] : [theirs, bingos];
      for (const seat of [0, 1]) first.bingos[seat] ||= given[seat];
    } else if (same === undefined) {
      try {
        if (!(one.trim() && other.trim())) throw new ApiError("a name is missing", 422);
        /** @type {[number, number]} */
        const scores = [parseScore(score, one), parseScore(against, other)];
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
  await loadNight();
  const cards = cardsOf(review());
  if (!cards.size) throw new ApiError("there is no new game to save", 422);
  const odd = review().find(({ like }) => like);
  const doubt = `Games ${odd?.like} and ${odd?.number} differ in just one score. If they are two cards of one game, mend that first.`;
  if (odd && !(await confirmDialog("Two games, or one?", doubt, "They are two games"))) return;
  const games = [...cards.values()];
  if (!(await roster.confirmUnusual(games))) return;
  const batch = { games, numbers: [...cards.keys()], request_id: draft.request };
  await api.post("/clubs/{club}/nights/{date}/results", { club, date: date.value }, batch);
  form("cards").inert = true;
  saveLocal(DRAFT, null);
  location.assign(`${clubPath}/night-${date.value}`);
});

grid.addEventListener("focusout", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.list)) return;
  target.value = roster.complete(target.value);
  changed();
});
grid.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const boxes = [...grid.querySelectorAll("input")].filter((box) => box.offsetParent);
  boxes[boxes.findIndex((box) => box === event.target) + 1]?.focus();
});
form("cards").addEventListener("input", changed);
date.addEventListener("change", () => reportErrors(loadNight));

[date.value, withBingos.checked] = [draft.date, draft.bingos];
for (const values of draft.rows) addRow(values);
changed();
reportErrors(() => roster.refresh().then(loadNight));
