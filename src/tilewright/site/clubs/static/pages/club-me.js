import { BINGO_BOX, club, clubPath, pollWhileVisible, parseScore } from "../club.js";
import { api, ApiError } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, fill, find, h, fillIfChanged } from "/static/core/dom.js";
import { actionButton, formDialog, fields, textField } from "/static/core/fields.js";
import { reportErrors } from "/static/core/notices.js";

let requestCount = 0;

/** @param {Api["OwnClubNight"]} night */
function draw({ date, games, sitting_out: isOut }) {
  const [playing, ended] = [games.filter((x) => !x.scores), games.filter((x) => x.scores)];
  const idle = isOut ? "You are sitting out for now." : "You have no game just now.";
  fillIfChanged(byId("playing"), [playing, idle], () =>
    playing.length
      ? playing.map(paired)
      : h("p", { class: "notice info" }, `${idle} It will show here when you are paired.`),
  );
  byId("results-card").hidden = !ended.length;
  fillIfChanged(byId("results"), ended, () => ended.toReversed().map(result));
  const link = find("#night", HTMLAnchorElement);
  link.href = date ? `${clubPath}/night-${date}` : clubPath;
  fill(link, date ? "The whole night" : "The club");
  fill(byId("trouble"));
}

/** @param {Api["OwnClubGame"]} game */
function paired(game) {
  return h(
    "section",
    { class: "card stack tight" },
    h("h2", {}, "You play ", h("span", { translate: "no" }, game.opponent)),
    game.starts !== null && h("p", {}, game.starts ? "You start." : "They start."),
    actionButton("Send the result", () => void askResult(game), "primary"),
  );
}

/** @param {number[]} scores */
const outcome = ([own, other]) =>
  `${own > other ? "won" : own < other ? "lost" : "tied"} ${own} to ${other}`;

/** @param {string[]} bingos */
const describeBingos = (bingos) =>
  ["Your", "Their"]
    .flatMap((side, seat) => (bingos[seat].trim() ? `${side} bingos: ${bingos[seat]}.` : []))
    .join(" ");

/** @param {Api["OwnClubGame"]} game */
function result({ opponent, scores, bingos }) {
  const text = `You ${outcome(scores ?? [])} against ${opponent}`;
  const words = describeBingos(bingos);
  const note = words && h("p", { class: "muted small", translate: "no" }, words);
  return h("li", {}, h("div", { class: "grow" }, text, note));
}

/** @param {Api["OwnClubGame"]} game */
function askResult({ id, opponent }) {
  const score = { inputmode: "numeric", maxlength: 5, required: true };
  const content = [
    fields(
      textField("own", "Your score", "", { ...score, autofocus: true }),
      textField("other", "Their score", "", score),
    ),
    textField("bingos0", "Your bingos", "", { ...BINGO_BOX, placeholder: "(C)ANISTER 74" }),
    textField("bingos1", "Their bingos", "", BINGO_BOX),
  ];
  return formDialog(`Against ${opponent}`, content, "Send", async (values) => {
    /** @type {[number, number]} */
    const scores = [parseScore(values.own, "Your side"), parseScore(values.other, opponent)];
    /** @type {[string, string]} */
    const bingos = [values.bingos0, values.bingos1];
    const text = `You ${outcome(scores)}. ${describeBingos(bingos)} Once it is sent, only an organiser can change it.`;
    if (!(await confirmDialog("Is this right?", text, "Yes, send"))) return false;
    const night = await api.post("/clubs/{club}/my-games/{id}", { club, id }, { scores, bingos });
    requestCount++;
    draw(night);
  });
}

/** Reloads the member's games. The response is ignored if a result was sent meanwhile. */
async function refresh() {
  const request = ++requestCount;
  try {
    const night = await api.get("/clubs/{club}/my-games", { club });
    if (request === requestCount) draw(night);
  } catch (error) {
    if (!(error instanceof ApiError) || error.status) throw error;
    fill(byId("trouble"), "The server cannot be reached. Nothing that was sent is lost.");
  }
}

pollWhileVisible(() => reportErrors(refresh));
reportErrors(refresh, byId("playing"));
