/** Entering the members of a club that the director organises. */

import { call, get } from "/static/core/api.js";
import { fill, h } from "/static/core/dom.js";
import { actionButton, formDialog } from "/static/core/fields.js";
import { reportErrors } from "/static/core/notices.js";
import { eventPath } from "./event-page.js";

/** @type {Promise<Api["ClubView"][]> | undefined} */
let clubs;

/**
 * A button for each such club.
 * @param {import("./desk.js").Desk} desk
 * @param {string} look
 */
export function clubButtons(desk, look) {
  const place = h("span", { class: "row" });
  reportErrors(async () => {
    /** @type {Api["ClubView"][]} */
    const known = await (clubs ??= get("/clubs"));
    const own = known.filter(({ organiser }) => organiser).slice(0, 3);
    fill(
      place,
      own.map((club) =>
        actionButton(`Add from ${club.settings.name}`, () => choose(desk, club), look),
      ),
    );
  });
  return place;
}

/**
 * @param {import("./desk.js").Desk} desk
 * @param {Api["ClubView"]} club
 */
async function choose(desk, club) {
  /** @type {Api["ClubRosterView"]} */
  const { members } = await get(`/clubs/${club.id}/members`);
  const entered = new Set(desk.view.divisions.flatMap((x) => x.players.map(({ name }) => name)));
  const offered = members.filter(({ name, same_as: merged }) => !merged && !entered.has(name));
  const content = () => [
    h(
      "p",
      {},
      "They come with their club ratings. Those who have claimed their record in the club, and had it confirmed, need no code.",
    ),
    ...(offered.length ? ticks(offered) : [h("p", { class: "muted" }, "Nobody is left to add.")]),
  ];
  await formDialog("Who is playing?", content, "Enter", (ticked) => {
    const chosen = { members: Object.keys(ticked).map(Number), division: desk.division.id };
    return desk.asking((sure) =>
      call("POST", `${eventPath}/players-from/${club.id}`, { ...chosen, sure }),
    );
  });
}

/** @param {Api["ClubMemberView"][]} offered */
function ticks(offered) {
  const list = h("div", { class: "checklist", translate: "no" }, offered.map(tick));
  const boxes = [...list.querySelectorAll("input")];
  const every = h("input", { type: "checkbox" });
  const count = h("span", { class: "muted", role: "status" });
  const recount = () => {
    const ticked = boxes.filter(({ checked }) => checked).length;
    every.checked = ticked === boxes.length;
    every.indeterminate = ticked > 0 && !every.checked;
    fill(count, `${ticked} of ${boxes.length} ticked`);
  };
  every.addEventListener("change", () => {
    for (const box of boxes) box.checked = every.checked;
    recount();
  });
  list.addEventListener("change", recount);
  recount();
  return [
    h("div", { class: "row space-between" }, h("label", { class: "check" }, every, "All"), count),
    list,
  ];
}

/** @param {Api["ClubMemberView"]} member */
function tick({ id, name, visitor, rating_now: rating, provisional }) {
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", name: `${id}` }),
    h("span", { class: "grow" }, name, " ", visitor && h("span", { class: "badge" }, "visitor")),
    h("span", { class: "muted small nowrap" }, provisional && "provisional ", rating || "unrated"),
  );
}
