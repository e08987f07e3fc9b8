/** The dialogs of the Players tab: entering, editing and withdrawing players, and more. */

import { api, ApiError } from "/static/core/api.js";
import { fill, h } from "/static/core/dom.js";
import {
  actionButton,
  fields,
  filesOf,
  formDialog,
  labelled,
  numberField,
  numberOrNull,
  selectField,
  textField,
} from "/static/core/fields.js";
import { field } from "/static/core/forms.js";
import { eventId } from "./event-page.js";
import { parseIntegers, summarisePerson } from "./format.js";
import { fromTemplate } from "./templates.js";

/** @typedef {import("./desk.js").Desk} Desk */

// Pasted text with tabs or headings is previewed like a file, since its layout must be guessed.
const HAS_COLUMNS = /\t|^.*\b(name|surname|player|rating)\b[^\d\n]*$/im;

/**
 * @param {Desk} desk
 * @param {Record<string, string>} values
 * @param {HTMLFormElement} form
 */
export async function enterRoster(desk, { roster, first_round: first, missed }, form) {
  const [file] = filesOf(form);
  if (file && roster.trim())
    throw new ApiError("paste a roster or choose a file, but not both", 422);
  if (file) {
    const stored = await desk.upload("roster", file);
    if (!stored) field(form, "file").value = "";
    return stored;
  }
  if (!first && HAS_COLUMNS.test(roster))
    return desk.upload("roster", new File([roster], "The pasted roster"));
  const late = { first_round: numberOrNull(first), missed_spread: numberOrNull(missed) };
  return desk.run({ action: "enter", roster, division: desk.division.id, ...late });
}

/** @param {Desk} desk */
export function addPlayers(desk) {
  const { last_paired: paired, in_play: round } = desk.division;
  const title = paired ? "Add a late arrival" : "Add players";
  const content = paired
    ? addMissedOptions(desk, fromTemplate("late-arrival", { first_round: round }))
    : fromTemplate("add-players");
  return formDialog(title, [content], "Enter", enterRoster.bind(null, desk));
}

/** @param {Desk} desk */
export async function fillInRatings(desk) {
  const lists = await api.get("/ratings");
  const options = lists.map(({ id, name }) => [id, name]);
  const content = [
    fromTemplate("fill-in"),
    options.length > 0 && selectField("list", "Or a list on this site", [["", "None"], ...options]),
  ];
  await formDialog("Fill in ratings", content, "Fill in", ({ list }, form) => {
    const [file] = filesOf(form);
    if (!file && !list) throw new ApiError("choose a rating list", 422);
    return file ? desk.upload("ratings", file) : fillInFromSite(desk, list);
  });
}

/**
 * Fills in ratings from a list on this site, after asking about any uncertain matches.
 * @param {Desk} desk
 * @param {string} list
 */
async function fillInFromSite(desk, list) {
  const params = { ratings: list, event: eventId };
  const questions = await api.get("/ratings/{ratings}/questions/{event}", params);
  /** @param {Api["FillInAnswer"][]} answers */
  const send = (answers) =>
    desk.runConfirmed(() =>
      api.post("/events/{event}/ratings-from/{ratings}", params, { answers }),
    );
  if (!questions.length) return send([]);
  const lists = questions.map(({ player, name, candidates }) => {
    const none = ["", candidates.length > 1 ? "None of these" : "Not on the list"];
    const people = candidates.map((x) => [`${x.id}`, `${x.name}: ${summarisePerson(x)}`]);
    return selectField(`${player}`, name, [none, ...people]);
  });
  const hint = "These players may be on the list. The person whom you choose gets their games.";
  const content = [h("p", {}, hint), lists];
  const answered = await formDialog("Who are these players?", content, "Fill in", (chosen) =>
    send(questions.map(({ player }) => ({ player, person: numberOrNull(chosen[player]) }))),
  );
  return answered !== "";
}

