import { insightsView } from "../insights.js";
import { get, me, sleep, ApiError, send, withQuery } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { button, byId, fill, find, h, icon, fillIfChanged } from "/static/core/dom.js";
import { isAboutEncoding, offerEncodings } from "/static/core/encodings.js";
import { addOptions, debounce, field, form, onClick, onSubmit } from "/static/core/forms.js";
import { downloadButton, gameList, showGamePages } from "/static/play/game-list.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { onFiles, uploadGameFile } from "/static/core/game-uploads.js";
import { pluralize, formatDate } from "/static/core/format.js";

const [search, event] = ["search", "event"].map((name) => field(form("filter"), name));
const player = find("#player", HTMLSelectElement);
const dialog = find("#add-dialog", HTMLDialogElement);
const filter = () => ({
  search: withIsoDate(search.value),
  event: event.value === "*" ? null : event.value.slice(1),
});
/** @type {File[]} */
let chosen = [];
let [waiting, whose] = [0, ""];

const asked = new URLSearchParams(location.search);
search.value = asked.get("search") ?? "";
if (asked.has("event"))
  event.append(h("option", { value: `=${asked.get("event")}`, selected: true }));

onSubmit("filter", refresh);
form("filter").addEventListener("input", debounce(refresh, 200));
player.addEventListener("change", () => ((whose = player.value), reportErrors(showInsights)));
onClick("add", () => dialog.showModal());
onClick("cancel", () => dialog.close());
onFiles((files) => {
  field(form("upload"), "encoding").value = "";
  fill(byId("decoded"));
  choose(files);
});
offerEncodings("upload");
onSubmit("upload", uploadAll);
onClick("review-all", async () => {
  const { queued } = await send("POST", "/library/reviews", filter());
  if (!queued) toast("They are all reviewed, or on their way.");
  await refresh();
});
reportErrors(async () => {
  /** @type {Api["GameOptions"]} */
  const { word_lists: lists } = await get("/choices");
  addOptions(
    field(form("upload"), "word_list"),
    lists.map(({ name }) => name),
  );
});
refresh().then(watchReviews);

/**
 * Dates are printed in the browser's language, which the server does not know.
 * @param {string} text
 */
function withIsoDate(text) {
  const plain = (/** @type {string} */ words) =>
    ` ${words
      .toLowerCase()
      .split(/[\s,]+/)
      .join(" ")} `;
  const [typed, year] = [plain(text), text.match(/\d{4}/)?.[0]];
  for (let n = 1; year && n <= 366; n++) {
    const date = new Date(Date.UTC(Number(year), 0, n)).toISOString().slice(0, 10);
    const printed = plain(formatDate(date));
    if (typed.includes(printed)) return typed.replace(printed, ` ${date} `).trim();
  }
  return text;
}

async function refresh() {
  history.replaceState(
    null,
    "",
    withQuery("/library", { ...filter(), search: search.value || null }),
  );
  const nothing =
    search.value || filter().event !== null
      ? "No game matches. Try fewer words, or all games."
      : "Nothing here yet. Games that you play, upload or enter are all kept here.";
  await showGamePages(byId("games"), byId("more"), fetchGames, (games) =>
    gameList(games, nothing, { tools }),
  );
  if (me.kind) await reportErrors(showInsights);
}

/** @param {number} offset */
async function fetchGames(offset) {
  /** @type {Api["LibraryPage"]} */
  const found = me.kind
    ? await get(withQuery("/library", { ...filter(), offset }))
    : { games: [], total: 0, events: [], waiting: 0 };
  const picked = event.value;
  const options = [
    ["*", "All games"],
    ...found.events.map((name) => [`=${name}`, name]),
    ["=", "No event"],
  ];
  if (
    fillIfChanged(event, options, () =>
      options.map(([value, text]) => h("option", { value }, text)),
    )
  ) {
    event.value = options.some(([value]) => value === picked) ? picked : "*";
  }
  fill(
    byId("events"),
    found.events.map((value) => h("option", { value })),
  );
  waiting = found.waiting;
  fill(
    byId("reviewing"),
    waiting > 0 &&
      `Reviewing, with ${pluralize(waiting, "game")} to go. It carries on if you leave this page.`,
  );
  fill(byId("games-title"), pluralize(found.total, "game"));
  button("review-all").disabled = !found.total;
  return found;
}

