import { Desk } from "../desk.js";
import { isUnsaved } from "../drafts.js";
import { filesTab } from "../files-tab.js";
import { historyTab } from "../history-tab.js";
import { drawNextStep } from "../next-step.js";
import { playersTab } from "../players-tab.js";
import { prizesTab } from "../prizes-tab.js";
import { roundsTab } from "../rounds-tab.js";
import { scheduleTab } from "../schedule-tab.js";
import { settingsTab } from "../settings-tab.js";
import { shareTab } from "../share-tab.js";
import { eventPath, showTrouble } from "../event-page.js";
import { get, ApiError } from "/static/core/api.js";
import { follow } from "/static/core/connection.js";
import { all, byId, fill, h, fillIfChanged } from "/static/core/dom.js";
import { reportErrors } from "/static/core/notices.js";

const TABS = {
  players: playersTab,
  schedule: scheduleTab,
  rounds: roundsTab,
  prizes: prizesTab,
  settings: settingsTab,
  share: shareTab,
  files: filesTab,
  history: historyTab,
};
const BY_DIVISION = ["players", "schedule", "rounds", "prizes", "files"];

reportErrors(async () => {
  const desk = new Desk(await get(`${eventPath}/desk`));
  const links = new Map(all("#tabs a").map((link) => [link.getAttribute("href")?.slice(1), link]));
  const tabs = Object.entries(TABS).flatMap(([name, make]) =>
    links.has(name) ? { name, draw: make(desk) } : [],
  );

  desk.drawMenus = () => {
    for (const [name = "", link] of links) {
      const divisions = [0, ...desk.view.divisions.map(({ id }) => id)];
      link.ariaCurrent = name === desk.tab ? "true" : null;
      link.classList.toggle(
        "has-unsaved",
        divisions.some((id) => isUnsaved(name, id)),
      );
    }
    drawDivisions(desk, BY_DIVISION.includes(desk.tab));
  };
  desk.draw = async () => {
    if (!links.has(desk.tab)) desk.tab = desk.division.last_paired ? "rounds" : "players";
    if (desk.address !== location.pathname + location.search + location.hash)
      history.replaceState(null, "", desk.address);
    fill(byId("name"), desk.view.settings.name);
    for (const name of links.keys()) byId(`tab-${name}`).hidden = name !== desk.tab;
    desk.drawMenus();
    drawNextStep(desk, desk.tab);
    await tabs.find(({ name }) => name === desk.tab)?.draw();
  };
  addEventListener("popstate", () => {
    // A dialog's form is about the division that it was opened in.
    if (all("dialog[open]").length) return history.pushState(null, "", desk.address);
    const { tab } = desk;
    desk.readAddress();
    if (!links.has(desk.tab)) desk.tab = tab; // as after the link that skips to the content
    reportErrors(desk.draw);
  });
  askBeforeLeaving();
  desk.readAddress();
  await desk.draw();

  /** Someone who has lost their place at the desk is shown why, in place of the desk. */
  async function refresh() {
    try {
      await desk.refresh();
    } catch (error) {
      if (!(error instanceof ApiError && [403, 404].includes(error.status))) throw error;
      location.reload();
    }
  }

  let [seen, troubled] = [0, ""];
  follow(
    eventPath,
    async ({ revision }) => {
      if (revision !== seen && (await reportErrors(refresh))) seen = revision;
    },
    (trouble) => {
      showTrouble(trouble);
      if (trouble && trouble !== troubled) refresh().catch(() => {});
      troubled = trouble;
    },
  );
}, byId("next"));

/** The forms of the tabs keep their own drafts, but a dialog and a pasted roster do not. */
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
function need({ missing, schedule, over }) {
  if (missing) return `${missing} missing`;
  return over ? "" : schedule.length ? "to pair" : "no schedule";
}

/**
 * @param {Desk} desk
 * @param {boolean} wanted
 */
function drawDivisions(desk, wanted) {
  const divisions = desk.view.divisions.map((one) => ({
    id: one.id,
    name: one.name,
    need: need(one),
    unsaved: isUnsaved(desk.tab, one.id),
  }));
  byId("divisions").hidden = !wanted || divisions.length < 2;
  fillIfChanged(byId("divisions"), [divisions, desk.division.id], () => [
    h("span", {}, "Division"),
    ...divisions.map(({ id, name, need, unsaved }) =>
      h(
        "button",
        {
          id: `division-${id}`,
          class: unsaved && "has-unsaved",
          "aria-current": id === desk.division.id && "true",
          onclick: () => reportErrors(() => desk.switchTo(id)),
        },
        `${name} `,
        need && h("span", { class: "badge caution" }, need),
      ),
    ),
  ]);
}
