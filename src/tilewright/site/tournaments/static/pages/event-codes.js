/** The printable page of players' codes. */

import { api } from "/static/core/api.js";
import { badge, byId, fill, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { reportErrors } from "/static/core/notices.js";
import { eventId } from "../event-page.js";

const { link } = byId("codes").dataset;
const qrCode = document.querySelector("template")?.content;

async function draw() {
  const codes = await api.post("/events/{event}/codes", { event: eventId });
  const cards = codes.map(({ id, name, code, used }) => {
    const renew = () =>
      api.delete("/events/{event}/passes/{id}", { event: eventId, id }).then(draw);
    const renewButton = actionButton("New code", renew, "little quiet");
    const details = [
      h("b", { translate: "no" }, name),
      h("p", { class: "code secret" }, code),
      h("small", {}, link),
      h("p", { class: "row unprinted" }, used && badge("in use", "accent"), renewButton),
    ];
    return h("li", {}, h("div", { class: "grow" }, details), qrCode?.cloneNode(true));
  });
  fill(byId("codes"), cards);
}

byId("print").addEventListener("click", () => print());
reportErrors(draw);
