// One open game. Its actions wait in a queue, and each is kept and shown only once the solver has allowed it.

import { recordOf } from "./store.js";

/** @import {ask} from "./ask.js" */
/** @import {Store} from "./store.js" */
/** @import {GameRecord, View} from "./types.js" */
/**
 * An action is given the game as it is when its turn comes. It may refuse by throwing, or give nothing.
 * @typedef {(record: GameRecord, view: View) => GameRecord | undefined} Action
 */

const ELSEWHERE = "This game was changed in another tab, so that last tap did nothing. Here it is as it stands now.";

export class Session {
  /** @type {{record: GameRecord, view: View, revision: string} | null} */
  state = null;
  waiting = 0;
  #queue = Promise.resolve();

  /**
   * @param {string} id
   * @param {Store} store
   * @param {typeof ask} asking
   * @param {(notice?: string) => void} onChange
   */
  constructor(id, store, asking, onChange) {
    this.id = id;
    this.store = store;
    this.ask = asking;
    this.onChange = onChange;
  }

  /**
   * Without an action, this only catches up with what is stored.
   * @param {Action} [action]
   * @param {boolean} needsSolver On the site, a table that is being entered is only sketched until the solver has loaded.
   */
  act(action, needsSolver = false) {
    this.waiting++;
    this.#queue = this.#queue.then(async () => {
      const notice = await this.#apply(action, needsSolver).catch((error) => error.message);
      this.waiting--;
      this.onChange(notice);
    });
    return this.#queue;
  }

  /**
   * @param {Action | undefined} action
   * @param {boolean} needsSolver
   */
  async #apply(action, needsSolver) {
    if (await this.#catchUp()) return action && ELSEWHERE;
    if (this.state?.view.isSketch) {
      this.state.view = (await this.ask("table", { game: this.state.record.now, needsSolver })).view;
    }
    if (!this.state || !action) return;
    const { record, view, revision } = this.state;
    const next = action(record, view);
    if (!next || next === record) return;
    const answer = await this.ask("table", { game: next.now });
    if (this.store.read(this.id)?.revision !== revision) return this.#catchUp().then(() => ELSEWHERE);
    const settled = { ...next, now: answer.game };
    this.state = { record: settled, view: answer.view, revision: this.store.write(settled, this.id).revision };
    return answer.notice;
  }

  /** Whether this was behind. */
  async #catchUp() {
    const stored = this.store.read(this.id);
    if (stored?.revision === this.state?.revision) return false;
    if (stored) {
      const { game, view } = await this.ask("table", { game: stored.now });
      this.state = { record: { ...recordOf(stored), now: game }, view, revision: stored.revision };
    } else this.state = null;
    return true;
  }
}
