/** The page on which an annotator enters a game's moves as they are played. */

import { Tiles } from "/static/core/board/tiles.js";
import { api } from "/static/core/api.js";
import { subscribe } from "/static/core/connection.js";
import { confirmDialog, openDialog } from "/static/core/dialogs.js";
import { byId, fill, fillIfChanged, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { pluralize, sentence } from "/static/core/format.js";
import { onClick } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { SheetEditor } from "/static/library/sheet-editor.js";
import { livePage, pictures, place } from "../address.js";
import { describePlace, playerCard, rackOfTiles } from "../parts.js";
import { isSameSheet, sheetParams, SheetSync } from "../sheet-sync.js";

byId("other-boards").setAttribute("href", livePage());
reportErrors(async () => {
  edit(new SheetSync(await api.get("/live/{event}/sheets/{game}", sheetParams)));
}, byId("refusal"));

/** @param {SheetSync} sync */
function edit(sync) {
  let { first } = sync.stored;
  let connection = "";
  const names = () => {
    const { names, players } = sync.stored.game;
    return players[0] === first ? names : names.toReversed();
  };
  /** @returns {import("../sheet-sync.js").Sheet} */
  const typed = () => ({ first, rows: editor.entries });
  /** Empty rows at the end are not stored, so that emptying a sheet takes its game off the lists. */
  const toStore = () => {
    const count = editor.rows.rows.findLastIndex((row) => !row.isEmpty) + 1;
    return { first, rows: editor.entries.slice(0, count) };
  };
  const preview = () =>
    api.post("/live/{event}/sheets/{game}/preview", sheetParams, { ...typed(), version: 0 });
  const editor = new SheetEditor(preview, names, byId("problem"));
  const commit = () => (sync.save(toStore()), editor.readNow());
  editor.rows.asksForRacks = true;
  editor.rows.onCommit = commit;

  sync.keepsOwn = askWhichToKeep;
  sync.onStored = editor.readNow;
  sync.onReplace = (sheet) => {
    editor.rows.onCommit = () => {};
    first = sheet.first;
    editor.load(sheet.rows);
    editor.rows.onCommit = commit;
    editor.rows.goToNextTurn();
  };
  sync.onChange = () => {
    const { division, round_name: round, board, state, result, entered } = sync.stored.game;
    const isOver = state === "over";
    fill(byId("game-title"), names().join(" v "));
    fill(byId("about"), describePlace(division, round, board));
    fill(byId("swap"), `Change so that ${names()[1]} goes first`);
    const trouble = sync.unsaved ? sync.problem || connection : connection;
    const kept = sync.unsaved ? " Your latest moves are kept on this device." : "";
    fill(byId("connection"), trouble && sentence(trouble) + kept);
    fill(byId("saved"), sync.unsaved ? "Sending…" : sync.version ? "Saved" : "");
    const offered = result && !entered.length ? " The desk has been offered its result." : "";
    fill(byId("finished"), isOver && `This game is finished, and its racks are public.${offered}`);
    byId("finish").hidden = isOver;
    byId("reopen").hidden = byId("next-game").hidden = !isOver;
  };

  /** @param {boolean} isOver */
  async function setOver(isOver) {
    // The rows are sent even if they are stored, in case the director has changed the rules.
    sync.setUnsaved(toStore());
    await sync.flush();
    const ending = { version: sync.version, is_over: isOver };
    if (sync.unsaved) return;
    sync.stored = await api.post("/live/{event}/sheets/{game}/ending", sheetParams, ending);
    sync.onChange();
  }

  onClick("swap", () => {
    first = sync.stored.game.players.find((id) => id !== first) ?? first;
    editor.rows.changed();
    commit();
  });
  const finish = async () => {
    editor.rows.changed();
    await editor.readNow();
    const text = editor.preview?.over
      ? `${byId("ending").textContent} Everyone will see the racks, and the desk gets the result.`
      : "Its moves do not reach the end, so the desk gets no result. Everyone will see the racks.";
    if (await confirmDialog("Is the game over?", text, "It is over")) await setOver(true);
  };
  onClick("finish", finish, byId("problem"));
  onClick("reopen", () => setOver(false), byId("problem"));
  byId("next-game").setAttribute("href", livePage());
  addEventListener("beforeunload", (event) => sync.unsaved && event.preventDefault());

  byId("editor").hidden = false;
  sync.onReplace(sync.unsaved ?? sync.stored);
  sync.onChange();
  sync.flush();

  /** @param {Api["LiveBoardView"]} view */
  function follow(view) {
    showSeats(view);
    const isBehind = (view.version ?? 0) > sync.version || view.state !== sync.stored.game.state;
    if (isBehind) reportErrors(() => sync.catchUp(() => isSameSheet(toStore(), sync.stored)));
  }
  subscribe("/live/{event}/boards/{board}", place, follow, (problem) => {
    if (problem === connection) return;
    connection = problem;
    sync.onChange();
    if (!problem) (sync.flush(), editor.readNow());
  });
}

/** @param {Api["LiveBoardView"]} view */
function showSeats({ players, on_turn: onTurn, rules }) {
  fillIfChanged(byId("seats"), [players, onTurn], () =>
    players.map((player, seat) =>
      h(
        "div",
        { class: "stack tight" },
        playerCard(player, player.score, seat === onTurn, pictures),
        rackOfTiles(new Tiles(rules), player.rack ?? []),
      ),
    ),
  );
}

/**
 * Asks until it is answered, since either choice replaces someone's typing.
 * @param {import("../sheet-sync.js").Sheet} own
 * @param {import("../sheet-sync.js").Sheet} theirs
 */
async function askWhichToKeep(own, theirs) {
  const texts = [own, theirs].map(({ rows }) =>
    rows.map(({ rack, move, score }) => [rack, move, score].filter(Boolean).join(" ")),
  );
  const longer = texts[Number(texts[1].length > texts[0].length)];
  const at = longer.findIndex((_, n) => texts[0][n] !== texts[1][n]);
  const sides = ["Yours", "Theirs"].map((whose, n) => {
    const row = at < 0 ? "" : `, and row ${at + 1} is ${texts[n][at] || "empty"}`;
    return h("p", {}, `${whose} has ${pluralize(texts[n].length, "row")}${row}.`);
  });
  let answer = "";
  while (!answer)
    answer = await openDialog("This game was changed on another device", (close) => [
      // The focus starts on the text, so that a fast typist's Enter chooses nothing.
      h("p", { tabindex: -1, autofocus: true }, "Only one score sheet can be kept."),
      sides,
      h(
        "div",
        { class: "buttons" },
        actionButton("Keep mine", () => close("mine")),
        actionButton("Take theirs", () => close("theirs"), "primary"),
      ),
    ]);
  return answer === "mine";
}
