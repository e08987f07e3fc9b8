/** Entering results from the keyboard alone. */

import { Refusal } from "../lib/api.js";
import { all, byId, fill, find, h } from "../lib/dom.js";
import { field, form, valuesOf } from "../lib/forms.js";
import { keep, recalled } from "../lib/kept.js";
import { sentence } from "../lib/words.js";
import { numbered } from "./desk.js";
import { matching } from "./names.js";
import { alone, isSure, record } from "./words.js";

const HINT =
  "Enter moves on, and saves after the second score. Or type it all at once: 3 412 7 388.";
const WHO = String.raw`(#?\d+|[^\d\s-]\S*(?: [^\d\s-]\S*)*)`;
const WHOLE_LINE = new RegExp(String.raw`^${WHO} (-?\d+)(?: ${WHO})? (-?\d+)(?: ([-+]?\d+))?$`);
const ECHOES = 3;

/** @typedef {{ game: Api["PairedGame"], player: Api["Entrant"], opponent: Api["Entrant"] }} Found */

export class ScoreEntry {
  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.form = form("entry");
    this.who = field(this.form, "who");
    this.alwaysCheck = find("#always-check", HTMLInputElement);
    this.alwaysCheck.checked = Boolean(recalled("check-spread"));
    /** @type {Api["RoundView"]} */
    this.view = { round: 0, games: [], unpaired: [] };
    /** @type {Api["PairedGame"] | null} As it was when it was picked for correcting. */
    this.picked = null;
    this.place = "";

