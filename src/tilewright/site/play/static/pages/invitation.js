/** The page of a seek, on which players accept it or wait for its game to start. */

import { api, ApiError, guestApi, sleep } from "/static/core/api.js";
import { byId, find } from "/static/core/dom.js";
import { copyToClipboard, onClick } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { pluralize, describeTerms } from "/static/core/format.js";

const params = { seek: byId("invitation").dataset.seek ?? "" };
const problem = find("main .problem", HTMLElement);
let withdrawing = false;

if (document.getElementById("accept")) onClick("accept", accept, problem);
else onClick("copy", () => copyToClipboard(find("#link", HTMLInputElement)));
onClick("withdraw", withdraw, problem);
reportErrors(waitForOpponent, problem);

/** @param {Api["SeekView"]} seek Returns whether the viewer has a seat and is still waiting. */
function show(seek) {
  const { first = "random", players } = seek.terms;
  const place = first === "me" ? "first" : players === 2 ? "second" : "last";
  const who = seek.yours ? "You go" : `${seek.name} goes`;
  const order = first === "random" ? "" : ` · ${who} ${place}`;
  byId("terms-summary").textContent = describeTerms(seek.terms, seek.design) + order;
  if (seek.game) location.replace(`/games/${seek.game}`);
  const seated = [seek.name, ...seek.joined, ...seek.robots.map((level) => `a ${level} robot`)];
  const empty = (players ?? 2) - seated.length;
  byId("seated").hidden = players === 2;
  byId("seated").textContent = `Seated: ${seated.join(", ")}. ${pluralize(empty, "seat")} free.`;
  return (seek.yours || seek.you_joined) && !seek.game;
}

async function accept() {
  if (show(await guestApi.post("/seeks/{seek}/accept", params))) location.reload();
}

async function waitForOpponent() {
  for (let waiting = show(await api.get("/seeks/{seek}", params)); waiting && !withdrawing;) {
    try {
      waiting = show(await api.get("/seeks/{seek}", { ...params, wait: 25 }));
    } catch (error) {
      if (withdrawing) return;
      if (!(error instanceof ApiError) || error.status === 404) throw error;
      await sleep(2000);
    }
  }
}

async function withdraw() {
  withdrawing = true;
  await api.delete("/seeks/{seek}", params).catch((error) => {
    if (error.status === 404) return;
    withdrawing = false;
    throw error;
  });
  location.assign("/");
}
