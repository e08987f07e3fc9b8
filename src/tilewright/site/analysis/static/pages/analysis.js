/** The analysis board, for a finished game or a lone position. */

import { BoardPreview, moveKey } from "../board-preview.js";
import { describeTurn, describeVariation } from "../commentary.js";
import { Notebook } from "../notebook.js";
import { MistakeRetry } from "../retry.js";
import { isMistake, QUICK_SECONDS, ReviewPanel } from "../review-panel.js";
import { setUpSharing } from "../sharing.js";
import { AnalysisState } from "../state.js";
import { Tools } from "../tools.js";
import { chooseExchange } from "/static/core/board/move-dialogs.js";
import { BoardInput } from "/static/core/board/board-input.js";
import { listenForKeys } from "/static/core/board/keyboard.js";
import { seatCard, showScoreSheet, showUnseen } from "/static/core/board/panels.js";
import {
  normalizeTypedMove,
  joinTiles,
  subtractTiles,
  shuffled,
} from "/static/core/board/tiles.js";
import { api, withQuery } from "/static/core/api.js";
import { all, button, byId, fill, find, h, fillIfChanged } from "/static/core/dom.js";
import { onClick, onSubmit } from "/static/core/forms.js";
import { reportErrors, speak, toast } from "/static/core/notices.js";
import { pluralize, formatDate, sentence } from "/static/core/format.js";

const query = new URLSearchParams(location.search);

reportErrors(async () => {
  const { game } = byId("arena").dataset;
  if (game) {
    const [record, annotations] = await Promise.all([
      api.get("/games/{game}/record", { game }),
      api.get("/games/{game}/annotations", { game }),
    ]);
    const state = new AnalysisState(game, record.turns, record);
    describeGame(record);
    showAnalysis(state, new BoardInput(record.rules), new Notebook(state, annotations));
    if (record.about.word_list !== record.word_list)
      warnOfLanguage(await api.post("/analysis/position", {}, { game }));
  } else {
    if (!query.has("cgp")) return location.replace("/analysis");
    const ref = { cgp: query.get("cgp"), game: query.get("game") };
    const details = await api.post("/analysis/position", {}, ref);
    const { position, rules, word_list: list, stands_in_for: missing } = details;
    fill(byId("about"), `Word list: ${missing ? `${missing}, analysed with ` : ""}${list}`);
    if (missing) warnOfStandIn(list, missing);
    warnOfLanguage(details);
    const state = new AnalysisState(ref.game, [{ seat: 0, position }], null);
    showAnalysis(state, new BoardInput(rules), null);
  }
}, byId("board"));

/**
 * Warns that the engine's word list is not the game's. The page's heading says so too, but on a
 * phone it is far from the engine's moves.
 * @param {string} list The list that the engine uses.
 * @param {string} named The list that the game or position names, if it names one.
 */
function warnOfStandIn(list, named) {
  const why = named ? `This site has no list called ${named}` : "The game names no word list";
  fill(byId("stand-in"), `${why}, so the engine uses ${list}, which may allow other words.`);
  byId("stand-in").hidden = false;
}

/**
 * Replaces that warning with a stronger one, if the engine's list is not even in the right language.
 * @param {Api["PositionDetails"]} details
 */
function warnOfLanguage({ missing_language: language, word_list: list }) {
  if (!language) return;
  const why = `The tiles are ${language}, but this site has no ${language} word list`;
  const advice = "The site’s owner can add one in Settings.";
  fill(byId("stand-in"), `${why}, so the engine’s moves are from ${list}. ${advice}`);
  byId("stand-in").hidden = false;
}

/** @param {Api["GameRecordView"]} record */
function describeGame({ about, title, word_list: list, warnings, editable }) {
  const named = about.word_list;
  const standsIn = named === list ? "" : `${named || "not known"}, analysed with `;
  const lists = `word list: ${standsIn}${list}`;
  const round = about.round && `round ${about.round}`;
  const date = about.date && formatDate(about.date);
  fill(byId("about"), [about.event || title, round, date, lists].filter(Boolean).join(" · "));
  if (named !== list) warnOfStandIn(list, named);
  byId("correct").hidden = !editable;
  byId("warnings").hidden = !warnings.length;
  const summary = `${pluralize(warnings.length, "thing")} amiss in the record`;
  const items = warnings.map((text) => h("li", {}, sentence(text)));
  fill(byId("warnings"), h("summary", {}, summary), h("ul", {}, items));
}

