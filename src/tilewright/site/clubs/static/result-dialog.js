/** The dialog for entering or correcting one game's result. */

import { api, requestId } from "/static/core/api.js";
import { byId, find, h } from "/static/core/dom.js";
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
import { BINGO_BOX, parseScore } from "./club.js";

const SEATS = [0, 1];
const SIDES = ["Player", "Opponent"];

/**
 * @param {import("./night.js").Night} night
 * @param {Api["ClubResultView"]} [game] Left out for a game that was not paired here.
 */
export function askResult(night, game) {
  const [request, isPaired] = [requestId(), game && !game.scores];
  const title = !game ? "Add a result" : isPaired ? "Result" : "Correct this result";

  /** @param {() => void} close */
  function content(close) {
    const more = h("div", { class: "stack tight" }, moreFields(game));
    const verb = isPaired ? "Unpair these two" : "Delete this result";
    const remove = () => game && changeOrKeep(night, game, { deleted: true }).then(close);
    return [
      SEATS.map((seat) => side(night, seat, game)),
      SEATS.map((seat) => bingosField(seat, game)),
      h("details", {}, h("summary", {}, "More"), more),
      game && h("div", {}, actionButton(verb, remove, "little danger")),
    ];
  }

  return formDialog(title, content, "Save", async (values, form) => {
    const card = readResult(values, game);
    if (!(await night.roster.confirmUnusual([card]))) return false;
    const [file] = filesOf(form);
    const upload = file && (await uploadGameFile(file, { encoding: values.encoding }));
    const record = upload?.game.id;
    if (upload && !upload.game.word_list) await nameWordList(upload.game.id, values.word_list);
    if (upload?.notices.length) toast(`${file.name}: ${upload.notices.join(" ")}.`);
    let before = night.view.games;
    if (game) {
      if (!(await changeOrKeep(night, game, { card, date: values.date || null, record }))) return;
    } else {
      await night.refresh();
      before = night.view.games;
      if (!(await confirmDuplicates(before, [card]))) return false;
      const batch = { games: [card], request_id: request };
      await night.change((at) => api.post("/clubs/{club}/nights/{date}/results", at, batch));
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
 * Sets an uploaded game's word list from its result, since a review needs it to count mistakes.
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
function bingosField(seat, game) {
  const label = game ? `Bingos of ${game.names[seat]}` : `${SIDES[seat]}’s bingos`;
  const placeholder = seat ? "" : "(C)ANISTER 74, QUiXOTE 101";
  return textField(`bingos${seat}`, label, game?.bingos[seat], { ...BINGO_BOX, placeholder });
}

/**
 * @param {import("./night.js").Night} night
 * @param {number} seat
 * @param {Api["ClubResultView"]} [game]
 */
function side(night, seat, game) {
  const who = textField(`name${seat}`, SIDES[seat], game?.names[seat], {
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
    "aria-label": `${SIDES[seat]}’s score`,
  });
  return h("div", { class: "card-side" }, who, score);
}

/** @param {Api["ClubResultView"]} [game] */
function moreFields(game) {
  const [one, other] = game?.names ?? ["The player", "The opponent"];
  const starters = Object.entries({ 0: one, 1: other });
  starters.unshift(["", game ? "Not known" : "As paired, or not known"]);
  const usual = byId("page").dataset.wordList;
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
    ...(game ? dateAndRecordFields(game) : []),
  ];
}

/** @param {Api["ClubResultView"]} game */
function dateAndRecordFields({ record }) {
  const date = find("#date", HTMLInputElement).value;
  const label = record ? "Another record of the game" : "The game’s record";
  const about = "A GCG or Woogles file. It gives the bingos, and the figures that need every move.";
  const hint = "Only if its names come out wrong.";
  return [
    textField("date", "The night", date, { type: "date", required: true }),
    labelled(label, h("input", { type: "file", name: "record" }), about),
    selectField("encoding", "The file’s encoding", ENCODINGS, "", { hint }),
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
