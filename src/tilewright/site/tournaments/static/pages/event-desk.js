/** The desk's page: it switches between tabs and divisions, and follows the event's changes. */

import { api } from "/static/core/api.js";
import { all, badge, byId, fill, fillIfChanged, h } from "/static/core/dom.js";
import { reportErrors } from "/static/core/notices.js";
import { hallTab } from "/static/hall/desk-tab.js";
import { liveTab } from "/static/live_boards/desk-tab.js";
import { Desk } from "../desk.js";
import { isUnsaved } from "../drafts.js";
import { eventId, followEvent, isShutOut } from "../event-page.js";
import { filesTab } from "../files-tab.js";
import { historyTab } from "../history-tab.js";
import { drawNextStep } from "../next-step.js";
import { playersTab } from "../players-tab.js";
import { prizesTab } from "../prizes-tab.js";
import { roundsTab } from "../rounds-tab.js";
import { scheduleTab } from "../schedule-tab.js";
import { settingsTab } from "../settings-tab.js";
import { shareTab } from "../share-tab.js";

const TABS = {
  players: playersTab,
  schedule: scheduleTab,
  rounds: roundsTab,
  prizes: prizesTab,
  settings: settingsTab,
  hall: hallTab,
  live: liveTab,
  share: shareTab,
  files: filesTab,
  history: historyTab,
};
const BY_DIVISION = ["players", "schedule", "rounds", "prizes", "files"];

reportErrors(async () => {
  const desk = new Desk(await api.get("/events/{event}/desk", { event: eventId }));
  const links = new Map(all("#tabs a").map((link) => [link.getAttribute("href")?.slice(1), link]));
  const tabs = Object.entries(TABS).flatMap(([name, make]) =>
    links.has(name) ? { name, draw: make(desk) } : [],
  );

  desk.drawMenus = () => {
    for (const [name = "", link] of links) {
      const divisions = [0, ...desk.view.divisions.map(({ id }) => id)];
      link.ariaCurrent = name === desk.tab ? "true" : null;
      const unsaved = divisions.some((id) => isUnsaved(name, id));
      link.classList.toggle("has-unsaved", unsaved);
    }
    drawDivisions(desk);
  };
  desk.draw = async () => {
    if (!links.has(desk.tab)) desk.tab = desk.division.last_paired ? "rounds" : "players";
    if (desk.address !== location.pathname + location.search + location.hash)
      history.replaceState(null, "", desk.address);
    fill(byId("name"), desk.view.settings.name);
    for (const name of links.keys()) byId(`tab-${name}`).hidden = name !== desk.tab;
    desk.drawMenus();
    drawNextStep(desk);
    await tabs.find(({ name }) => name === desk.tab)?.draw();
  };
  addEventListener("popstate", () => {
    // An open dialog belongs to the current division, so Back must not change the division.
    if (all("dialog[open]").length) return history.pushState(null, "", desk.address);
    const { tab } = desk;
    desk.readAddress();
    if (!links.has(desk.tab)) desk.tab = tab; // "Skip to content" also changes the hash
    reportErrors(desk.draw);
  });
  askBeforeLeaving();
  desk.readAddress();
  await desk.draw();

  /** Refreshes the desk. If the user has lost access, reloads the page, which then says why. */
  async function refresh() {
    try {
      await desk.refresh();
    } catch (error) {
      if (!isShutOut(error)) throw error;
      location.reload();
    }
  }

  let seen = 0;
  followEvent(async ({ revision }) => {
    if (revision !== seen && (await reportErrors(refresh))) seen = revision;
  }, refresh);
}, byId("next"));

/** Warns before leaving with text in a dialog or a pasted roster, since neither is kept. */
function askBeforeLeaving() {
  const typedIn = new WeakSet();
  addEventListener("input", ({ target }) => {
    const dialog = target instanceof Element && target.closest("dialog");
    if (dialog) typedIn.add(dialog);
  });
  addEventListener("beforeunload", (event) => {
    const pasted = [...document.querySelectorAll("textarea")].some(({ value }) => value.trim());
    if (pasted || all("dialog[open]").some((dialog) => typedIn.has(dialog))) event.preventDefault();
  });
}

/** @param {Api["DivisionView"]} division */
function divisionStatus({ missing, schedule, over }) {
  if (missing) return `${missing} missing`;
  return over ? "" : schedule.length ? "to pair" : "no schedule";
}

/** @param {Desk} desk */
function drawDivisions(desk) {
  const divisions = desk.view.divisions.map((division) => ({
    id: division.id,
    name: division.name,
    status: divisionStatus(division),
    unsaved: isUnsaved(desk.tab, division.id),
  }));
  byId("divisions").hidden = !BY_DIVISION.includes(desk.tab) || divisions.length < 2;
  fillIfChanged(byId("divisions"), [divisions, desk.division.id], () => [
    h("span", {}, "Division"),
    ...divisions.map(({ id, name, status, unsaved }) => {
      const button = {
        id: `division-${id}`,
        class: unsaved && "has-unsaved",
        "aria-current": id === desk.division.id && "true",
        onclick: () => reportErrors(() => desk.openDivision(id)),
      };
      return h("button", button, `${name} `, status && badge(status, "caution"));
    }),
  ]);
}
