/** A stem's page, which checks an anamonic as it is typed and suggests words for it. */

import { api, guestApi } from "/static/core/api.js";
import { all, byId, fill, h } from "/static/core/dom.js";
import { debounce, field, form, onClick, onSubmit } from "/static/core/forms.js";
import { reportErrors, toast } from "/static/core/notices.js";

if (document.getElementById("anamonic")) compose(form("anamonic"));

/** @param {HTMLFormElement} card */
function compose(card) {
  const params = { stem: card.dataset.stem ?? "", word_list: byId("page").dataset.list };
  const phrase = field(card, "phrase");

  const check = () =>
    reportErrors(async () => {
      const typed = phrase.value;
      const help = await api.get("/words/stems/{stem}/anamonic", { ...params, phrase: typed });
      if (typed !== phrase.value) return;
      showVerdict(help.checked);
      const words = help.words.slice(0, 40).map(({ word }) => word);
      const endings = help.endings.filter((ending) => ending.includes(" "));
      const title = typed.trim() ? "To finish it" : "Whole phrases";
      fill(byId("help"), offer("Words that fit", words), offer(title, endings));
    }, card.querySelector(".problem"));

  /** @type {(title: string, texts: string[]) => HTMLElement | false} */
  const offer = (title, texts) => {
    const buttons = texts.map((text) => appendButton(text.toLowerCase()));
    const row = h("div", { class: "row offers", translate: "no" }, buttons);
    return texts.length > 0 && h("div", { class: "stack tight" }, h("h3", {}, title), row);
  };

  /** @param {string} text */
  const appendButton = (text) => {
    const onclick = () => {
      phrase.value = `${phrase.value.trim()} ${text}`.trim();
      check();
    };
    return h("button", { class: "button little", type: "button", onclick }, text);
  };

  phrase.addEventListener("input", debounce(check, 150));
  onSubmit("anamonic", async ({ phrase }) => {
    const { checked } = await guestApi.put("/study/anamonics/{stem}", params, { phrase });
    byId("forget").hidden = false;
    toast(checked.holds ? "Saved." : "Saved, though it does not hold yet.");
  });
  onClick("forget", async () => {
    await api.delete("/study/anamonics/{stem}", params);
    byId("forget").hidden = true;
    toast("Deleted.");
  });
  check();
}

/** @param {Api["AnamonicCheck"]} checked */
function showVerdict({ phrase, missing, surplus, filler, holds }) {
  const [lacking, extra] = [missing, surplus].map((letters) =>
    [...letters.matchAll(/\[(.+?)\]|./gu)].map((found) => found[1] ?? found[0]),
  );
  for (const { classList, dataset } of all("#alphabet li")) {
    classList.toggle("used", !lacking.includes(dataset.letter ?? ""));
    classList.toggle("surplus", extra.includes(dataset.letter ?? ""));
  }
  /** @type {(name: string, letters: string, tone: string) => HTMLElement | ""} */
  const fault = (name, letters, tone) =>
    letters && h("span", { class: tone }, `${name}: `, h("b", { translate: "no" }, letters), ". ");
  fill(
    byId("verdict"),
    phrase.trim() && [
      holds && h("strong", { class: "good" }, "The phrase holds. "),
      fault("Missing", missing, ""),
      fault("Surplus", surplus, "bad"),
      fault("Filler, since none of its kind fits", filler, "muted"),
    ],
  );
}