/** @returns {Promise<void>} */
async function showInsights() {
  /** @type {Api["LibraryInsights"]} */
  const found = await get(withQuery("/library/insights", { ...filter(), player: whose || null }));
  if (whose && !found.player) return ((whose = ""), showInsights());
  byId("insights-card").hidden = !found.player && !found.outdated;
  player.hidden = !found.player;
  fillIfChanged(player, found.players, () =>
    found.players.map((name) => h("option", { value: name }, name)),
  );
  player.value = found.player ?? "";
  fillIfChanged(byId("insights"), found, () => insightsView(found, refresh));
}

async function watchReviews() {
  for (;;) {
    await sleep(2000);
    if (!waiting || document.hidden) continue;
    const now = await get("/library?count=1").catch(() => null);
    if (now && now.waiting !== waiting) await refresh();
  }
}

/** @param {Api["GameSummary"]} game */
function tools(game) {
  const names = game.players.map(({ name }) => name).join(" v ");
  const remove = async () => {
    if (
      !(await confirmDialog(
        `Delete ${names}?`,
        "The game, its notes and its review go for good.",
        "Delete",
      ))
    )
      return;
    await send("DELETE", `/library/games/${game.id}`);
    await refresh();
  };
  return [
    downloadButton(game),
    !game.played_here &&
      h(
        "button",
        {
          class: "button quiet little square",
          "aria-label": `Delete ${names}`,
          title: "Delete",
          onclick: () => reportErrors(remove),
        },
        icon("cross"),
      ),
  ];
}

/** @param {File[]} files */
function choose(files) {
  chosen = files;
  fill(
    byId("chosen"),
    files.length > 0 &&
      `${files.length === 1 ? files[0].name : pluralize(files.length, "file")} to add.`,
  );
  if (!dialog.open) dialog.showModal();
}

/** @param {Record<string, string>} labels */
async function uploadAll(labels) {
  if (!chosen.length) throw new ApiError("choose some files first", 422);
  // Games of no event are listed newest first, so the last by name is added first.
  const files = chosen.toSorted((a, b) => b.name.localeCompare(a.name, "en", { numeric: true }));
  const [problems, notices] = /** @type {string[][]} */ ([[], []]);
  // These stay chosen, so that they can be sent again with an encoding.
  const doubtful = /** @type {File[]} */ ([]);
  let [added, known] = [0, 0];
  for (const [done, file] of files.entries()) {
    fill(byId("chosen"), `Adding ${done + 1} of ${files.length}…`);
    const round = file.name.match(/(?:^|[^a-z])(?:round|rd|r)[ _-]?0*(\d{1,2})(?!\d)/i)?.[1] ?? "";
    await uploadGameFile(file, { ...labels, round, single: "false" }).then(
      (kept) => {
        added += kept.added;
        known += kept.games - kept.added;
        if (kept.notices.some(isAboutEncoding)) doubtful.unshift(file);
        notices.unshift(...kept.notices.map((notice) => `${file.name}: ${notice}.`));
      },
      (error) => (doubtful.unshift(file), problems.unshift(error.message)),
    );
  }
  choose(doubtful);
  const news = `Added ${pluralize(added, "game")}.${known ? ` ${known} you had already.` : ""}`;
  fill(byId("decoded"), notices.length + problems.length > 0 && [news, ...notices].join(" "));
  byId("encoding").hidden = ![...notices, ...problems].some(isAboutEncoding);
  await refresh();
  if (problems.length) throw new ApiError(["Not added:", ...problems].join("\n"), 422);
  if (notices.length) return;
  dialog.close();
  toast(news);
}
