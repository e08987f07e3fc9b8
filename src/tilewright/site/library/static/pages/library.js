/** The Library page: searches the user's games, uploads more, and shows their losses. */

import { insightsView } from "../insights.js";
import { offerWordLists } from "/static/analysis/word-list-question.js";
import { api, ApiError, guestApi, me, sleep, withQuery } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { button, byId, fill, find, h, fillIfChanged } from "/static/core/dom.js";
import { offerEncodings } from "/static/core/encodings.js";
import { iconButton } from "/static/core/fields.js";
import { debounce, field, form, onClick, onSubmit, toOptions } from "/static/core/forms.js";
import { downloadButton, gameList, showGamePages } from "/static/play/game-list.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { onFiles, uploadGameFile } from "/static/core/game-uploads.js";
import { pluralize, formatDate } from "/static/core/format.js";

const [search, event] = ["search", "event"].map((name) => field(form("filter"), name));
const player = find("#player", HTMLSelectElement);
const dialog = find("#add-dialog", HTMLDialogElement);
// In the event menu, "*" means all games, and any other value is "=" followed by an event.
const filter = () => ({
  search: withIsoDate(search.value),
  event: event.value === "*" ? null : event.value.slice(1),
});
/** @type {File[]} */
let chosen = [];
const query = new URLSearchParams(location.search);
let [waiting, chosenPlayer] = [0, query.get("player") ?? ""];

search.value = query.get("search") ?? "";
if (query.has("event"))
  event.append(h("option", { value: `=${query.get("event")}`, selected: true }));

onSubmit("filter", refresh);
form("filter").addEventListener("input", debounce(refresh, 200));
player.addEventListener("change", () => {
  chosenPlayer = player.value;
  updateAddress();
  reportErrors(showInsights);
});
onClick("add", () => dialog.showModal());
onClick("cancel", () => dialog.close());
onFiles((files) => {
  field(form("upload"), "encoding").value = "";
  fill(byId("decoded"));
  setChosenFiles(files);
});
offerEncodings("upload");
onSubmit("upload", uploadAll);
onClick("review-all", async () => {
  const { queued } = await guestApi.post("/library/reviews", {}, filter());
  if (!queued) toast("They are all reviewed, or on their way.");
  await refresh();
});
reportErrors(() => offerWordLists(form("upload")));
refresh().then(watchReviews);
if (me.kind) showCopies();

/** Lists other people's games on which the user has notes or variations. */
function showCopies() {
  /** @param {number} offset */
  const fetchPage = async (offset) => {
    const page = await api.get("/me/annotated", { offset });
    byId("copies-section").hidden = !page.total;
    return page;
  };
  showGamePages(byId("copies"), byId("more-copies"), fetchPage, (games) => gameList(games, ""));
}

/**
 * Rewrites a date in the search text in ISO form. The page prints dates in the browser's
 * language, which the server does not know.
 * @param {string} text
 */
function withIsoDate(text) {
  /** @param {string} words */
  const plain = (words) => ` ${words.toLowerCase().replace(/[\s,]+/g, " ")} `;
  const [typed, year] = [plain(text), text.match(/\d{4}/)?.[0]];
  for (let n = 1; year && n <= 366; n++) {
    const date = new Date(Date.UTC(Number(year), 0, n)).toISOString().slice(0, 10);
    const printed = plain(formatDate(date));
    if (typed.includes(printed)) return typed.replace(printed, ` ${date} `).trim();
  }
  return text;
}

function updateAddress() {
  const shown = { ...filter(), search: search.value || null, player: chosenPlayer || null };
  history.replaceState(null, "", withQuery("/library", shown));
}

async function refresh() {
  updateAddress();
  const nothing =
    search.value || filter().event !== null
      ? "No game matches. Try fewer words, or all games."
      : "Nothing here yet. Games that you play, upload or enter are all kept here.";
  const build = (/** @type {Api["GameSummary"][]} */ games) => gameList(games, nothing, { tools });
  await showGamePages(byId("games"), byId("more"), fetchGames, build);
  if (me.kind) await reportErrors(showInsights);
}

