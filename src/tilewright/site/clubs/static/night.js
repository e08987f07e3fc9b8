/** The night as last seen, and the way to change it. */

import { call, get, ApiError } from "/static/core/api.js";
import { byId, fill } from "/static/core/dom.js";
import { clubPath, Roster } from "./club.js";

export class Night {
  roster = new Roster();
  draw = () => {};
  #asked = 0;
  /** @type {Promise<unknown>} */
  #changing = Promise.resolve();

  /** @param {string} date */
  constructor(date) {
    /** @type {Api["NightView"]} */
    this.view = { date, present: [], games: [], notes: {}, played_here: [] };
  }

  get path() {
    return `${clubPath}/nights/${this.view.date}`;
  }

  /** Another organiser may be at work too. An answer that a change has overtaken is dropped. */
  async refresh(date = this.view.date) {
    await this.#changing;
    const asked = ++this.#asked;
    try {
      const view = await get(`${clubPath}/nights/${date}`);
      if (asked === this.#asked) await this.#show(view);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status) throw error;
      fill(byId("trouble"), "The server cannot be reached. Nothing that was saved is lost.");
    }
  }

  /**
   * Changes go one at a time, so that quick taps are answered in their order.
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   */
  async change(method, path, body) {
    const changed = this.#changing.then(async () => {
      this.#asked++;
      await this.#show(await call(method, path, body));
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
    return this.change("PATCH", `${clubPath}/results/${id}`, { version, ...change });
  }

  /** @param {Api["NightView"]} view */
  async #show(view) {
    this.view = view;
    if (view.present.some(({ name }) => !this.roster.exactly(name)))
      await this.roster.refresh().catch(() => {});
    fill(byId("trouble"));
    this.draw();
  }
}
