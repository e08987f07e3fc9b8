/** The roster: who is entered, and who has arrived. */

import { byId, fill, h, fillIfChanged } from "/static/core/dom.js";
import { actionButton, createForm, submitButton } from "/static/core/fields.js";
import { field } from "/static/core/forms.js";
import { reportErrors } from "/static/core/notices.js";
import { pluralize } from "/static/core/format.js";
import { clubButtons } from "./club-entrants.js";
import * as dialogs from "./player-dialogs.js";
import { matching } from "./names.js";

/** @param {import("./desk.js").Desk} desk */
export function playersTab(desk) {
  const search = h("input", {
    type: "search",
    class: "finder",
    placeholder: "Find a player",
    "aria-label": "Find a player",
  });
  const [title, tools, list] = [
    h("h2"),
    h("div", { class: "row" }),
    h("div", { class: "scroll-x" }),
  ];
  const arrivals = h("div", { class: "row" });
  const roster = h(
    "div",
    { class: "card stack tight" },
    h("div", { class: "row space-between" }, title, tools),
    h("div", { class: "row space-between" }, search, arrivals),
    list,
  );
  const first = h(
    "div",
    { class: "card" },
    createForm(
      [h("h2", {}, "Who is playing?"), dialogs.rosterFields()],
      h("p", { class: "row" }, submitButton("Enter these players"), clubButtons(desk, "")),
      async (values, form) => {
        if (!(await dialogs.enter(desk, values, form))) return;
        form.reset();
        await draw(); // the form stays on show only while it has text
      },
    ),
  );
  fill(byId("tab-players"), first, roster);

  search.addEventListener("input", draw);
  // At the door: type a few letters, and press Enter to check that player in.
  search.addEventListener("keydown", (key) => {
    const found = matching(desk.division.players, search.value);
    if (key.key !== "Enter" || found.length !== 1) return;
    search.value = "";
    reportErrors(() => checkIn(found, true));
  });

  /** @type {(players: Api["EventPlayerView"][], present: boolean) => Promise<unknown>} */
  const checkIn = (players, present) =>
    desk.act({ action: "check-in", players: players.map(({ id }) => id), present, version: null });

  async function draw() {
    const { id, players, last_paired: paired } = desk.division;
    const unstarted = desk.view.divisions.every((one) => !one.last_paired);
    const late = players.filter((one) => !one.checked_in && !one.away);
    const unmatched = players.filter((one) => one.unmatched).length;
    roster.hidden = !players.length && desk.directs;
    first.hidden = !roster.hidden && !field(first, "roster").value.trim();
    fill(
      title,
      `${pluralize(players.length, "player")} `,
      unmatched > 0 &&
        h("span", { class: "badge lost" }, `${unmatched} not matched to the rating list`),
    );
    fillIfChanged(
      tools,
      [unstarted, paired > 0],
      () =>
        desk.directs && [
          actionButton("Fill in ratings", () => dialogs.fillIn(desk), "little"),
          actionButton("Divisions", () => dialogs.divisions(desk), "little"),
          actionButton("Classes", () => dialogs.classes(desk), "little"),
          !paired && clubButtons(desk, "little"),
          actionButton(
            paired ? "Add a late arrival" : "Add players",
            () => dialogs.add(desk),
            "little",
          ),
        ],
    );
    fillIfChanged(
      arrivals,
      [id, late, players.length, paired > 0],
      () =>
        !paired && [
          h(
            "span",
            { class: "muted small" },
            `${players.filter((one) => one.checked_in).length} checked in`,
          ),
          late.length > 0 && actionButton("Check in all", () => checkIn(late, true), "little"),
          late.length > 0 &&
            late.length < players.length &&
            desk.directs &&
            actionButton(
              "Mark the rest absent",
              () => desk.act({ action: "close-check-in" }),
              "little",
            ),
        ],
    );
    const shown = search.value.trim() ? matching(players, search.value) : players;
    fillIfChanged(list, shown, () => table(shown));
  }

  /** @param {Api["EventPlayerView"][]} players */
  function table(players) {
    /** @type {[string, (player: Api["EventPlayerView"]) => string | number, string][]} */
    const every = [
      ["Rating", (one) => one.rating || "", "number"],
      ["Games", (one) => one.career_games ?? "", "number wide-only"],
      ["Member", (one) => one.membership, "wide-only"],
      ["Class", (one) => one.band, "wide-only"],
      ["Team", (one) => one.team, "wide-only"],
    ];
    const columns = every.filter(([, value]) => players.some((one) => value(one) !== ""));
    const head = h(
      "tr",
      {},
      ["Here", "#", "Name"].map((text) => h("th", { scope: "col" }, text)),
      columns.map(([text, , look]) => h("th", { scope: "col", class: look }, text)),
      h("td"),
    );
    const rows = players.map((one) =>
      h(
        "tr",
        {},
        h("td", { class: "player-number" }, tick(one)),
        h("td", { class: "player-number" }, one.number),
        h("td", {}, one.name, badges(one)),
        columns.map(([, value, look]) => h("td", { class: look }, value(one))),
        h("td", { class: "tools" }, desk.directs && orders(one)),
      ),
    );
    return h(
      "table",
      { class: "roster" },
      h("thead", {}, head),
      h("tbody", { translate: "no" }, rows),
    );
  }

  /** @param {Api["EventPlayerView"]} player */
  function tick(player) {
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
  function orders(player) {
    const [verb, dialog] = player.away
      ? ["Return", dialogs.bringBack]
      : ["Withdraw", dialogs.withdraw];
    return [
      actionButton("Edit", () => dialogs.edit(desk, player), "little quiet", {
        id: `edit-${player.id}`,
        "aria-label": `Edit ${player.name}`,
      }),
      actionButton(verb, () => dialog(desk, player), "little quiet", {
        id: `away-${player.id}`,
        "aria-label": `${verb} ${player.name}`,
      }),
    ];
  }

  return draw;
}

/** @param {Api["EventPlayerView"]} player */
const badges = ({ unmatched, board, absences }) => [
  unmatched && h("span", { class: "badge lost" }, "not matched to the rating list"),
  board > 0 && h("span", { class: "badge" }, `board ${board}`),
  ...absences.map((text) => h("span", { class: "badge caution" }, text)),
];
