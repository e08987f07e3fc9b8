import { eventPath } from "../event-page.js";
import { call } from "/static/core/api.js";
import { byId, fill, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { reportErrors } from "/static/core/notices.js";

const { link } = byId("codes").dataset;
const picture = document.querySelector("template")?.content;

async function draw() {
  /** @type {Api["PlayerCode"][]} */
  const codes = await call("POST", `${eventPath}/codes`);
  const cards = codes.map(({ id, name, code, used }) => {
    const renew = () => call("DELETE", `${eventPath}/passes/${id}`).then(draw);
    return h(
      "li",
      {},
      h(
        "div",
        { class: "grow" },
        h("b", { translate: "no" }, name),
        h("p", { class: "code secret" }, code),
        h("small", {}, link),
        h(
          "p",
          { class: "row unprinted" },
          used && h("span", { class: "badge accent" }, "in use"),
          actionButton("New code", renew, "little quiet"),
        ),
      ),
      picture?.cloneNode(true),
    );
  });
  fill(byId("codes"), cards);
}

byId("print").addEventListener("click", () => print());
reportErrors(draw);
