/** Pairs a round by the schedule, by another method or by hand, and starts its games online. */

import { api, ApiError } from "/static/core/api.js";
import { h } from "/static/core/dom.js";
import { fields, formDialog, listDialog, numberField, selectField } from "/static/core/fields.js";
import { pluralize, sentence } from "/static/core/format.js";
import { toast } from "/static/core/notices.js";
import { eventId } from "./event-page.js";
import { nameAndNumber } from "./format.js";
import { planFields, readPlan, SWISS } from "./round-plans.js";

/** @typedef {import("./desk.js").Desk} Desk */

/**
 * Pairs a round by the schedule. If that fails, shows why, and offers other methods.
 * @param {Desk} desk
 * @param {number} round
 */
export async function pairRound(desk, round) {
  try {
    if (await desk.run({ action: "pair", division: desk.division.id, round }))
      await desk.openRound(round);
  } catch (error) {
    const blocked = error instanceof ApiError && error.status === 422;
    if (!blocked || round > desk.division.schedule.length) throw error;
    await pairAnotherWay(desk, round, sentence(error.message));
  }
}

/**
 * @param {Desk} desk
 * @param {number} round
 */
export function pairAnotherWay(desk, round, obstacle = "") {
  const planned = desk.division.schedule[round - 1] ?? SWISS;
  const plan = planFields(
    "plan",
    planned.method === "manual" ? { ...planned, method: "swiss" } : planned,
  );
  const content = [obstacle && h("p", { class: "notice" }, obstacle), plan];
  return formDialog(`Pair round ${round}`, content, "Pair", async (values) => {
    const pairing = { division: desk.division.id, round, plan: readPlan(values) };
    return (await desk.run({ action: "pair", ...pairing })) && desk.openRound(round);
  });
}

/**
 * @param {Desk} desk
 * @param {Api["EventRoundView"]} view
 * @param {number} [first]
 */
export function pairByHand(desk, { round, unpaired }, first = unpaired[0]) {
  const free = new Set(unpaired);
  const players = desk.division.players
    .toSorted((a, b) => Number(free.has(b.id)) - Number(free.has(a.id)))
    .map((x) => [`${x.id}`, nameAndNumber(x) + (free.has(x.id) ? ", unpaired" : "")]);
  const second = unpaired.find((id) => id !== first) ?? "";
  const content = [
    selectField("player", "Player", players, first ?? players[0][0]),
    selectField("opponent", "Plays", [["", "Nobody: has the bye"], ...players], second),
    h("p", { class: "muted" }, "If both had opponents already, those two meet each other."),
  ];
  return formDialog(`Pair by hand in ${desk.roundName(round)}`, content, "Pair", (values) => {
    const [player, opponent] = [Number(values.player), Number(values.opponent) || null];
    return desk.run({ action: "meet", round, player, opponent });
  });
}

/**
 * @param {Desk} desk
 * @param {number} round
 */
export async function playOnline(desk, round) {
  const choices = await api.get("/choices");
  const lists = choices.word_lists.map(({ name }) => name);
  const ruleSets = choices.rule_sets.map(({ name, title }) => [name, title]);
  const hint =
    "Each player must first enter their code (see Share) under My game, and then finds their board there. Clocks start at once, and results fill themselves in.";
  const content = [
    h("p", {}, hint),
    fields(
      selectField("rules", "Rules", ruleSets),
      selectField("word_list", "Word list", [["", "The round’s own"], ...lists]),
      numberField("minutes", "Minutes each", 25, { max: 600, required: true }),
    ),
  ];
  const title = `Play ${desk.roundName(round)} online`;
  await formDialog(title, content, "Start the games", async ({ rules, word_list, minutes }) => {
    const terms = { rules, word_list: word_list || null, minutes: Number(minutes) };
    const body = { division: desk.division.id, round, terms };
    const { games, waiting } = await api.post("/events/{event}/boards", { event: eventId }, body);
    const started = `${pluralize(games, "game")} started`;
    if (waiting.length)
      listDialog(`${started}. These players have not entered their codes`, waiting);
    else toast(`${started}.`);
    await desk.refresh();
  });
}
