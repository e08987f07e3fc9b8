import { aboutTurn, aboutVariation } from "../commentary.js";
import { EnginePanel } from "../engine-panel.js";
import { MistakeRetry } from "../retry.js";
import { isMistake, QUICK, ReviewPanel } from "../review-panel.js";
import { offerSharing } from "../sharing.js";
import { AnalysisState } from "../state.js";
import { chooseExchange } from "/static/core/board/move-dialogs.js";
import { BoardInput } from "/static/core/board/board-input.js";
import { listenForKeys } from "/static/core/board/keyboard.js";
import { seatCard, showScoreSheet, showUnseen } from "/static/core/board/panels.js";
import { toPlacedTiles } from "/static/core/board/scoring.js";
import {
  normalizeTypedMove,
  joinTiles,
  subtractTiles,
  shuffled,
} from "/static/core/board/tiles.js";
import { call, get, withQuery } from "/static/core/api.js";
import { all, button, byId, fill, find, h, fillIfChanged } from "/static/core/dom.js";
import { onClick, onSubmit } from "/static/core/forms.js";
import { reportErrors, speak, toast } from "/static/core/notices.js";
import { pluralize, formatDate, sentence } from "/static/core/format.js";

const query = new URLSearchParams(location.search);

reportErrors(async () => {
  const { game } = byId("arena").dataset;
  if (game) {
    /** @type {Api["GameRecordView"]} */
    const record = await get(`/games/${game}/record`);
    describeGame(record);
    open(new AnalysisState(game, record.turns, record), new BoardInput(record.rules));
  } else {
    if (!query.has("cgp")) return location.replace("/analysis");
    const spot = { cgp: query.get("cgp"), game: query.get("game") };
    /** @type {Api["PositionDetails"]} */
    const described = await call("POST", "/analysis/position", spot);
    const { position, rules, word_list: list, stands_in_for: missing } = described;
    fill(byId("about"), `Word list: ${missing ? `${missing}, analysed with ` : ""}${list}`);
    if (missing) warnOfStandIn(list, missing);
    open(new AnalysisState(spot.game, [{ seat: 0, position }], null), new BoardInput(rules));
  }
}, byId("board"));

/**
 * The warning stands beside the engine's moves, since a phone has the heading far below them.
 * @param {string} list The list that the engine uses.
 * @param {string} named The list that the game or position names, if it names one.
 */
function warnOfStandIn(list, named) {
  const why = named ? `This site has no list called ${named}` : "The game names no word list";
  fill(byId("stand-in"), `${why}, so the engine uses ${list}, which may allow other words.`);
  byId("stand-in").hidden = false;
}

/** @param {Api["GameRecordView"]} record */
function describeGame({ about, title, word_list: list, warnings, editable }) {
  const lists =
    about.word_list === list
      ? `word list: ${list}`
      : `word list: ${about.word_list || "not known"}, analysed with ${list}`;
  fill(
    byId("about"),
    [
      about.event || title,
      about.round && `round ${about.round}`,
      about.date && formatDate(about.date),
      lists,
    ]
      .filter(Boolean)
      .join(" · "),
  );
  if (about.word_list !== list) warnOfStandIn(list, about.word_list);
  byId("correct").hidden = !editable;
  byId("warnings").hidden = !warnings.length;
  fill(
    find("#warnings summary", HTMLElement),
    `${pluralize(warnings.length, "thing")} amiss in the record`,
  );
  fill(
    find("#warnings ul", HTMLElement),
    warnings.map((text) => h("li", {}, sentence(text))),
  );
}

/**
 * @param {AnalysisState} study
 * @param {BoardInput} boardInput
 */
