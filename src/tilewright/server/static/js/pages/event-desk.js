import { Desk } from "../events/desk.js";
import { filesTab } from "../events/files-tab.js";
import { historyTab } from "../events/history-tab.js";
import { drawNextStep } from "../events/next-step.js";
import { playersTab } from "../events/players-tab.js";
import { prizesTab } from "../events/prizes-tab.js";
import { roundsTab } from "../events/rounds-tab.js";
import { scheduleTab } from "../events/schedule-tab.js";
import { settingsTab } from "../events/settings-tab.js";
import { shareTab } from "../events/share-tab.js";
import { eventPath, showTrouble } from "../events/words.js";
import { get } from "../lib/api.js";
import { follow } from "../lib/connection.js";
import { all, byId, fill, h, refill } from "../lib/dom.js";
import { attempt } from "../lib/notices.js";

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

attempt(async () => {
  const desk = new Desk(await get(`${eventPath}/desk`));
  const links = new Map(all("#tabs a").map((link) => [link.getAttribute("href")?.slice(1), link]));
  const tabs = Object.entries(TABS).flatMap(([name, make]) =>
    links.has(name) ? { name, draw: make(desk) } : [],
  );
  const usual = desk.division.last_paired ? "rounds" : "players";

  desk.draw = async () => {
    const open = links.has(location.hash.slice(1)) ? location.hash.slice(1) : usual;
    fill(byId("name"), desk.view.settings.name);
    for (const [name, link] of links) {
      link.ariaCurrent = name === open ? "true" : null;
      byId(`tab-${name}`).hidden = name !== open;
    }
    drawDivisions(desk, BY_DIVISION.includes(open));
    drawNextStep(desk, open);
    await tabs.find(({ name }) => name === open)?.draw();
  };
  addEventListener("hashchange", () => attempt(desk.draw));
  await desk.draw();

  let seen = 0;
  follow(
    eventPath,
    async ({ revision }) => {
      if (revision !== seen && (await attempt(desk.refresh))) seen = revision;
    },
    showTrouble,
  );
}, byId("next"));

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
  }));
  byId("divisions").hidden = !wanted || divisions.length < 2;
  refill(byId("divisions"), [divisions, desk.division.id], () => [
    h("span", {}, "Division"),
    ...divisions.map(({ id, name, need }) =>
      h(
        "button",
        {
          id: `division-${id}`,
          "aria-current": id === desk.division.id && "true",
          onclick: () => ((desk.divisionId = id), attempt(desk.draw)),
        },
        `${name} `,
        need && h("span", { class: "badge caution" }, need),
      ),
    ),
  ]);
}
