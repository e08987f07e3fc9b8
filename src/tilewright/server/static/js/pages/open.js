import { call, get, me, withQuery } from "../lib/api.js";
import { byId, fill } from "../lib/dom.js";
import { addOptions, field, form, onSubmit } from "../lib/forms.js";
import { gameList } from "../lib/game-list.js";
import { attempt, whileBusy } from "../lib/notices.js";
import { onFiles, upload } from "../lib/uploads.js";

const opening = form("open");
const looksLikeCgp = (/** @type {string} */ text) => /^(cgp )?[^\s#>{]*\/[^\n]*$/.test(text.trim());

onSubmit("open", ({ text }) => open(new File([text], "")));
onFiles(([file]) => whileBusy(opening, () => open(file), opening.querySelector(".problem")));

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

/** @param {File} file */
async function open(file) {
  const word_list = field(opening, "word_list").value;
  const text = await file.slice(0, 20_000).text();
  if (looksLikeCgp(text)) {
    /** @type {Api["Described"]} */
    const { position } = await call("POST", "/analysis/position", {
      cgp: text,
      word_list: word_list || null,
    });
    location.assign(withQuery("/analysis/position", { cgp: position.cgp }));
  } else {
    location.assign(`/analysis/${(await upload(file, { word_list })).game.id}`);
  }
}
