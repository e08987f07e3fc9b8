import { clubPath, keepLooking } from "../club/club.js";
import { call, get } from "../lib/api.js";
import { ask, buttons } from "../lib/dialogs.js";
import { byId, find, h } from "../lib/dom.js";
import { action } from "../lib/fields.js";
import { copy, onClick } from "../lib/forms.js";
import { freshPage, redrawFrom } from "../lib/redrawing.js";
import { today } from "../lib/words.js";

const { date } = byId("page").dataset;

document.getElementById("print")?.addEventListener("click", () => print());

async function look() {
  const page = await freshPage();
  if (!page) return;
  byId("page").className = find("#page", HTMLElement, page).className;
  redrawFrom(page);
}

// The reader may be in another time zone than the club.
if (date && date >= today(-48)) keepLooking(look);

if (date)
  onClick("text", async () => {
    const { text } = await get(`${clubPath}/nights/${date}/report`);
    const box = h("textarea", { rows: 14, "aria-label": "The report" }, text);
    ask("For an e-mail", (answer) => [
      box,
      buttons(
        () => answer(""),
        action("Copy", () => copy(box).then(() => answer("")), "primary", { autofocus: true }),
      ),
    ]);
  });

if (document.getElementById("claim"))
  onClick("claim", async () => {
    await call("POST", `${clubPath}/members/${byId("claim").dataset.member}/claim`);
    location.reload();
  });