/** @param {number} offset */
async function fetchGames(offset) {
  const found = me.kind
    ? await api.get("/library", { ...filter(), offset })
    : { games: [], total: 0, events: [], waiting: 0, failed: [] };
  const picked = event.value;
  const named = found.events.map((name) => [`=${name}`, name]);
  const options = [["*", "All games"], ...named, ["=", "No event"]];
  if (fillIfChanged(event, options, () => toOptions(options)))
    event.value = options.some(([value]) => value === picked) ? picked : "*";
  fill(byId("events"), toOptions(found.events));
  waiting = found.waiting;
  const progress = `Reviewing, with ${pluralize(waiting, "game")} to go.`;
  const why = h("a", { href: `/analysis/${found.failed[0]}` }, "See why.");
  const which = found.failed.length > 1 ? "Some games" : "A game";
  const failure = found.failed.length > 0 && [`${which} could not be reviewed. `, why];
  fill(
    byId("reviewing"),
    waiting > 0 ? `${progress} It carries on if you leave this page.` : failure,
  );
  fill(byId("games-title"), pluralize(found.total, "game"));
  button("review-all").disabled = !found.total;
  return found;
}

/** @returns {Promise<void>} */
async function showInsights() {
  const found = await api.get("/library/insights", { ...filter(), player: chosenPlayer || null });
  if (chosenPlayer && !found.player) return ((chosenPlayer = ""), showInsights());
  byId("insights-card").hidden = !found.player && !found.outdated;
  player.hidden = !found.player;
  fillIfChanged(player, found.players, () => toOptions(found.players));
  player.value = found.player ?? "";
  fillIfChanged(byId("insights"), found, () => insightsView(found, refresh));
}

async function watchReviews() {
  for (;;) {
    await sleep(2000);
    if (!waiting || document.hidden) continue;
    const now = await api.get("/library", { count: 1 }).catch(() => null);
    if (now && now.waiting !== waiting) await refresh();
  }
}

/** @param {Api["GameSummary"]} game */
function tools(game) {
  const names = game.players.map(({ name }) => name).join(" v ");
  const remove = async () => {
    const warning =
      "The game, its notes and its review are deleted for good, and any links to it stop working.";
    if (!(await confirmDialog(`Delete ${names}?`, warning, "Delete"))) return;
    await guestApi.delete("/library/games/{game}", { game: game.id });
    await refresh();
  };
  const deleteButton = iconButton("cross", `Delete ${names}`, remove, "Delete");
  return [downloadButton(game), !game.played_here && deleteButton];
}

/** @param {File[]} files */
function setChosenFiles(files) {
  chosen = files;
  const what = files.length === 1 ? files[0].name : pluralize(files.length, "file");
  fill(byId("chosen"), files.length > 0 && `${what} to add.`);
  if (!dialog.open) dialog.showModal();
}

/** @param {Record<string, string>} values The fields of the upload form. */
async function uploadAll({ event, date, word_list, encoding }) {
  if (!chosen.length) throw new ApiError("choose some files first", 422);
  // Upload in reverse order of name, since games with no event are listed newest first.
  const files = chosen.toSorted((a, b) => b.name.localeCompare(a.name, "en", { numeric: true }));
  const [problems, notices] = /** @type {string[][]} */ ([[], []]);
  // Failed or possibly misread files stay selected, so they can be resent with an encoding.
  const doubtful = /** @type {File[]} */ ([]);
  let [added, known, encodingInDoubt] = [0, 0, false];
  for (const [done, file] of files.entries()) {
    fill(byId("chosen"), `Adding ${done + 1} of ${files.length}…`);
    const round = file.name.match(/(?:^|[^a-z])(?:round|rd|r)[ _-]?0*(\d{1,2})(?!\d)/i)?.[1] ?? "";
    await uploadGameFile(file, { event, round, date, word_list, encoding, single: false }).then(
      (saved) => {
        added += saved.added;
        known += saved.games - saved.added;
        if (saved.encoding_in_doubt) doubtful.unshift(file);
        encodingInDoubt ||= saved.encoding_in_doubt;
        notices.unshift(...saved.notices.map((notice) => `${file.name}: ${notice}.`));
      },
      (error) => {
        doubtful.unshift(file);
        problems.unshift(error.message);
        encodingInDoubt ||= error.option === "encoding";
      },
    );
  }
  setChosenFiles(doubtful);
  const news = `Added ${pluralize(added, "game")}.${known ? ` ${known} you had already.` : ""}`;
  fill(byId("decoded"), notices.length + problems.length > 0 && [news, ...notices].join(" "));
  byId("encoding").hidden = !encodingInDoubt;
  await refresh();
  if (problems.length) throw new ApiError(["Not added:", ...problems].join("\n"), 422);
  if (notices.length) return;
  dialog.close();
  toast(news);
}