function open(study, boardInput) {
  const retry = new MistakeRetry(study);
  const review =
    study.record && new ReviewPanel(study, (seat) => retry.start(review?.errorsOf(seat) ?? []));
  const engine = new EnginePanel(study, boardInput, (move) => {
    boardInput.glimpsing = !!move;
    boardInput.ghosts = toPlacedTiles((move ?? ownGhost())?.placed ?? []);
    boardInput.draw();
  });
  const graded = () => (study.variation.length ? undefined : review?.turns[study.turn - 1]);
  /** The move that was played; or, once a mistake's answer has been shown, that. */
  const ownGhost = () => {
    if (retry.guessing) return null;
    return isMistake(graded()) && retry.answered.has(study.turn) ? graded()?.best : study.played;
  };
  /** @param {string} move */
  const make = (move) => reportErrors(() => (retry.guessing ? retry.judge(move) : study.try(move)));
  const submit = () =>
    boardInput.play.fault === undefined
      ? make(boardInput.play.move)
      : toast(sentence(boardInput.play.fault));
  const fillRack = () => reportErrors(() => study.useRack(drawnFull(study.here.position)));
  /** @type {unknown} */
  let shown;
  const you = study.record?.about.players.findIndex((side) => side.you) ?? -1;
  // The outcome of one's own game stands beside the board until one moves on.
  let outcomeAt = Number(query.get("turn")) <= 1 && you >= 0 ? study.turns[0] : null;
  retry.onTurn = () => boardInput.board.grid.scrollIntoView({ block: "nearest" });
  retry.onFinished = (seat) => (outcomeAt = seat === you ? study.here : null);

  study.onChange = () => {
    const { position } = study.here;
    const moved = shown !== study.here;
    const wasHidden = byId("engine").hidden;
    shown = study.here;
    byId("engine").hidden = retry.guessing;
    if (moved || wasHidden !== retry.guessing) {
      boardInput.glimpsing = false;
      boardInput.hand.pieces = [];
      boardInput.hand.board = position.board;
      boardInput.hand.redraw(position.racks[0]);
      boardInput.latest = position.latest.map(([row, column]) => ({ row, column }));
      engine.reset();
    }
    boardInput.ghosts = toPlacedTiles(ownGhost()?.placed ?? []);
    boardInput.draw();
    if (outcomeAt !== study.here || retry.current || review?.view?.problem || review?.doubt)
      outcomeAt = null;
    const status = retry.current
      ? retry.panel(retry.current)
      : review && outcomeAt && (review.view || query.has("review"))
        ? review.outcome(you, retry.tally)
        : study.variation.length
          ? aboutVariation(study, fillRack)
          : aboutTurn(study, graded(), retry, review?.earlierVerdict(study.turn));
    fillIfChanged(
      byId("status"),
      status.map((part) => part instanceof Element && part.outerHTML).concat(`${study.turn}`),
      () => status,
    );
    review?.draw();
    showPosition(
      study,
      boardInput,
      review?.turns.map(({ grade }) => grade),
    );
    if (moved)
      speak(
        `${byId("status").innerText}. Rack: ${position.racks[0].map(boardInput.tiles.spoken).join(", ") || "not known"}`,
      );
  };
  boardInput.onChange = () => {
    const { play, hand } = boardInput;
    button("play").disabled = !hand.placed.length;
    button("play").textContent = play.fault === undefined ? `Try for ${play.score}` : "Try it";
  };

  const steps = {
    first: () => study.goTo(1),
    back: () => study.back(),
    forward: () => study.forward(),
    last: () => study.goTo(study.turns.length),
  };
  for (const [id, work] of Object.entries({ ...steps, play: submit }))
    byId(id).addEventListener("click", work);
  listenForKeys(boardInput, submit, {
    ...Object.fromEntries([",", "PageUp", "ArrowLeft"].map((key) => [key, steps.back])),
    ...Object.fromEntries([".", "PageDown", "ArrowRight"].map((key) => [key, steps.forward])),
    ...{ "<": steps.first, Home: steps.first, ">": steps.last, End: steps.last },
    "/": () => engine.toggleList(),
    Escape: () => (engine.listing ? engine.toggleList() : retry.go([])),
  });
  document.getElementById("sheet")?.addEventListener("click", (event) => {
    const entry = event.target instanceof Element && event.target.closest("a");
    if (!entry || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    study.goTo(Number(entry.dataset.turn));
    boardInput.board.grid.scrollIntoView({ block: "nearest" });
  });
  offerOtherMoves(study, boardInput, make);
  offerSharing(study);
  byId("rack-row").hidden = byId("controls").hidden = false;
  study.goTo(Number(query.get("turn")));
  if (review) {
    review.onNews = study.onChange;
    review.start(query.has("review") ? QUICK : null);
  }
}

/**
 * @param {AnalysisState} study
 * @param {BoardInput} boardInput
 * @param {string[]} [grades]
 */
function showPosition(study, boardInput, grades) {
  const { names, turn, record, variation } = study;
  const { position, seat } = study.here;
  const scoreOf = (/** @type {number} */ n) =>
    position.scores[(n - seat + names.length) % names.length] ?? 0;
  const over = !variation.length && turn === study.turns.length && !!record?.about.how;
  fill(
    byId("seats"),
    names.map((name, n) => seatCard(name, [], scoreOf(n), n === seat && !over)),
  );
  byId("rack-letters").lang = boardInput.tiles.language;
  showUnseen(boardInput.tiles, position.unseen, position.bag);
  button("first").disabled = button("back").disabled = turn === 1 && !variation.length;
  button("last").disabled = turn === study.turns.length;
  button("forward").disabled = turn === study.turns.length && !study.undone.length;
  // A CGP only names a board or tiles that are not the usual ones, so the game must supply them.
  const game = /\b(bdn|ld) /.test(position.cgp) ? study.game : null;
  byId("set-up").setAttribute("href", withQuery("/analysis/set-up", { cgp: position.cgp, game }));
  if (!record) return;
  history.replaceState(null, "", `?turn=${turn}`);
  showScoreSheet(names, record.sheet, { link: (to) => `?turn=${to}`, grades });
  for (const entry of all("#sheet a")) {
    entry.ariaCurrent = entry.dataset.turn === `${turn}` ? "true" : null;
    if (entry.ariaCurrent)
      byId("sheet").scrollTop = entry.offsetTop - byId("sheet").clientHeight / 2 + 20;
  }
}

/**
 * @param {AnalysisState} study
 * @param {BoardInput} boardInput
 * @param {(move: string) => unknown} make
 */
function offerOtherMoves(study, boardInput, make) {
  const dialog = find("#other-dialog", HTMLDialogElement);
  const letters = find("#rack-letters", HTMLInputElement);
  onClick("other-move", () => {
    letters.value = joinTiles(study.here.position.racks[0]);
    dialog.showModal();
  });
  onClick("fill-rack", () => (letters.value = drawnFull(study.here.position)));
  onSubmit("new-rack", ({ rack }) => study.useRack(rack).then(() => dialog.close()));
  onSubmit("typed-move", async ({ move }, form) => {
    dialog.close();
    if (await make(normalizeTypedMove(move, boardInput.tiles))) form.reset();
  });
  onClick("pass", () => (dialog.close(), make("-")));
  onClick("exchange", async () => {
    dialog.close();
    const move = await chooseExchange(boardInput.tiles, study.here.position.racks[0], false);
    if (move) make(move);
  });
}

/** @param {Api["PositionView"]} position */
function drawnFull({ racks: [rack, ...others], unseen }) {
  const full = [...rack, ...shuffled(subtractTiles(unseen, others.flat()))].slice(0, 7);
  return full.map((tile) => joinTiles([tile])).join(" ");
}
