/** The dialog for entering or correcting one game's result. */

import { api, requestId } from "/static/core/api.js";
import { byId, h } from "/static/core/dom.js";
import { ENCODINGS } from "/static/core/encodings.js";
import {
  actionButton,
  formDialog,
  selectField,
  fields,
  filesOf,
  labelled,
  textField,
  checkboxField,
} from "/static/core/fields.js";
import { field } from "/static/core/forms.js";
import { toast } from "/static/core/notices.js";
import { uploadGameFile } from "/static/core/game-uploads.js";
import { confirmDuplicates, changeOrKeep } from "./conflicts.js";
import { parseScore } from "./club.js";

const SEATS = [0, 1];

/**
 * @param {import("./night.js").Night} night
 * @param {Api["ClubResultView"]} [game] Left out for a game that was not paired here.
 */
export function askResult(night, game) {
  const [request, isPaired] = [requestId(), game && !game.scores];
  const title = !game ? "Add a result" : isPaired ? "Result" : "Correct this result";

  /** @param {() => void} close */
  const content = (close) => [
    ...SEATS.map((seat) => side(night, seat, game)),
    ...SEATS.map((seat) =>
      textField(`bingos${seat}`, bingosOf(seat, game), game?.bingos[seat], {
        placeholder: seat ? "" : "(C)ANISTER 74, QUiXOTE 101",
        maxlength: 600,
        spellcheck: "false",
        autocapitalize: "characters",
        autocorrect: "off",
      }),
    ),
    h(
      "details",
      {},
      h("summary", {}, "More"),
      h("div", { class: "stack tight" }, moreFields(game)),
    ),
    game &&
      h(
        "div",
        {},
        actionButton(
          isPaired ? "Unpair these two" : "Delete this result",
          () => changeOrKeep(night, game, { deleted: true }).then(close),
          "little danger",
        ),
      ),
  ];

  return formDialog(title, content, "Save", async (values, form) => {
    const card = readResult(values, game);
    if (!(await night.roster.confirmUnusual([card]))) return false;
    const [file] = filesOf(form);
    const kept = file && (await uploadGameFile(file, { encoding: values.encoding }));
    const record = kept?.game.id;
    if (kept && !kept.game.word_list) await nameWordList(kept.game.id, values.word_list);
    if (kept?.notices.length) toast(`${file.name}: ${kept.notices.join(" ")}.`);
    let before = night.view.games;
    if (game) {
      if (!(await changeOrKeep(night, game, { card, date: values.date || null, record }))) return;
    } else {
      await night.refresh();
      before = night.view.games;
      if (!(await confirmDuplicates(before, [card]))) return false;
      await night.change((params) =>
        api.post("/clubs/{club}/nights/{date}/results", params, {
          games: [card],
          request_id: request,
        }),
      );
    }
    const ended = new Set(before.filter(({ scores }) => scores).map(({ id }) => id));
    const saved = night.view.games.find(({ id, scores }) =>
      game ? id === game.id : scores && !ended.has(id),
    );
    const phonies = saved?.bingos.join(" ").match(/\S+\*/g);
    if (game && values.date !== night.view.date) toast(`Moved to ${values.date}.`);
    else if (phonies) toast(`Saved. Not in the word list: ${phonies.join(", ")}`);
  });
}

/**
 * Gives an uploaded record its result's word list, without which its review counts no mistakes.
 * The bundled list is not assumed, since a club has it only until it names its own.
 * @param {string} record
 * @param {string} typed
 */
async function nameWordList(record, typed) {
  const name = typed || byId("page").dataset.wordList;
  const installed = [...byId("word-lists").querySelectorAll("option")].map(({ value }) => value);
  if (name && name !== "open" && installed.includes(name))
    await api.post("/library/word-list", {}, { games: [record], word_list: name });
}

/**
 * @param {number} seat
 * @param {Api["ClubResultView"]} [game]
 */
const bingosOf = (seat, game) =>
  game ? `Bingos of ${game.names[seat]}` : seat ? "Opponent’s bingos" : "Player’s bingos";

/**
 * @param {import("./night.js").Night} night
 * @param {number} seat
 * @param {Api["ClubResultView"]} [game]
 */
function side(night, seat, game) {
  const who = textField(`name${seat}`, seat ? "Opponent" : "Player", game?.names[seat], {
    list: "names",
    required: true,
    tabindex: game && !game.scores && -1,
  });
  const name = field(who, `name${seat}`);
  name.addEventListener("change", () => (name.value = night.roster.complete(name.value)));
  const score = textField(`score${seat}`, "Score", game?.scores?.[seat], {
    inputmode: "numeric",
    maxlength: 5,
    autofocus: Boolean(game) && !seat,
    "aria-label": seat ? "Opponent’s score" : "Player’s score",
  });
  return h("div", { class: "card-side" }, who, score);
}

/** @param {Api["ClubResultView"]} [game] */
function moreFields(game) {
  const [one, other] = game?.names ?? ["The player", "The opponent"];
  /** @type {[string, string][]} */
  const starters = [
    ["", game ? "Not known" : "As paired, or not known"],
    ["0", one],
    ["1", other],
  ];
  const usual = byId("page").dataset.wordList;
  const date = game && /** @type {HTMLInputElement} */ (byId("date")).value;
  return [
    fields(
      selectField("starter", "Who started", starters, game?.starter),
      textField("word_list", "Word list", game?.word_list ?? usual, { list: "word-lists" }),
    ),
    checkboxField("uncounted", "This game does not count", game?.counts === false),
    ...[one, other].map((name, seat) =>
      checkboxField(`sheet${seat}`, `${name} had a word sheet`, Boolean(game?.sheets[seat])),
    ),
    textField("note", "Note", game?.note),
    game && textField("date", "The night", date, { type: "date", required: true }),
    game &&
      labelled(
        game.record ? "Another record of the game" : "The game’s record",
        h("input", { type: "file", name: "record" }),
        "A GCG or Woogles file. It gives the bingos, and the figures that need every move.",
      ),
    game &&
      selectField("encoding", "The file’s encoding", ENCODINGS, "", {
        hint: "Only if its names come out wrong.",
      }),
  ];
}

/**
 * @param {Record<string, string>} values
 * @param {Api["ClubResultView"]} [game]
 * @returns {Api["ClubResultCreate"]}
 */
function readResult(values, game) {
  const hasSheets = game || values.sheet0 || values.sheet1;
  return {
    names: [values.name0, values.name1],
    scores: [parseScore(values.score0, values.name0), parseScore(values.score1, values.name1)],
    bingos: [values.bingos0, values.bingos1],
    starter: values.starter === "0" ? 0 : values.starter ? 1 : null,
    word_list: values.word_list,
    counts: !values.uncounted,
    sheets: hasSheets ? [Boolean(values.sheet0), Boolean(values.sheet1)] : null,
    note: values.note,
  };
}
