/** Entering results from the keyboard alone. */

import { ApiError } from "/static/core/api.js";
import { all, byId, fill, find, h } from "/static/core/dom.js";
import { field, form, formValues } from "/static/core/forms.js";
import { saveLocal, loadLocal } from "/static/core/storage.js";
import { reportErrors } from "/static/core/notices.js";
import { sentence } from "/static/core/format.js";
import * as slips from "./slip-parser.js";
import { UnsavedSlips } from "./unsaved-slips.js";
import { agrees, record } from "./event-page.js";

const HINT =
  "Enter moves on, and saves after the second score. Or type it all at once: 3 412 7 388.";
const ECHOES = 3;

/** @typedef {import("./unsaved-slips.js").Slip} Slip */

export class ScoreEntry {
  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.form = form("entry");
    this.who = field(this.form, "who");
    this.alwaysCheck = find("#always-check", HTMLInputElement);
    this.alwaysCheck.checked = Boolean(loadLocal("check-spread"));
    /** @type {slips.OpenRound[]} One for each division, with the open one first. */
    this.rounds = [];
    /**
     * The game that was named when the player was typed, or why there is none. A later change of
     * pairings or numbers does not move it, so a slip goes only to the players who were shown.
     * @type {slips.Target | string}
     */
    this.target = "";
    this.typedWho = "";
    this.correcting = false;
    this.edited = false;
    this.place = "";
    this.unsaved = new UnsavedSlips(
      (slip) => (this.who.focus(), void this.send(slip)),
      (slip) => this.takeBack(slip),
    );

