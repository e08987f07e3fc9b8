import { setUpAttendance } from "../attendance.js";
import { clubPath, pollWhileVisible, tonight } from "../club.js";
import { setUpGames } from "../games.js";
import { Night } from "../night.js";
import { setUpPairing } from "../pairing.js";
import { api } from "/static/core/api.js";
import { byId, find, h } from "/static/core/dom.js";
import { formDialog, labelled, textField } from "/static/core/fields.js";
import { reportErrors } from "/static/core/notices.js";

const date = find("#date", HTMLInputElement);
date.value = new URLSearchParams(location.search).get("date") ?? "";
const night = new Night((date.value ||= tonight()));
const parts = [setUpAttendance(night), setUpPairing(night), setUpGames(night)];

night.draw = () => {
  for (const draw of parts) draw();
  const report = find("#report", HTMLAnchorElement);
  report.href = `${clubPath}/night-${night.view.date}`;
  find("#pairings", HTMLAnchorElement).href = report.href;
  report.hidden = !night.view.present.length;
};

date.addEventListener("change", () => {
  if (!date.validity.valid) return;
  history.replaceState(null, "", date.value === tonight() ? "desk" : `?date=${date.value}`);
  reportErrors(() => night.refresh(date.value));
});
date.addEventListener("blur", () => date.validity.valid || (date.value = night.view.date));

byId("notes").addEventListener("click", () => {
  const { word, phony, note } = night.view.notes;
  const content = [
    textField("word", "Word of the week", word, { placeholder: "The best bingo, if left empty" }),
    textField("phony", "Phony of the week", phony),
    labelled("For the report", h("textarea", { name: "note", rows: 4, maxlength: 2000 }, note)),
  ];
  formDialog("The night’s notes", content, "Save", ({ word, phony, note }) =>
    night.change((at) => api.put("/clubs/{club}/nights/{date}/notes", at, { word, phony, note })),
  );
});

pollWhileVisible(() => date.validity.valid && reportErrors(() => night.refresh(date.value)));
reportErrors(async () => {
  await night.roster.refresh();
  await night.refresh();
  const isUnderWay = night.view.games.length > 0 && innerWidth <= 720;
  find("#arrivals", HTMLDetailsElement).open = !isUnderWay;
}, byId("ticks"));
