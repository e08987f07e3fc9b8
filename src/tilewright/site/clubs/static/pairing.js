/** The section of the organiser's Night page that pairs the players who are free. */

import { api } from "/static/core/api.js";
import { button, byId, fill, find, h, fillIfChanged } from "/static/core/dom.js";
import { formDialog, selectField } from "/static/core/fields.js";
import { field, form, onSubmit, toOptions } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { clubPath } from "./club.js";

const ODD = { "sit-out": "Sits out", "two-boards": "Plays two boards" };

/** @param {import("./night.js").Night} night */
export function setUpPairing(night) {
  const [method, odd] = ["method", "odd"].map((name) => field(form("pairing"), name));
  const usual = { method: "strength", odd: "sit-out", ...loadLocal(`${clubPath}/pairing`) };
  const free = () => night.view.present.filter((x) => ["free", "sitting-out"].includes(x.state));
  /** @param {Api["ClubPairingRequest"]} request */
  const pair = (request) =>
    night.change((at) => api.post("/clubs/{club}/nights/{date}/pairings", at, request));
  method.value = usual.method;

  onSubmit("pairing", async (values) => {
    const [kind, who] = values.odd.split(":");
    Object.assign(usual, { method: values.method, odd: kind });
    saveLocal(`${clubPath}/pairing`, usual);
    await pair({ ...usual, odd_one: Number(who) || null });
    odd.value = kind;
    find("#arrivals", HTMLDetailsElement).open = innerWidth > 720;
  });

  byId("by-hand").addEventListener("click", () => {
    const busy = night.view.present.filter(({ state }) => state === "playing");
    const options = [...free(), ...busy].map((x) => [
      `${x.id}`,
      x.state === "playing" ? `${x.name} (on a second board)` : x.name,
    ]);
    const content = [
      selectField("one", "Player", options, options[0][0]),
      selectField("other", "Opponent", options, options[1][0]),
    ];
    formDialog("Pair by hand", content, "Pair", ({ one, other }) =>
      pair({ players: [Number(one), Number(other)] }),
    );
  });

  return () => {
    const [waiting, here] = [free(), night.view.present.filter(({ state }) => state !== "left")];
    const names = waiting.map((x) => (x.state === "free" ? x.name : `${x.name} (sitting out)`));
    fill(byId("free"), names.join(", ") || "Nobody.");
    fill(button("pair"), waiting.length > 1 ? `Pair these ${waiting.length}` : "Pair");
    button("pair").disabled = waiting.length < 2;
    button("by-hand").disabled = here.length < 2;
    find(".fields", HTMLElement, form("pairing")).hidden = waiting.length < 3;
    byId("odd").hidden = waiting.length % 2 === 0;
    const chosen = odd.value;
    const isNew = fillIfChanged(odd, names, () => [
      h("option", { value: "sit-out" }, "Sits out, in turn"),
      h("option", { value: "two-boards" }, "Two boards, in turn"),
      ...Object.entries(ODD).map(([kind, label]) => {
        const options = waiting.map((x) => [`${kind}:${x.id}`, `${x.name} ${label.toLowerCase()}`]);
        return h("optgroup", { label }, toOptions(options));
      }),
    ]);
    if (isNew) odd.value = chosen;
    if (!odd.value) odd.value = usual.odd;
  };
}
