/** The Analyse page, which opens a game or a position from a file or from pasted text. */

import { api, ApiError, me, withQuery } from "/static/core/api.js";
import { byId, fill, h } from "/static/core/dom.js";
import { offerEncodings } from "/static/core/encodings.js";
import { field, form, onClick, onSubmit } from "/static/core/forms.js";
import { gameList } from "/static/play/game-list.js";
import { reportErrors, whileBusy } from "/static/core/notices.js";
import { onFiles, uploadGameFile } from "/static/core/game-uploads.js";
import { pluralize, sentence } from "/static/core/format.js";
import { offerWordLists } from "../word-list-question.js";

const openForm = form("open");
const looksLikeCgp = (/** @type {string} */ text) => /^(cgp )?[^\s#>{]*\/[^\n]*$/.test(text.trim());

const problem = openForm.querySelector(".problem");
/** @type {File | undefined} */
let latestFile;

onSubmit("open", ({ text }) => open(new File([text], ""), "utf-8"));
onFiles(([file]) => whileBusy(openForm, () => openFile(file, ""), problem));
const encodingMenu = field(openForm, "encoding");
onClick("again", () => latestFile && openFile(latestFile, encodingMenu.value), problem);
offerEncodings("open");

reportErrors(() => offerWordLists(openForm).then(showLatest), byId("latest"));

async function showLatest() {
  const games = me.kind ? (await api.get("/library", { count: 5 })).games : [];
  fill(byId("latest"), gameList(games, "None yet. Play one, or open a GCG file."));
}

/**
 * Opens a file. If the server suspects its encoding, the user can choose one and try again.
 * @param {File} file
 * @param {string} encoding
 */
async function openFile(file, encoding) {
  latestFile = file;
  try {
    await open(file, encoding);
  } catch (error) {
    byId("encoding").hidden = !(error instanceof ApiError && error.option === "encoding");
    throw error;
  }
}

/**
 * @param {File} file
 * @param {string} encoding
 */
async function open(file, encoding) {
  fill(byId("decoded"));
  fill(byId("several"));
  const word_list = field(openForm, "word_list").value;
  const text = await file.slice(0, 20_000).text();
  if (looksLikeCgp(text)) {
    const ref = { cgp: text, word_list: word_list || null };
    const { position } = await api.post("/analysis/position", {}, ref);
    return location.assign(withQuery("/analysis/position", { cgp: position.cgp }));
  }
  const saved = await uploadGameFile(file, { word_list, encoding, single: false });
  const { game, every, notices, encoding_in_doubt } = saved;
  const href = `/analysis/${game.id}`;
  if (!notices.length && every.length < 2) return location.assign(href);
  reportErrors(showLatest, byId("latest"));
  byId("encoding").hidden = !encoding_in_doubt;
  const messages = notices.map((notice) => `${sentence(notice)} `);
  if (every.length < 2) return fill(byId("decoded"), messages, h("a", { href }, "Open the game"));
  const news = `It holds ${pluralize(every.length, "game")}, which are now in your library.`;
  fill(byId("decoded"), messages, news, " Choose one.");
  fill(byId("several"), gameList(every, ""));
}
