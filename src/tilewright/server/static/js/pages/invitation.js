import { get, pause, Refusal, send } from "../lib/api.js";
import { byId, find } from "../lib/dom.js";
import { copy, onClick } from "../lib/forms.js";
import { attempt } from "../lib/notices.js";
import { counted, termsInWords } from "../lib/words.js";

const path = `/seeks/${byId("invitation").dataset.seek}`;
const problem = find("main .problem", HTMLElement);
let withdrawing = false;

if (document.getElementById("accept")) {
  onClick("accept", accept, problem);
} else {
  onClick("copy", () => copy(find("#link", HTMLInputElement)));
}
onClick("withdraw", withdraw, problem);
attempt(waitForOpponent, problem);

/** @param {Api["Seek"]} seek */
function show(seek) {
  const first = {
    me: `${seek.yours ? "You go" : `${seek.name} goes`} first`,
    opponent: `${seek.yours ? "You go" : `${seek.name} goes`} ${seek.terms.players === 2 ? "second" : "last"}`,
    random: "",
  };
  byId("terms-summary").textContent = [
    termsInWords(seek.terms, seek.design),
    first[seek.terms.first ?? "random"],
  ]
    .filter(Boolean)
    .join(" · ");
  if (seek.game) location.replace(`/games/${seek.game}`);
  const seated = [seek.name, ...seek.joined, ...seek.robots.map((level) => `a ${level} robot`)];
  const empty = (seek.terms.players ?? 2) - seated.length;
  byId("seated").hidden = seek.terms.players === 2;
  byId("seated").textContent = `Seated: ${seated.join(", ")}. ${counted(empty, "seat")} free.`;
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
      if (!(error instanceof Refusal) || error.status === 404) throw error;
      await pause(2000);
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
