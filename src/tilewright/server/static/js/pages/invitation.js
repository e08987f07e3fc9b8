import { get, pause, Refusal, send } from "../lib/api.js";
import { byId, find } from "../lib/dom.js";
import { copy, onClick } from "../lib/forms.js";
import { attempt } from "../lib/notices.js";
import { termsInWords } from "../lib/words.js";

const path = `/seeks/${byId("invitation").dataset.seek}`;
const problem = find("main .problem", HTMLElement);
let withdrawing = false;

if (document.getElementById("accept")) {
  onClick("accept", async () => show(await send("POST", `${path}/accept`)), problem);
} else {
  onClick("copy", () => copy(find("#link", HTMLInputElement)));
  onClick("withdraw", withdraw, problem);
}
attempt(waitForOpponent, problem);

/** @param {Api["Seek"]} seek */
function show(seek) {
  const first = {
    me: `${seek.yours ? "You go" : `${seek.name} goes`} first`,
    opponent: `${seek.yours ? "They" : "You"} go first`,
    random: "",
  };
  byId("terms-summary").textContent = [
    termsInWords(seek.terms),
    first[seek.terms.first ?? "random"],
  ]
    .filter(Boolean)
    .join(" · ");
  if (seek.game) location.replace(`/games/${seek.game}`);
  return seek.yours && !seek.game;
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