/**
 * Connects the board, the engine, the review and the keys, and shows the first position.
 * @param {AnalysisState} state
 * @param {BoardInput} boardInput
 * @param {Notebook | null} notebook A lone position has none.
 */
function showAnalysis(state, boardInput, notebook) {
  const retry = new MistakeRetry(state);
  const review =
    state.record && new ReviewPanel(state, (seat) => retry.start(review?.mistakesOf(seat) ?? []));
  const graded = () => (state.step ? undefined : review?.turns[state.turn - 1]);
  // The board shows the game's move faintly, or a mistake's answer once that is revealed.
  const preview = new BoardPreview(boardInput, () => {
    if (retry.isGuessing || state.step) return null;
    const showsAnswer = isMistake(graded()) && retry.revealed.has(state.turn);
    return showsAnswer ? graded()?.best : state.moveAt(state.turn);
  });
  const tools = new Tools(state, preview, notebook, graded);
  const { engine } = tools;
  /** @param {string} move */
  const make = (move) =>
    reportErrors(() => (retry.isGuessing ? retry.judge(move) : state.tryMove(move)));
  const submit = () => {
    const { play } = boardInput;
    if (play.fault !== undefined) return toast(sentence(play.fault));
    // The game's own move needs no variation.
    const { played } = state;
    const isPlayed = played && !played.withdrawn && moveKey(played) === moveKey(preview.laid);
    return isPlayed && !retry.isGuessing ? state.goTo(state.turn + 1) : make(play.move);
  };
  const fillRack = () => reportErrors(() => state.useRack(filledRack(state.current.position)));
  /** @type {unknown} */
  let shown;
  const you = state.record?.about.players.findIndex((side) => side.you) ?? -1;
  // The summary of the user's own game stays beside the board until they leave this position.
  let summaryAt = Number(query.get("turn")) <= 1 && you >= 0 ? state.turns[0] : null;
  retry.onNextMistake = () => boardInput.board.grid.scrollIntoView({ block: "nearest" });
  retry.onFinished = (seat) => (summaryAt = seat === you ? state.current : null);

  function describeStatus() {
    if (retry.current) return retry.panel(retry.current);
    if (review && summaryAt && (review.view || query.has("review")))
      return review.playerSummary(you, retry.summary);
    const { current } = tools.tabs;
    const note = (current !== "notes" && notebook?.text) || "";
    if (state.step) return describeVariation(state, note, fillRack);
    // The Compare tab gives the reason at more length, and needs the room.
    const compare = current === "compare" ? null : () => tools.tabs.open("compare");
    const outdatedVerdict = review?.outdatedVerdict;
    return describeTurn(state, graded(), retry, { note, compare, outdatedVerdict });
  }

  state.onChange = () => {
    const { position } = state.current;
    const moved = shown !== state.current;
    const wasHidden = byId("engine").hidden;
    shown = state.current;
    byId("engine").hidden = retry.isGuessing;
    if (moved || wasHidden !== retry.isGuessing) {
      preview.clear();
      boardInput.hand.reset(position.board, position.racks[0]);
      boardInput.latest = position.latest.map(([row, column]) => ({ row, column }));
      engine.moveOn();
    }
    preview.draw();
    if (summaryAt !== state.current || retry.current || review?.view?.problem || review?.doubt)
      summaryAt = null;
    const status = describeStatus();
    const markup = status.map((part) => part instanceof Element && part.outerHTML);
    fillIfChanged(byId("status"), [markup, state.turn, state.step?.id], () => status);
    review?.draw();
    const grades = review?.turns.map(({ grade }) => grade);
    showPosition(state, boardInput, retry.isGuessing, grades);
    markAnnotated();
    const rack = position.racks[0].map(boardInput.tiles.spoken).join(", ") || "not known";
    if (moved) speak(`${byId("status").innerText}. Rack: ${rack}`);
  };
  boardInput.onChange = () => {
    const { play, hand } = boardInput;
    button("play").disabled = !hand.placed.length;
    button("play").textContent = play.fault === undefined ? `Try for ${play.score}` : "Try it";
    preview.followBoard();
    tools.draw();
  };
  if (notebook) notebook.onChange = () => (tools.notes?.draw(), markAnnotated());

  function markAnnotated() {
    for (const entry of all("#sheet a"))
      entry.classList.toggle("annotated", !!notebook?.isAnnotated(Number(entry.dataset.turn)));
  }

  const steps = {
    first: () => state.goTo(1),
    back: () => state.back(),
    forward: () => state.forward(),
    last: () => state.goTo(state.turns.length),
  };
  for (const [id, work] of Object.entries({ ...steps, play: submit }))
    byId(id).addEventListener("click", work);
  listenForKeys(boardInput, submit, {
    ...Object.fromEntries([",", "PageUp", "ArrowLeft"].map((key) => [key, steps.back])),
    ...Object.fromEntries([".", "PageDown", "ArrowRight"].map((key) => [key, steps.forward])),
    ...{ "<": steps.first, Home: steps.first, ">": steps.last, End: steps.last },
    ...tools.keys,
    Escape: () => (engine.isListing ? engine.toggleList() : retry.continueWith([])),
  });
  document.getElementById("sheet")?.addEventListener("click", (event) => {
    const entry = event.target instanceof Element && event.target.closest("a");
    if (!entry || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    state.goTo(Number(entry.dataset.turn));
    boardInput.board.grid.scrollIntoView({ block: "nearest" });
  });
  setUpOtherMoves(state, boardInput, make);
  setUpSharing(state, notebook);
  byId("rack-row").hidden = byId("controls").hidden = false;
  state.goTo(Number(query.get("turn")), query.get("variation"));
  if (!review) return;
  const linked = state.current;
  review.onChange = state.onChange;
  review.start(query.has("review") ? QUICK_SECONDS : null).then(() => {
    const mistake = query.has("retry") && state.current === linked && graded();
    if (mistake && mistake.best) retry.start([mistake]);
  });
}

/**
 * @param {AnalysisState} state
 * @param {BoardInput} boardInput
 * @param {boolean} isRetrying
 * @param {string[]} [grades]
 */
function showPosition(state, boardInput, isRetrying, grades) {
  const { names, turn, record, variation } = state;
  const { position, seat } = state.current;
  const scoreOf = (/** @type {number} */ n) =>
    position.scores[(n - seat + names.length) % names.length] ?? 0;
  const over = !variation.length && turn === state.turns.length && !!record?.about.how;
  const cards = names.map((name, n) => seatCard(name, [], scoreOf(n), n === seat && !over));
  fill(byId("seats"), cards);
  byId("rack-letters").lang = boardInput.tiles.language;
  showUnseen(boardInput.tiles, position.unseen, position.bag);
  button("first").disabled = button("back").disabled = turn === 1 && !variation.length;
  button("last").disabled = turn === state.turns.length;
  button("forward").disabled = turn === state.turns.length && !state.nextStep;
  // A CGP holds only the name of a custom board or tile set, so the game must supply them.
  const game = /\b(bdn|ld) /.test(position.cgp) ? state.game : null;
  byId("set-up").setAttribute("href", withQuery("/analysis/set-up", { cgp: position.cgp, game }));
  if (!record) return;
  const place = { turn, variation: state.step?.id, retry: isRetrying ? "" : null };
  history.replaceState(history.state, "", withQuery("", place));
  showScoreSheet(names, record.sheet, { link: (to) => `?turn=${to}`, grades });
  for (const entry of all("#sheet a")) {
    entry.ariaCurrent = entry.dataset.turn === `${turn}` ? "true" : null;
    if (entry.ariaCurrent)
      byId("sheet").scrollTop = entry.offsetTop - byId("sheet").clientHeight / 2 + 20;
  }
}

/**
 * @param {AnalysisState} state
 * @param {BoardInput} boardInput
 * @param {(move: string) => unknown} make
 */
function setUpOtherMoves(state, boardInput, make) {
  const dialog = find("#other-dialog", HTMLDialogElement);
  const letters = find("#rack-letters", HTMLInputElement);
  onClick("other-move", () => {
    letters.value = joinTiles(state.current.position.racks[0]);
    dialog.showModal();
  });
  onClick("fill-rack", () => (letters.value = filledRack(state.current.position)));
  onSubmit("new-rack", ({ rack }) => state.useRack(rack).then(() => dialog.close()));
  onSubmit("typed-move", async ({ move }, form) => {
    dialog.close();
    if (await make(normalizeTypedMove(move, boardInput.tiles))) form.reset();
  });
  onClick("pass", () => (dialog.close(), make("-")));
  onClick("exchange", async () => {
    dialog.close();
    const move = await chooseExchange(boardInput.tiles, state.current.position.racks[0], false);
    if (move) make(move);
  });
}

/**
 * Returns the rack, filled up with random unseen tiles.
 * @param {Api["PositionView"]} position
 */
function filledRack({ racks: [rack, ...others], unseen }) {
  const full = [...rack, ...shuffled(subtractTiles(unseen, others.flat()))].slice(0, 7);
  return full.map((tile) => joinTiles([tile])).join(" ");
}
