import { clubPath } from "../club/club.js";
import { call, get } from "../lib/api.js";
import { ask, buttons } from "../lib/dialogs.js";
import { byId, h } from "../lib/dom.js";
import { action } from "../lib/fields.js";
import { copy, onClick } from "../lib/forms.js";

const { date } = byId("page").dataset;

document.getElementById("print")?.addEventListener("click", () => print());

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
