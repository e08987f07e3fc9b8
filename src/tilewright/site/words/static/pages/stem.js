import { get, send, withQuery } from "/static/core/api.js";
import { all, byId, fill, h } from "/static/core/dom.js";
import { debounce, field, form, onClick, onSubmit } from "/static/core/forms.js";
import { reportErrors, toast } from "/static/core/notices.js";

if (document.getElementById("anamonic")) compose(form("anamonic"));

/** @param {HTMLFormElement} card */
function compose(card) {
  const stem = encodeURIComponent(card.dataset.stem ?? "");
  const list = { word_list: byId("page").dataset.list };
  const saved = withQuery(`/study/anamonics/${stem}`, list);
  const phrase = field(card, "phrase");

  const check = () =>
    reportErrors(async () => {
      const typed = phrase.value;
      /** @type {Api["Help"]} */
      const help = await get(
        withQuery(`/words/stems/${stem}/anamonic`, { ...list, phrase: typed }),
      );
      if (typed !== phrase.value) return;
      showVerdict(help.checked);
      const endings = help.endings.filter((ending) => ending.includes(" "));
      fill(
        byId("help"),
        offer(
          "Words that fit",
          help.words.slice(0, 40).map(({ word }) => word),
        ),
        offer(typed.trim() ? "To finish it" : "Whole phrases", endings),
      );
    }, card.querySelector(".problem"));

  /** @type {(title: string, texts: string[]) => HTMLElement | false} */
  const offer = (title, texts) =>
    texts.length > 0 &&
    h(
      "div",
      { class: "stack tight" },
      h("h3", {}, title),
      h(
        "div",
        { class: "row offers", translate: "no" },
        texts
          .map((text) => text.toLowerCase())
          .map((text) =>
            h(
              "button",
              { class: "button little", type: "button", onclick: () => append(text) },
              text,
            ),
          ),
      ),
    );

  /** @param {string} text */
  const append = (text) => {
    phrase.value = `${phrase.value.trim()} ${text}`.trim();
    check();
  };

  phrase.addEventListener("input", debounce(check, 150));
  onSubmit("anamonic", async (values) => {
    /** @type {Api["AnamonicRead"]} */
    const { checked } = await send("PUT", saved, values);
    byId("forget").hidden = false;
    toast(checked.holds ? "Saved." : "Saved, though it does not hold yet.");
  });
  onClick("forget", async () => {
    await send("DELETE", saved);
    byId("forget").hidden = true;
    toast("Deleted.");
  });
  check();
}

/** @param {Api["Checked"]} checked */
function showVerdict({ phrase, missing, surplus, filler, holds }) {
  const [lacking, extra] = [missing, surplus].map((letters) =>
    [...letters.matchAll(/\[(.+?)\]|./gu)].map((found) => found[1] ?? found[0]),
  );
  for (const { classList, dataset } of all("#alphabet li")) {
    classList.toggle("used", !lacking.includes(dataset.letter ?? ""));
    classList.toggle("surplus", extra.includes(dataset.letter ?? ""));
  }
  /** @type {(name: string, letters: string, tone: string) => HTMLElement | ""} */
  const told = (name, letters, tone) =>
    letters && h("span", { class: tone }, `${name}: `, h("b", { translate: "no" }, letters), ". ");
  fill(
    byId("verdict"),
    phrase.trim() && [
      holds && h("strong", { class: "good" }, "The phrase holds. "),
      told("Missing", missing, ""),
      told("Surplus", surplus, "bad"),
      told("Filler, since none of its kind fits", filler, "muted"),
    ],
  );
}
