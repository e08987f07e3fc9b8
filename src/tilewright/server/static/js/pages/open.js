import { call, get, me, withQuery } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { addOptions, field, form, onClick, onSubmit } from "../lib/forms.js";
import { gameList } from "../lib/game-list.js";
import { attempt, whileBusy } from "../lib/notices.js";
import { onFiles, upload } from "../lib/uploads.js";
import { sentence } from "../lib/words.js";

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
field(opening, "encoding").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("again").click();
});

attempt(async () => {
  /** @type {Api["Choices"]} */
  const { word_lists: lists } = await get("/choices");
  addOptions(
    field(opening, "word_list"),
    lists.map(({ name }) => name),
  );
  const games = me.kind ? (await get("/library?count=5")).games : [];
  fill(byId("latest"), gameList(games, "None yet. Play one, or open a GCG file."));
}, byId("latest"));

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
    byId("encoding").hidden = false;
    throw error;
  }
}

/**
 * @param {File} file
 * @param {string} encoding
 */
async function open(file, encoding) {
  fill(byId("decoded"));
  const word_list = field(opening, "word_list").value;
  const text = await file.slice(0, 20_000).text();
  if (looksLikeCgp(text)) {
    /** @type {Api["Described"]} */
    const { position } = await call("POST", "/analysis/position", {
      cgp: text,
      word_list: word_list || null,
    });
    location.assign(withQuery("/analysis/position", { cgp: position.cgp }));
    return;
  }
  const { game, notices } = await upload(file, { word_list, encoding });
  const href = `/analysis/${game.id}`;
  if (!notices.length) return location.assign(href);
  byId("encoding").hidden = false;
  fill(byId("decoded"), `${notices.map(sentence).join(" ")} `, h("a", { href }, "Open the game"));
}