    this.alwaysCheck.addEventListener("change", () =>
      keep("check-spread", this.alwaysCheck.checked),
    );
    this.who.addEventListener("input", () => ((this.picked = null), this.describe()));
    addEventListener(
      "beforeunload",
      (event) => all("#echoes .notice").length && event.preventDefault(),
    );
    this.form.addEventListener("keydown", (key) => this.onKey(key));
    this.form.addEventListener("submit", (event) => (event.preventDefault(), this.save()));
  }

  /** @param {Api["RoundView"]} view */
  show(view) {
    const place = `${this.desk.division.id} ${view.round}`;
    const appears = this.form.hidden || place !== this.place;
    if (place !== this.place) {
      this.put({}); // or what was typed would go to another opponent
      for (const line of all("#echoes li:not(.notice)")) line.remove();
    }
    this.place = place;
    this.view = view;
    this.form.hidden = !view.games.some(({ kind }) => kind === "game");
    if (appears && matchMedia("(pointer: fine)").matches) this.who.focus({ preventScroll: true });
    this.describe();
  }

  /** @param {Api["PairedGame"]} game */
  pick(game) {
    const player = this.desk.division.players.find(({ id }) => id === game.players[0]);
    const [[score, against], [word, their_word]] = [game.scores, game.words];
    this.put({ who: player?.number, score, against, word, their_word });
    this.picked = game;
    this.form.scrollIntoView({ block: "center" });
    field(this.form, "score").select();
    field(this.form, "score").focus();
  }

  /** @param {Record<string, unknown>} values */
  put(values) {
    for (const name of Object.keys(valuesOf(this.form)))
      field(this.form, name).value = `${values[name] ?? ""}`;
    this.picked = null;
    this.describe();
  }

  /** @param {KeyboardEvent} key */
  onKey(key) {
    if (key.key === "Escape") return (this.put({}), this.who.focus());
    if (key.key !== "Enter" || !(key.target instanceof HTMLInputElement)) return;
    const { name, value } = key.target;
    if (name === "who" && WHOLE_LINE.test(tidy(value))) return;
    const next = { who: "score", score: "against", against: this.alwaysCheck.checked && "spread" }[
      name
    ];
    if (!next) return;
    key.preventDefault();
    if (name === "who" && !value.trim()) return document.getElementById("go")?.focus();
    if (name === "who" && typeof this.lookUp(value) === "string") return this.who.select();
    field(this.form, next).focus();
    field(this.form, next).select();
  }

  /**
   * @param {string} typed
   * @returns {Found | string} Or why not.
   */
  lookUp(typed) {
    const { players } = this.desk.division;
    const matches = matching(players, typed);
    if (!matches.length) {
      const home =
        /\D/.test(typed.trim()) &&
        this.desk.view.divisions.find((one) => matching(one.players, typed).length);
      return `Nobody in this division is “${tidy(typed)}”.${home ? ` Try division ${home.name}.` : ""}`;
    }
    if (matches.length > 1)
      return `That could be ${matches.slice(0, 4).map(numbered).join(" or ")}${matches.length > 4 ? "…" : "."}`;
    const [player] = matches;
    const game = this.view.games.find((one) => one.players.includes(player.id));
    const opponent = players.find(({ id }) => id !== player.id && game?.players.includes(id));
    if (!game || !opponent)
      return `${numbered(player)} has no game: ${game ? alone(game).toLowerCase() : "unpaired"}.`;
    return { game, player, opponent };
  }

  /** After an old score is mended, the next slip is easily typed into the same round. */
  aside() {
    const [shown, due] = [this.view.round, this.desk.division.in_play];
    return shown < due && due <= this.desk.division.last_paired
      ? `This is ${this.desk.roundName(shown)}, and ${this.desk.roundName(due)} is in play. `
      : "";
  }

  describe() {
    const typed = WHOLE_LINE.exec(tidy(this.who.value))?.[1] ?? this.who.value;
    const found = typed.trim() ? this.lookUp(typed) : HINT;
    const [ours, theirs] = typeof found === "string" ? [] : [found.player, found.opponent];
    fill(byId("ours"), ours ? ours.name : "Their score");
    fill(byId("theirs"), theirs ? theirs.name : "Opponent’s score");
    fill(byId("our-word"), ours ? `High word, #${ours.number}` : "Their high word");
    fill(byId("their-word"), theirs ? `High word, #${theirs.number}` : "Opponent’s high word");
    const text = this.aside() + (typeof found === "string" ? found : inWords(found));
    if (byId("found").textContent !== text) fill(byId("found"), text);
  }

  /** The form is emptied at once, so that the next result can be typed while this one is sent. */
  async save() {
    const [typed, picked, place] = [valuesOf(this.form), this.picked, this.place];
    if (!typed.who.trim()) return this.who.focus();
    this.put({});
    this.who.focus();
    const entry = [typed.who, typed.score, typed.against].join(" ").trim();
    const waiting = h("li", { class: "notice" }, `Not saved yet (${entry}). Keep this page open.`);
    byId("echoes").prepend(waiting);
    try {
      const outcome = await this.send(typed, picked).finally(() => waiting.remove());
      if (!outcome) {
        this.echo(h("li", { class: "problem" }, `Not saved (${entry}).`));
        return this.putBack(typed, picked);
      }
      const records = outcome.records.map((line) => `${line.name} is ${record(line)}`);
      this.echo(h("li", {}, `${outcome.message}. `, h("b", {}, `${records.join("; ")}.`)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.echo(
        h(
          "li",
          { class: "problem", role: "alert" },
          `Not saved (${entry}). ${sentence(error.message)}`,
        ),
      );
      if (place === this.place) this.putBack(typed, picked);
      if (error.status === 409) await this.desk.refresh();
    }
  }

  /**
   * @param {Record<string, string>} typed
   * @param {Api["PairedGame"] | null} picked
   */
  async send(typed, picked) {
    const line = WHOLE_LINE.exec(tidy(typed.who));
    const [who, ours, named, theirs, spread] = line?.slice(1) ?? [
      typed.who,
      typed.score,
      "",
      typed.against,
      typed.spread,
    ];
    const found = this.lookUp(who);
    if (typeof found === "string") throw new Refusal(found, 422);
    const { game, player, opponent } = found;
    if (named && !matching(this.desk.division.players, named).includes(opponent))
      throw new Refusal(`${numbered(player)} plays ${numbered(opponent)}, not ${named}`, 422);
    const [score, against] = [whole(ours, "the first score"), whole(theirs, "the second score")];
    const seen = fromSide(picked ?? game, player);
    const differs = seen.length && `${seen}` !== `${[score, against]}`;
    if (
      differs &&
      !picked &&
      !(await isSure(`${this.aside()}${inWords(found)} This makes it ${score}–${against}`))
    )
      return false;
    /** @type {(text: string, seat: number) => string} A word that was rubbed out is taken away. */
    const word = (text, seat) => text || (picked?.words[seat] ? "-" : "");
    return this.desk.act({
      action: "score",
      round: this.view.round,
      player: player.id,
      opponent: opponent.id,
      score,
      against,
      spread: spread?.trim() ? whole(spread, "the spread") : null,
      word: word(typed.word, 0),
      their_word: word(typed.their_word, 1),
      replacing: seen,
    });
  }

  /**
   * @param {Record<string, string>} typed
   * @param {Api["PairedGame"] | null} picked
   */
  putBack(typed, picked) {
    if (this.who.value) return;
    this.put(typed);
    this.picked = picked;
    this.who.focus();
    this.who.select();
  }

  /** @param {HTMLElement} line */
  echo(line) {
    byId("echoes").prepend(line);
    all("#echoes li:not(.notice, .problem)")[ECHOES]?.remove();
    all("#echoes .problem")[ECHOES]?.remove();
  }
}

/** @param {string} text */
const tidy = (text) => text.trim().replaceAll(/\s+/g, " ");

/**
 * @param {string} text
 * @param {string} what
 */
function whole(text, what) {
  if (/^[-+]?\d{1,4}$/.test(text.trim())) return Number(text);
  throw new Refusal(`${what} ${text.trim() ? `is ${text}, which cannot be` : "is missing"}`, 422);
}

/**
 * @param {Api["PairedGame"]} game
 * @param {Api["Entrant"]} player
 */
const fromSide = (game, player) =>
  game.players[0] === player.id ? game.scores : game.scores.toReversed();

/** @param {Found} found */
function inWords({ game, player, opponent }) {
  const scores = fromSide(game, player);
  const where = game.board ? ` at board ${game.board}` : "";
  return `${numbered(player)} v ${numbered(opponent)}${where}${scores.length ? ` already has ${scores.join("–")}` : ""}.`;
}