/** @param {Desk} desk */
export function editDivisions(desk) {
  const ratings = desk.view.divisions
    .flatMap(({ players }) => players.map(({ rating }) => rating))
    .sort((a, b) => b - a);
  const started = desk.view.divisions.some(({ last_paired: paired }) => paired);
  const preview = h("p", { class: "muted", role: "status" });
  const sizes = h("input", { name: "sizes", "aria-label": "Sizes", oninput: describe });

  function describe() {
    let start = 0;
    const parts = (sizes.value.match(/\d+/g) ?? []).map((size, n) => {
      const band = ratings.slice(start, (start += Number(size)));
      return `${String.fromCharCode(65 + n)}: ${band[0] ?? "nobody"} to ${band.at(-1) || "unrated"}`;
    });
    const total = `That is ${start} of ${ratings.length} players.`;
    fill(preview, parts.length > 0 && `${parts.join(". ")}. ${total}`);
  }

  /**
   * Suggests equal sizes. Only the last may be odd, so that there is at most one bye.
   * @param {{ target: HTMLInputElement }} event
   */
  function suggestSizes({ target }) {
    const [count, games] = [Math.min(Number(target.value), 26), Math.floor(ratings.length / 2)];
    const size = (/** @type {number} */ n) =>
      2 * (Math.floor(games / count) + Number(n < games % count)) +
      (n === count - 1 ? ratings.length % 2 : 0);
    sizes.value = Array.from({ length: count }, (_, n) => size(n)).join(", ");
    describe();
  }

  const { id, name } = desk.division;
  const removal = /** @type {const} */ ({ action: "remove-division", division: id });
  /** @param {() => void} close */
  const content = (close) => [
    !started && [
      h("h3", {}, "Split the field by rating"),
      fields(
        numberField("count", "Divisions", "", { min: 1, max: 26, oninput: suggestSizes }),
        labelled("Sizes, from the top", sizes),
      ),
      preview,
    ],
    fields(
      textField("name", `Rename division ${name}`, name, { required: true }),
      textField("another", "Add a division called"),
    ),
    desk.view.divisions.length > 1 && removeButton(desk, `Remove division ${name}`, removal, close),
  ];
  return formDialog("Divisions", content, "Save", async (values) => {
    if (values.sizes?.trim())
      await desk.run({ action: "split", sizes: parseIntegers(values.sizes) });
    if (values.name !== name)
      await desk.run({ action: "change-division", division: id, name: values.name });
    if (values.another.trim()) await desk.run({ action: "add-division", name: values.another });
  });
}

/** @param {Desk} desk */
export function assignClasses(desk) {
  const hint = "Bands of rating for class prizes, with A the highest. 0 takes them away.";
  const input = numberField("count", "Number of classes", 2, { max: 26, required: true, hint });
  return formDialog("Classes", [input], "Assign", ({ count }) =>
    desk.run({ action: "classes", division: desk.division.id, count: Number(count) }),
  );
}

/**
 * @param {Desk} desk
 * @param {Api["EventPlayerView"]} player
 */
export function editPlayer(desk, player) {
  /** @type {Record<string, unknown>} */
  const before = { ...player, division: desk.division.id };
  const { id, rating, board } = player;
  const inputs = fromTemplate("player", { ...player, rating: rating || "", board: board || "" });
  for (const division of desk.view.divisions)
    field(inputs, "division").append(h("option", { value: division.id }, division.name));
  field(inputs, "division").value = `${desk.division.id}`;
  /** @param {() => void} close */
  const content = (close) => [
    inputs,
    removeButton(desk, "Remove from the event", { action: "remove-player", player: id }, close),
  ];
  return formDialog(`Edit ${player.name}`, content, "Save", (values) => {
    const now = Object.entries({
      ...values,
      rating: Number(values.rating),
      board: Number(values.board),
      division: Number(values.division),
      career_games: numberOrNull(values.career_games),
    });
    const changes = Object.fromEntries(now.filter(([name, value]) => value !== before[name]));
    return desk.run({ action: "change-player", player: player.id, ...changes });
  });
}

/**
 * @param {Desk} desk
 * @param {Api["EventPlayerView"]} player
 */
export function withdraw(desk, { id, name }) {
  const content = [addMissedOptions(desk, fromTemplate("withdraw"))];
  return formDialog(`Withdraw ${name}`, content, "Withdraw", ({ start, back, missed }) => {
    const rounds = { start: numberOrNull(start), back: numberOrNull(back) };
    return desk.run({ action: "withdraw", player: id, ...rounds, missed_spread: Number(missed) });
  });
}

/**
 * @param {Desk} desk
 * @param {Api["EventPlayerView"]} player
 */
export function bringBack(desk, player) {
  const input = numberField("round", "Plays from round", player.away, { min: 1, required: true });
  return formDialog(`Bring back ${player.name}`, [input], "Bring back", ({ round }) =>
    desk.run({ action: "return", player: player.id, round: Number(round) }),
  );
}

/** @type {(desk: Desk, form: HTMLElement) => HTMLElement} Adds options for missed rounds. */
function addMissedOptions({ view }, form) {
  const spread = view.settings.forfeit_spread;
  const loss = h("option", { value: -spread }, `A loss by ${spread}`);
  fill(field(form, "missed"), loss, h("option", { value: 0 }, "Not counted"));
  return form;
}

/** @type {(desk: Desk, label: string, command: import("./desk.js").Command, close: () => void) => HTMLElement} */
function removeButton(desk, label, command, close) {
  const remove = async () => (await desk.run(command)) && close();
  return h("p", {}, actionButton(label, remove, "little danger"));
}
