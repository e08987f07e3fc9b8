import { get, sleep, ApiError, send } from "/static/core/api.js";
import { byId, find } from "/static/core/dom.js";
import { copyToClipboard, onClick } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { pluralize, describeTerms } from "/static/core/format.js";

const path = `/seeks/${byId("invitation").dataset.seek}`;
const problem = find("main .problem", HTMLElement);
let withdrawing = false;

if (document.getElementById("accept")) {
  onClick("accept", accept, problem);
} else {
  onClick("copy", () => copyToClipboard(find("#link", HTMLInputElement)));
}
onClick("withdraw", withdraw, problem);
reportErrors(waitForOpponent, problem);

/** @param {Api["Seek"]} seek */
function show(seek) {
  const first = {
    me: `${seek.yours ? "You go" : `${seek.name} goes`} first`,
    opponent: `${seek.yours ? "You go" : `${seek.name} goes`} ${seek.terms.players === 2 ? "second" : "last"}`,
    random: "",
  };
  byId("terms-summary").textContent = [
    describeTerms(seek.terms, seek.design),
    first[seek.terms.first ?? "random"],
  ]
    .filter(Boolean)
    .join(" · ");
  if (seek.game) location.replace(`/games/${seek.game}`);
  const seated = [seek.name, ...seek.joined, ...seek.robots.map((level) => `a ${level} robot`)];
  const empty = (seek.terms.players ?? 2) - seated.length;
  byId("seated").hidden = seek.terms.players === 2;
  byId("seated").textContent = `Seated: ${seated.join(", ")}. ${pluralize(empty, "seat")} free.`;
  return (seek.yours || seek.you_joined) && !seek.game;
}

async function accept() {
  if (show(await send("POST", `${path}/accept`))) location.reload();
}

async function waitForOpponent() {
  for (let waiting = show(await get(path)); waiting && !withdrawing;) {
    try {
      waiting = show(await get(`${path}?wait=25`));
    } catch (error) {
      if (withdrawing) return;
      if (!(error instanceof ApiError) || error.status === 404) throw error;
      await sleep(2000);
    }
  }
}

async function withdraw() {
  withdrawing = true;
  await send("DELETE", path).catch((error) => {
    if (error.status === 404) return;
    withdrawing = false;
    throw error;
  });
  location.assign("/");
}
