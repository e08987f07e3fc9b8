/** Enters the members of a club that the director organises as players of the event. */

import { api } from "/static/core/api.js";
import { badge, fill, h, spacedRow } from "/static/core/dom.js";
import { actionButton, formDialog } from "/static/core/fields.js";
import { reportErrors } from "/static/core/notices.js";
import { eventId } from "./event-page.js";

const HINT =
  "Members are entered with their club ratings. A member whose account is linked to their club record needs no code.";

/** @type {Promise<Api["ClubView"][]> | undefined} */
let clubs;

/**
 * Returns an "Add from" button for each of the first three clubs that the user organises.
 * @param {import("./desk.js").Desk} desk
 * @param {string} look
 */
export function clubButtons(desk, look) {
  const place = h("span", { class: "row" });
  reportErrors(async () => {
    const known = await (clubs ??= api.get("/clubs"));
    const own = known.filter(({ organiser }) => organiser).slice(0, 3);
    for (const club of own) {
      const label = `Add from ${club.settings.name}`;
      place.append(actionButton(label, () => chooseMembers(desk, club), look));
    }
  });
  return place;
}

/**
 * @param {import("./desk.js").Desk} desk
 * @param {Api["ClubView"]} club
 */
async function chooseMembers(desk, club) {
  const { members } = await api.get("/clubs/{club}/members", { club: club.id });
  const entered = new Set(desk.view.divisions.flatMap((x) => x.players.map(({ name }) => name)));
  const offered = members.filter(({ name, same_as: merged }) => !merged && !entered.has(name));
  const nobody = h("p", { class: "muted" }, "Nobody is left to add.");
  const content = [h("p", {}, HINT), offered.length ? memberChecklist(offered) : nobody];
  await formDialog("Who is playing?", content, "Enter", (ticked) => {
    const chosen = { members: Object.keys(ticked).map(Number), division: desk.division.id };
    const params = { event: eventId, club: club.id };
    return desk.runConfirmed((sure) =>
      api.post("/events/{event}/players-from/{club}", params, { ...chosen, sure }),
    );
  });
}

/** @param {Api["ClubMemberView"][]} offered */
function memberChecklist(offered) {
  const list = h("div", { class: "checklist", translate: "no" }, offered.map(memberCheckbox));
  const boxes = [...list.querySelectorAll("input")];
  const selectAll = h("input", { type: "checkbox" });
  const count = h("span", { class: "muted", role: "status" });
  const recount = () => {
    const ticked = boxes.filter(({ checked }) => checked).length;
    selectAll.checked = ticked === boxes.length;
    selectAll.indeterminate = ticked > 0 && !selectAll.checked;
    fill(count, `${ticked} of ${boxes.length} ticked`);
  };
  selectAll.addEventListener("change", () => {
    for (const box of boxes) box.checked = selectAll.checked;
    recount();
  });
  list.addEventListener("change", recount);
  recount();
  return [spacedRow(h("label", { class: "check" }, selectAll, "All"), count), list];
}

/** @param {Api["ClubMemberView"]} member */
function memberCheckbox({ id, name, visitor, rating_now: rating, provisional }) {
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", name: `${id}` }),
    h("span", { class: "grow" }, name, " ", visitor && badge("visitor")),
    h("span", { class: "muted small nowrap" }, provisional && "provisional ", rating || "unrated"),
  );
}
