/** The desk's Live tab: the links to hand out, the delay, and the games that are being entered. */

import { api } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { all, badge, byId, emptyNote, fillIfChanged, find, h, itemList } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { addOptions, copyToClipboard, onClick } from "/static/core/forms.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { liveGames, resultOffer } from "./desk-games.js";
import { describePlace, formatDelay } from "./parts.js";

/** @import { Desk } from "/static/tournaments/desk.js" */

const DELAYS = [180, 300, 600, 900, 1200, 1800];

/** @param {Desk} desk */
export function liveTab(desk) {
  const drawSetup = desk.isDirector ? setupCards(desk) : async () => {};
  return async () => {
    const [games] = await Promise.all([liveGames(desk), drawSetup()]);
    const nothing = emptyNote("No game has been entered at a live board yet.");
    const rows = () => games.map((game) => gameRow(desk, game));
    fillIfChanged(byId("live-games"), games, () => itemList(rows(), nothing));
  };
}

/**
 * @param {Desk} desk
 * @param {Api["LiveGameSummary"]} game
 */
function gameRow(desk, game) {
  const { id, names, division, round_name: round, board, state } = game;
  const [event, title] = [desk.view.id, names.join(" v ")];
  const remove = async () => {
    const text = "They cannot be brought back. The result at the desk is left as it is.";
    if (await confirmDialog(`Delete the moves of ${title}?`, text, "Delete"))
      await api.delete("/live/{event}/sheets/{game}", { event, game: id });
  };
  const link = h("a", { class: "title", href: `/live/${event}/${id}`, target: "_blank" }, title);
  const about = h("p", { class: "muted small" }, describePlace(division, round, board));
  const label = { "aria-label": `Delete the moves of ${title}` };
  return h(
    "li",
    { class: "wrap" },
    h("div", { class: "grow" }, link, about),
    resultOffer(desk, game),
    state === "over" ? badge("Finished") : badge("Live", "accent"),
    desk.isDirector && actionButton("Delete", remove, "little danger", label),
  );
}

/** @param {Desk} desk Returns the function that brings the director's cards up to date. */
function setupCards(desk) {
  const params = { event: desk.view.id };
  const delay = find("#live-delay", HTMLSelectElement);
  const rules = find("#live-rules", HTMLSelectElement);
  /** @param {Api["LiveSettings"]} settings */
  const change = (settings) =>
    reportErrors(async () => {
      show(await api.patch("/live/{event}/setup", params, settings));
      toast("Saved.");
    });
  let storedDelay = 0;
  delay.addEventListener("change", async () => {
    const wanted = Number(delay.value);
    const showsSooner = wanted > 0 && (!storedDelay || wanted < storedDelay);
    const question = `Show racks to everyone after ${formatDelay(wanted)}?`;
    const text =
      "Anyone in the room could then see a rack that is still in play, if a turn is slow.";
    if (!showsSooner || (await confirmDialog(question, text, "Show them")))
      change({ delay: wanted });
    else delay.value = `${storedDelay}`;
  });
  rules.addEventListener("change", () => change({ rule_set: rules.value }));
  for (const copy of all("[data-live-copy]"))
    copy.onclick = () => copyToClipboard(find(`#${copy.dataset.liveCopy}`, HTMLInputElement));
  onClick("live-replace", async () => {
    const text = "Both old links stop working at once, in the stream’s overlays too.";
    if (await confirmDialog("Replace the links?", text, "Replace them"))
      show(await api.post("/live/{event}/setup/keys", params));
  });

  /** @param {Api["LiveSetup"]} setup */
  function show(setup) {
    storedDelay = setup.delay;
    const delays = [...new Set([0, ...DELAYS, setup.delay])].sort((a, b) => a - b);
    fillIfChanged(delay, delays, () =>
      delays.map((value) =>
        h("option", { value }, value ? `${formatDelay(value)}, with racks` : "None, and no racks"),
      ),
    );
    [delay.value, rules.value] = [`${setup.delay}`, setup.rule_set];
    for (const role of /** @type {const} */ (["annotator", "commentator"])) {
      const path = `/live/${params.event}#key=${setup[`${role}_key`]}`;
      const link = new URL(path, byId("page").dataset.link).href;
      find(`#${role}-link`, HTMLInputElement).value = link;
      byId(`${role}-open`).setAttribute("href", path);
    }
  }

  /** @type {Api["GameOptions"] | undefined} */
  let choices;
  return async () => {
    const { rule_sets: sets } = (choices ??= await api.get("/choices"));
    if (!rules.options.length)
      addOptions(
        rules,
        sets.map(({ name, title }) => [name, title]),
      );
    show(await api.post("/live/{event}/setup", params));
  };
}
