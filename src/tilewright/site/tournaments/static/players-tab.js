/** The desk's Players tab: who is entered, and who has checked in. */

import { badge, byId, fillIfChanged, find, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { pluralize } from "/static/core/format.js";
import { field, onClick, onSubmit } from "/static/core/forms.js";
import { matchPeople } from "/static/core/name-matching.js";
import { reportErrors } from "/static/core/notices.js";
import { clubButtons } from "./club-entrants.js";
import { showById } from "./controls.js";
import * as dialogs from "./player-dialogs.js";

/** @param {import("./desk.js").Desk} desk */
export function playersTab(desk) {
  const search = find("#player-search", HTMLInputElement);
  const notHere = () =>
    desk.division.players.filter(({ checked_in, away }) => !checked_in && !away);

  byId("paste-buttons").append(clubButtons(desk, ""));
  byId("club-buttons").append(clubButtons(desk, "little"));
  onSubmit("paste-roster", async (values, form) => {
    if (!(await dialogs.enterRoster(desk, values, form))) return;
    form.reset();
    await draw(); // hides the form, now that it is empty
  });
  onClick("fill-in", () => dialogs.fillInRatings(desk));
  onClick("edit-divisions", () => dialogs.editDivisions(desk));
  onClick("classes", () => dialogs.assignClasses(desk));
  onClick("add-players", () => dialogs.addPlayers(desk));
  onClick("check-in-all", () => checkIn(notHere(), true));
  onClick("close-check-in", () => desk.run({ action: "close-check-in" }));
  search.addEventListener("input", draw);
  // At the door: type a few letters, and press Enter to check that player in.
  search.addEventListener("keydown", (key) => {
    const found = findPlayers(desk.division.players, search.value);
    if (key.key !== "Enter" || found.length !== 1) return;
    search.value = "";
    reportErrors(() => checkIn(found, true));
  });

  /** @type {(players: Api["EventPlayerView"][], present: boolean) => Promise<unknown>} */
  const checkIn = (players, present) =>
    desk.run({ action: "check-in", players: players.map(({ id }) => id), present, version: null });

  async function draw() {
    const { players, last_paired: paired } = desk.division;
    const isEmpty = !players.length && desk.isDirector;
    const unmatched = players.filter((player) => player.unmatched).length;
    const missing = notHere().length;
    showById({
      "paste-roster": isEmpty || Boolean(field(byId("paste-roster"), "roster").value.trim()),
      "roster-card": !isEmpty,
      "player-count": pluralize(players.length, "player"),
      unmatched: unmatched && `${unmatched} not matched to the rating list`,
      "club-buttons": !paired,
      "add-players": paired ? "Add a late arrival" : "Add players",
      arrivals: !paired,
      "checked-in": `${players.filter((player) => player.checked_in).length} checked in`,
      "check-in-all": missing,
      "close-check-in": missing && missing < players.length && desk.isDirector,
    });
    const shown = search.value.trim() ? findPlayers(players, search.value) : players;
    fillIfChanged(byId("roster"), shown, () => table(shown));
  }

  /** @param {Api["EventPlayerView"][]} players */
  function table(players) {
    /** @type {[string, (player: Api["EventPlayerView"]) => string | number, string][]} */
    const allColumns = [
      ["Rating", (player) => player.rating || "", "number"],
      ["Games", (player) => player.career_games ?? "", "number wide-only"],
      ["Member", (player) => player.membership, "wide-only"],
      ["Class", (player) => player.band, "wide-only"],
      ["Team", (player) => player.team, "wide-only"],
    ];
    const columns = allColumns.filter(([, value]) =>
      players.some((player) => value(player) !== ""),
    );
    const head = h(
      "tr",
      {},
      ["Here", "#", "Name"].map((text) => h("th", { scope: "col" }, text)),
      columns.map(([text, , look]) => h("th", { scope: "col", class: look }, text)),
      h("td"),
    );
    const rows = players.map((player) =>
      h(
        "tr",
        {},
        h("td", { class: "player-number" }, checkInBox(player)),
        h("td", { class: "player-number" }, player.number),
        h("td", {}, player.name, badges(player)),
        columns.map(([, value, look]) => h("td", { class: look }, value(player))),
        h("td", { class: "tools" }, desk.isDirector && playerButtons(player)),
      ),
    );
    const body = h("tbody", { translate: "no" }, rows);
    return h("table", { class: "roster" }, h("thead", {}, head), body);
  }

  /** @param {Api["EventPlayerView"]} player */
  function checkInBox(player) {
    const box = h("input", {
      type: "checkbox",
      id: `here-${player.id}`,
      checked: player.checked_in,
      "aria-label": `${player.name} is here`,
    });
    box.addEventListener("change", async () => {
      if (!(await reportErrors(() => checkIn([player], box.checked))))
        box.checked = player.checked_in;
    });
    return box;
  }

  /** @param {Api["EventPlayerView"]} player */
  function playerButtons(player) {
    /** @type {(verb: string, id: string, open: typeof dialogs.editPlayer) => HTMLElement} */
    const button = (verb, id, open) => {
      const label = { id: `${id}-${player.id}`, "aria-label": `${verb} ${player.name}` };
      return actionButton(verb, () => open(desk, player), "little quiet", label);
    };
    const away = player.away
      ? button("Return", "away", dialogs.bringBack)
      : button("Withdraw", "away", dialogs.withdraw);
    return [button("Edit", "edit", dialogs.editPlayer), away];
  }

  return draw;
}

/** @param {Api["EventPlayerView"]} player */
const badges = ({ unmatched, board, absences }) => [
  unmatched && badge("not matched to the rating list", "lost"),
  board > 0 && badge(`board ${board}`),
  ...absences.map((text) => badge(text, "caution")),
];

/**
 * @param {Api["EventPlayerView"][]} players
 * @param {string} typed A player's number, or a name, or the first letters of its words.
 */
function findPlayers(players, typed) {
  if (!/^#?\d+$/.test(typed.trim())) return matchPeople(players, typed);
  return players.filter(({ number }) => number === Number(typed.replace("#", "")));
}
