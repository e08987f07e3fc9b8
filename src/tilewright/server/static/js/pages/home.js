import { get, me, pause, send } from "../lib/api.js";
import { all, byId, find, h, refill } from "../lib/dom.js";
import { addOptions, field, form, onClick, valuesOf } from "../lib/forms.js";
import { gameList } from "../lib/game-list.js";
import { keep, recalled } from "../lib/kept.js";
import { attempt, whileBusy } from "../lib/notices.js";
import { capital, termsInWords } from "../lib/words.js";

/** @type {Record<string, Api["Terms"]>} */
const PRESETS = {
  friendly: { challenge: "void", minutes: 0, increment: 0 },
  tournament: {},
  blitz: { challenge: "void", minutes: 3, increment: 5, overtime_limit: 0 },
};
const termsForm = form("terms");
const dialog = find("#terms-dialog", HTMLDialogElement);
const problem = find("main .problem", HTMLElement);
const ready = attempt(offerTerms, problem);

for (const card of all("[data-level]")) {
  card.addEventListener("click", () =>
    whileBusy(card, () => playRobot(card.dataset.level), problem),
  );
}
onClick("play-greedy", () => (dialog.close(), playRobot("greedy")), problem);
onClick("invite", () => offerGame(false), problem);
onClick("seek", () => offerGame(true), problem);
onClick("change-terms", () => dialog.showModal());
termsForm.method = "dialog";
watchLobby();

async function offerTerms() {
  /** @type {Api["Choices"]} */
  const choices = await get("/choices");
  addOptions(
    field(termsForm, "rules"),
    choices.rule_sets.map(({ name, title }) => [name, title]),
  );
  addOptions(
    field(termsForm, "challenge"),
    Object.entries(choices.challenge_rules).map(([name, text]) => [name, capital(text)]),
  );
  const lists = choices.word_lists.toSorted(
    (one, other) => Number(other.default) - Number(one.default),
  );
  addOptions(
    field(termsForm, "word_list"),
    lists.map(({ name, bundled }) => [name, bundled ? `${name} (unofficial)` : name]),
  );

  /** @param {Api["Terms"]} changes */
  const startFromRules = (changes) => {
    const rules = choices.rule_sets.find(({ name }) => name === field(termsForm, "rules").value);
    const { challenge, minutes, increment, overtime_limit } = rules ?? choices.rule_sets[0];
    setTerms({ challenge, minutes, increment, overtime_limit, ...changes });
  };
  // Only a list other than the default is remembered, so that the owner's next choice reaches all.
  const remember = () => {
    const chosen = terms();
    keep("terms", {
      ...chosen,
      word_list: chosen.word_list === lists[0].name ? null : chosen.word_list,
    });
    setTerms({});
  };
  startFromRules(PRESETS.friendly);
  setTerms(recalled("terms") ?? {});
  field(termsForm, "rules").addEventListener("change", () => startFromRules({}));
  for (const preset of all("[data-preset]")) {
    preset.addEventListener("click", () => startFromRules(PRESETS[preset.dataset.preset ?? ""]));
  }
  dialog.addEventListener("close", remember);
}

/** @param {Api["Terms"]} changes */
function setTerms(changes) {
  for (const [name, value] of Object.entries(changes)) {
    const input = field(termsForm, name);
    const known =
      !(input instanceof HTMLSelectElement) ||
      [...input.options].some((one) => one.value === value);
    if (name === "rated") input.checked = !!value && me.kind === "member";
    else if (known) input.value = `${value}`;
  }
  byId("terms-summary").textContent = termsInWords(terms());
}

/** @returns {Api["Terms"]} */
function terms() {
  const { minutes, increment, overtime_limit, board, rated, first, ...names } = valuesOf(termsForm);
  return /** @type {Api["Terms"]} */ ({
    ...names,
    minutes: Number(minutes),
    increment: Number(increment),
    overtime_limit: Number(overtime_limit),
    board: board || null,
    rated: !!rated,
    first: rated ? "random" : first,
  });
}

/** @param {string | undefined} level */
async function playRobot(level) {
  await ready;
  const game = await send("POST", "/games", { level, terms: terms() });
  location.assign(`/games/${game.id}`);
}

/** @param {boolean} listed */
async function offerGame(listed) {
  await ready;
  const seek = await send("POST", "/seeks", { listed, terms: terms() });
  location.assign(`/invitations/${seek.id}`);
}

async function watchLobby() {
  for (let first = true; ; first = false) {
    if (first || !document.hidden) await get("/lobby").then(showLobby, showLost);
    await pause(2500);
  }
}

function showLost() {
  for (const place of [byId("seeks"), byId("watch")]) {
    refill(place, null, () =>
      h("p", { class: "empty" }, "The server cannot be reached. Trying again…"),
    );
  }
}

/** @param {Api["LobbyView"]} lobby */
function showLobby({ seeks, your_games: yours, other_games: others }) {
  byId("yours-card").hidden = !yours.length;
  /** @param {Api["Listed"]} game */
  const tools = (game) => [
    h("a", { class: "button primary little", href: `/games/${game.id}` }, "Go on"),
  ];
  refill(byId("yours"), yours, () => gameList(yours, "", { tools }));
  refill(byId("watch"), others, () => gameList(others, "Nobody else is playing just now."));
  refill(byId("seeks"), seeks, () =>
    seeks.length
      ? h("ul", { class: "list" }, seeks.map(seekItem))
      : h("p", { class: "empty" }, "Nobody is waiting. Offer a game, and it shows here."),
  );
}

/** @param {Api["Seek"]} seek */
function seekItem(seek) {
  const accept = async () =>
    location.assign(`/games/${(await send("POST", `/seeks/${seek.id}/accept`)).game}`);
  const name = seek.yours ? `Your ${seek.listed ? "offer" : "invitation"}` : seek.name;
  return h(
    "li",
    {},
    h(
      "div",
      { class: "grow" },
      h("span", { class: "title" }, name),
      !seek.yours && seek.rating !== null && h("span", { class: "muted small" }, ` ${seek.rating}`),
      h("p", { class: "muted small" }, termsInWords(seek.terms)),
    ),
    seek.yours
      ? h("a", { class: "button little", href: `/invitations/${seek.id}` }, "Open")
      : h(
          "button",
          {
            class: "button primary little",
            "aria-label": `Play ${name}`,
            onclick: () => attempt(accept),
          },
          "Play",
        ),
  );
}