    this.alwaysCheck.addEventListener("change", () =>
      saveLocal("check-spread", this.alwaysCheck.checked),
    );
    this.form.addEventListener("input", () => this.onInput());
    this.form.addEventListener("keydown", (key) => this.onKey(key));
    this.form.addEventListener("submit", (event) => (event.preventDefault(), this.save()));
    addEventListener("pagehide", () => this.setAside());
    addEventListener("beforeunload", (event) => {
      if (this.unsaved.slips.some(({ state }) => state === "sending")) event.preventDefault();
    });
  }

  /** @param {slips.OpenRound[]} rounds */
  show(rounds) {
    const [{ division, view }] = rounds;
    const place = `${division.id} ${view.round}`;
    const hidden = !view.games.some(({ kind }) => kind === "game");
    const appears = this.form.hidden || place !== this.place;
    if (place !== this.place || hidden) this.setAside();
    if (place !== this.place) fill(byId("echoes"));
    [this.place, this.rounds, this.form.hidden] = [place, rounds, hidden];
    this.unsaved.drop((slip) => slip.state !== "sending" && this.isIn(slip));
    if (appears && matchMedia("(pointer: fine)").matches) this.who.focus({ preventScroll: true });
    this.describe();
  }

  /** @param {Api["EventGameView"]} game */
  pick(game) {
    const target = slips.targetOf(this.rounds[0], game.players[0]);
    if (typeof target === "string") return;
    const [ours, theirs] = target.sides;
    const who = ours.number.replace("#", "");
    this.setAside();
    this.put(
      { who, score: ours.score, against: theirs.score, word: ours.word, their_word: theirs.word },
      target,
    );
    this.correcting = true;
    this.form.scrollIntoView({ block: "center" });
    this.focus("score");
  }

  /**
   * @param {Record<string, unknown>} values
   * @param {slips.Target | string} target
   */
  put(values, target = "") {
    for (const name of Object.keys(formValues(this.form)))
      field(this.form, name).value = `${values[name] ?? ""}`;
    [this.target, this.typedWho] = [target, slips.whoOf(this.who.value)];
    this.correcting = this.edited = false;
    this.describe();
  }

  /** @param {string} name */
  focus(name) {
    field(this.form, name).focus();
    field(this.form, name).select();
  }

  onInput() {
    const who = slips.whoOf(this.who.value);
    this.edited = true;
    if (who === this.typedWho) return;
    [this.typedWho, this.correcting] = [who, false];
    this.target = who && slips.lookUp(this.rounds, who);
    this.describe();
  }

  /** @param {KeyboardEvent} key */
  onKey(key) {
    const { latest, question } = this.unsaved;
    if (key.key === "Escape") return (this.put({}), this.who.focus());
    if (agrees(key)) return (key.preventDefault(), question && this.send(question));
    if (key.key === "ArrowUp" && latest && !slips.asLine(formValues(this.form)))
      return (key.preventDefault(), reportErrors(() => this.takeBack(latest)));
    if (key.key !== "Enter" || !(key.target instanceof HTMLInputElement)) return;
    const { name, value } = key.target;
    if (name === "who" && slips.isWholeLine(value)) return;
    const next = { who: "score", score: "against", against: this.alwaysCheck.checked && "spread" }[
      name
    ];
    if (!next) return;
    key.preventDefault();
    if (name === "who" && !value.trim()) document.getElementById("go")?.focus();
    // Even an unknown name moves on, or the scores that follow would be read as players' numbers.
    else this.focus(next);
  }

  /** After an old score is mended, the next slip is easily typed into the same round. */
  aside() {
    const [{ division, view }] = this.rounds;
    const [shown, due] = [view.round, division.in_play];
    return shown < due && due <= division.last_paired
      ? `This is ${this.desk.roundName(shown)}, and ${this.desk.roundName(due)} is in play. `
      : "";
  }

  describe() {
    if (!this.rounds.length) return;
    const { target } = this;
    const [ours, theirs] = typeof target === "string" ? [] : target.sides;
    fill(byId("ours"), ours ? ours.name : "Their score");
    fill(byId("theirs"), theirs ? theirs.name : "Opponent’s score");
    fill(byId("our-word"), ours ? `High word, ${ours.number}` : "Their high word");
    fill(byId("their-word"), theirs ? `High word, ${theirs.number}` : "Opponent’s high word");
    const other = this.rounds[1]?.division;
    const hint = other ? `${HINT} ${other.prefix}3 is player 3 of division ${other.name}.` : HINT;
    const text =
      typeof target === "string"
        ? this.aside() + (target || hint)
        : (target.division === this.rounds[0].division.id ? this.aside() : "") +
          slips.inWords(target);
    if (byId("found").textContent !== text) fill(byId("found"), text);
  }

  /**
   * Empty the form, and return the slip that was in it.
   * @returns {Slip}
   */
  take() {
    const [typed, { correcting, target: found }] = [formValues(this.form), this];
    const [target, reason] = typeof found === "string" ? [null, found] : [found, ""];
    this.put({});
    return { typed, target, correcting, state: "refused", reason };
  }

  /** Clear the form for another game. A slip that is half typed joins the unsaved ones. */
  setAside() {
    const { edited, typedWho } = this;
    const slip = this.take();
    if (!edited || slips.asLine(slip.typed) === typedWho) return;
    const game = slip.target ? ` ${slips.inWords(slip.target)}` : "";
    this.unsaved.hold(slip, "refused", `It was not finished.${game}`);
  }

  /** The form is emptied at once, so that the next result can be typed while this one is sent. */
  save() {
    this.who.focus();
    if (!this.who.value.trim()) return;
    const slip = this.take();
    const { typed, target, correcting } = slip;
    if (!target) return this.unsaved.hold(slip, "refused", slip.reason);
    try {
      slip.command = slips.commandFor(typed, target, correcting);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return this.unsaved.hold(slip, "refused", error.message);
    }
    const question = correcting ? "" : this.doubt(slip.command, target);
    if (!question) return this.send(slip);
    this.unsaved.hold(slip, "question", `${slips.inWords(target)} ${question}`);
  }

  /**
   * Say why a slip should wait for a yes, if it should. Another division moves on to its next round
   * out of sight, so a late slip of the round that is shown could go to the wrong opponent.
   * @param {Api["ScoreCommand"]} command
   * @param {slips.Target} target
   */
  doubt(command, target) {
    if (slips.compared(command, target) === "differs") return "This would replace that";
    const games = this.rounds.find(({ division }) => division.id === target.division)?.view.games;
    const begun = games?.some(({ kind, scores }) => kind === "game" && scores.length);
    return target.round > this.rounds[0].view.round && !begun
      ? `That division has moved on, and this would be its first result of round ${target.round}`
      : "";
  }

  /** @param {Slip} slip */
  async send(slip) {
    if (!slip.command) return;
    this.unsaved.hold(slip, "sending");
    try {
      const outcome = await this.desk.send(slip.command);
      if (!outcome.done) {
        slip.command.sure = true;
        return this.unsaved.hold(slip, "question", outcome.message);
      }
      const earlier = this.unsaved.slips.slice(this.unsaved.slips.indexOf(slip) + 1);
      this.unsaved.drop((one) => one === slip || (earlier.includes(one) && replaces(slip, one)));
      this.echo(outcome);
      await this.desk.showDone(outcome);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.unsaved.hold(slip, "refused", error.message);
      if (error.status === 409) await reportErrors(this.desk.refresh);
    }
  }

  /**
   * Put an unsaved slip back in the form, against its player's game as that now stands.
   * @param {Slip} slip
   */
  async takeBack(slip) {
    const { typed, target, correcting } = slip;
    if (target && !this.present(target)) await this.desk.open(target.round, target.division);
    const now = target ? this.present(target) : slips.lookUp(this.rounds, slips.whoOf(typed.who));
    if (this.form.hidden || !now) throw new ApiError("that round has no games now", 422);
    this.setAside();
    this.unsaved.drop((one) => one === slip);
    this.put(typed, now);
    this.edited = true;
    this.correcting = correcting && JSON.stringify(now) === JSON.stringify(target);
    this.focus(target && typed.score ? "score" : "who");
  }

  /**
   * Return a player's game as it now stands, if its round is one of those that are open.
   * @param {slips.Target} target
   */
  present({ division, round, sides }) {
    const open = this.rounds.find((x) => x.division.id === division && x.view.round === round);
    return open && slips.targetOf(open, sides[0].id);
  }

  /**
   * Whether all that a slip says has been saved since, as by another desk.
   * @param {Slip} slip
   */
  isIn({ command, target }) {
    const now = target && this.present(target);
    if (!command || !now || typeof now === "string") return false;
    return now.sides[1].id === command.opponent && slips.compared(command, now) === "same";
  }

  /** @param {Api["DeskActionResult"]} outcome */
  echo({ message, records, notes }) {
    const standing = records.map((line) => `${line.name} is ${record(line)}`).join("; ");
    const noted = notes.map((note) => h("p", { class: "notice" }, sentence(note)));
    byId("echoes").prepend(h("li", {}, `${message}. `, h("b", {}, `${standing}.`), noted));
    all("#echoes li")[ECHOES]?.remove();
  }
}

/**
 * Whether a slip that was saved is another try at an earlier one: it is for the same game, or has
 * the same scores as one whose player was mistyped.
 * @param {Slip} saved
 * @param {Slip} earlier
 */
function replaces({ command, target }, earlier) {
  if (earlier.state === "sending" || !command || !target) return false;
  if (earlier.target)
    return (
      earlier.target.round === target.round &&
      earlier.target.sides.every(({ id }) => target.sides.some((side) => side.id === id))
    );
  const typed = slips.asLine(earlier.typed).split(" ");
  return [command.score, command.against].every((score) => typed.includes(`${score}`));
}
