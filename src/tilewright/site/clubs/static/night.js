/** Holds a club night as last loaded, and sends changes to it. */

import { api, ApiError } from "/static/core/api.js";
import { byId, fill } from "/static/core/dom.js";
import { club, Roster } from "./club.js";

export class Night {
  roster = new Roster();
  draw = () => {};
  #requestCount = 0;
  /** @type {Promise<unknown>} */
  #changing = Promise.resolve();

  /** @param {string} date */
  constructor(date) {
    const notes = { word: "", phony: "", note: "" };
    /** @type {Api["NightView"]} */
    this.view = { date, present: [], games: [], notes, played_here: [] };
  }

  /** Loads other organisers' changes. The response is ignored if a newer request was sent. */
  async refresh(date = this.view.date) {
    await this.#changing;
    const request = ++this.#requestCount;
    try {
      const view = await api.get("/clubs/{club}/nights/{date}", { club, date });
      if (request === this.#requestCount) await this.#show(view);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status) throw error;
      fill(byId("trouble"), "The server cannot be reached. Nothing that was saved is lost.");
    }
  }

  /**
   * Sends a change and shows the result. Changes go one at a time, so quick taps keep their order.
   * @param {(at: { club: string, date: string }) => Promise<Api["NightView"]>} send
   */
  async change(send) {
    const { date } = this.view;
    const changed = this.#changing.then(async () => {
      this.#requestCount++;
      await this.#show(await send({ club, date }));
    });
    this.#changing = changed.catch(() => {});
    return changed.catch(async (error) => {
      if (error.status === 409) await this.refresh();
      throw error;
    });
  }

  /**
   * @param {Api["ClubResultView"]} game
   * @param {Omit<Api["ClubResultUpdate"], "version">} change
   */
  changeGame({ id, version }, change) {
    const body = { version, ...change };
    return this.change(() => api.patch("/clubs/{club}/results/{id}", { club, id }, body));
  }

  /** @param {Api["NightView"]} view */
  async #show(view) {
    this.view = view;
    if (view.present.some(({ name }) => !this.roster.findExact(name)))
      await this.roster.refresh().catch(() => {});
    fill(byId("trouble"));
    this.draw();
  }
}
