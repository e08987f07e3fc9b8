/** Pairing a round: by the schedule, another way, by hand, or onto the site's boards. */

import { call, get, ApiError } from "/static/core/api.js";
import { h } from "/static/core/dom.js";
import { formDialog, selectField, fields, numberField, listDialog } from "/static/core/fields.js";
import { toast } from "/static/core/notices.js";
import { pluralize, sentence } from "/static/core/format.js";
import { numbered } from "./desk.js";
import { planFields, planOf, SWISS } from "./round-plans.js";
import { eventPath } from "./event-page.js";

/** @typedef {import("./desk.js").Desk} Desk */

/**
 * If the schedule's way is blocked, the reason is shown beside the choices that would relax it.
 * @param {Desk} desk
 * @param {number} round
 */
export async function pairRound(desk, round) {
  try {
    if (await desk.act({ action: "pair", division: desk.division.id, round }))
      await desk.open(round);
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
  const { choices, details } = planFields(planned.method === "manual" ? SWISS : planned);
  const content = () => [
    obstacle && h("p", { class: "notice" }, obstacle),
    fields(choices),
    details,
  ];
  return formDialog(`Pair round ${round}`, content, "Pair", async (values) => {
    const command = { action: "pair", division: desk.division.id, round, plan: planOf(values) };
    return (await desk.act(command)) && desk.open(round);
  });
}

/**
 * @param {Desk} desk
 * @param {Api["EventRoundView"]} view
 * @param {number} [first]
 */
export function pairByHand(desk, { round, unpaired }, first = unpaired[0]) {
  const free = new Set(unpaired);
  /** @type {[string, string][]} */
  const players = desk.division.players
    .toSorted((a, b) => Number(free.has(b.id)) - Number(free.has(a.id)))
    .map((one) => [`${one.id}`, numbered(one) + (free.has(one.id) ? ", unpaired" : "")]);
  const second = unpaired.find((id) => id !== first) ?? "";
  const content = () => [
    selectField("player", "Player", players, first ?? players[0][0]),
    selectField("opponent", "Plays", [["", "Nobody: has the bye"], ...players], second),
    h("p", { class: "muted" }, "If both had opponents already, those two meet each other."),
  ];
  return formDialog(`Pair by hand in ${desk.roundName(round)}`, content, "Pair", (values) =>
    desk.act({
      action: "meet",
      round,
      player: Number(values.player),
      opponent: Number(values.opponent) || null,
    }),
  );
}

/**
 * @param {Desk} desk
 * @param {number} round
 */
export async function playOnBoards(desk, round) {
  /** @type {Api["Choices"]} */
  const choices = await get("/choices");
  /** @type {[string, string][]} */
  const lists = choices.word_lists.map(({ name }) => [name, name]);
  const content = () => [
    h(
      "p",
      {},
      "Each player must first enter their code (see Share) under My game, and then finds their board there. Clocks start at once, and results fill themselves in.",
    ),
    fields(
      selectField(
        "rules",
        "Rules",
        choices.rule_sets.map(({ name, title }) => [name, title]),
      ),
      selectField("word_list", "Word list", [["", "The round’s own"], ...lists]),
      numberField("minutes", "Minutes each", 25, { max: 600, required: true }),
    ),
  ];
  await formDialog(
    `Play ${desk.roundName(round)} online`,
    content,
    "Start the games",
    async (values) => {
      const terms = {
        rules: values.rules,
        word_list: values.word_list || null,
        minutes: Number(values.minutes),
      };
      /** @type {Api["OnlineRoundStarted"]} */
      const { games, waiting } = await call("POST", `${eventPath}/boards`, {
        division: desk.division.id,
        round,
        terms,
      });
      const started = `${pluralize(games, "game")} started`;
      if (waiting.length)
        listDialog(`${started}. These players have not entered their codes`, waiting);
      else toast(`${started}.`);
      await desk.refresh();
    },
  );
}
