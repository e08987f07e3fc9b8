import { call, get, me, withQuery } from "/static/core/api.js";
import { byId, fill, h } from "/static/core/dom.js";
import { isAboutEncoding, offerEncodings } from "/static/core/encodings.js";
import { addOptions, field, form, onClick, onSubmit } from "/static/core/forms.js";
import { gameList } from "/static/play/game-list.js";
import { reportErrors, whileBusy } from "/static/core/notices.js";
import { onFiles, uploadGameFile } from "/static/core/game-uploads.js";
import { pluralize, sentence } from "/static/core/format.js";

const opening = form("open");
const looksLikeCgp = (/** @type {string} */ text) => /^(cgp )?[^\s#>{]*\/[^\n]*$/.test(text.trim());

const problem = opening.querySelector(".problem");
/** @type {File | undefined} */
let latestFile;

onSubmit("open", ({ text }) => open(new File([text], ""), "utf-8"));
onFiles(([file]) => whileBusy(opening, () => openFile(file, ""), problem));
onClick(
  "again",
  () => latestFile && openFile(latestFile, field(opening, "encoding").value),
  problem,
);
offerEncodings("open");

reportErrors(async () => {
  /** @type {Api["GameOptions"]} */
  const { word_lists: lists } = await get("/choices");
  addOptions(
    field(opening, "word_list"),
    lists.map(({ name }) => name),
  );
  await showLatest();
}, byId("latest"));

async function showLatest() {
  const games = me.kind ? (await get("/library?count=5")).games : [];
  fill(byId("latest"), gameList(games, "None yet. Play one, or open a GCG file."));
}

/**
 * A file that is refused, or is not Unicode, can be read again in an encoding that the user gives.
 * @param {File} file
 * @param {string} encoding
 */
async function openFile(file, encoding) {
  latestFile = file;
  try {
    await open(file, encoding);
  } catch (error) {
    byId("encoding").hidden = !isAboutEncoding(`${error}`);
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
  const word_list = field(opening, "word_list").value;
  const text = await file.slice(0, 20_000).text();
  if (looksLikeCgp(text)) {
    /** @type {Api["PositionDetails"]} */
    const { position } = await call("POST", "/analysis/position", {
      cgp: text,
      word_list: word_list || null,
    });
    location.assign(withQuery("/analysis/position", { cgp: position.cgp }));
    return;
  }
  const labels = { word_list, encoding, single: "false" };
  const { game, every = [], notices } = await uploadGameFile(file, labels);
  const href = `/analysis/${game.id}`;
  if (!notices.length && every.length < 2) return location.assign(href);
  reportErrors(showLatest, byId("latest"));
  byId("encoding").hidden = !notices.some(isAboutEncoding);
  const said = notices.map((notice) => `${sentence(notice)} `);
  if (every.length < 2) return fill(byId("decoded"), ...said, h("a", { href }, "Open the game"));
  const games = pluralize(every.length, "game");
  fill(byId("decoded"), ...said, `It holds ${games}, which are now in your library. Choose one.`);
  fill(byId("several"), gameList(every, ""));
}
