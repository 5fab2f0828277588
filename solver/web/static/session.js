// One open game. Its actions wait in a queue, and each is kept and shown only once the solver has allowed it.

import { isSame } from "./record.js";
import { recordOf } from "./store.js";

/** @import {ask} from "./ask.js" */
/** @import {Store} from "./store.js" */
/** @import {GameRecord, View} from "./types.js" */
/**
 * An action is given the game as it is when its turn comes. It may refuse by throwing, or give nothing. Its
 * `notice` is shown once the change is kept.
 * @typedef {(record: GameRecord, view: View) => (GameRecord & {notice?: string}) | undefined} Action
 * @typedef {{record: GameRecord, view: View, revision: string}} State
 */

const ELSEWHERE = "This game was changed in another tab, so that last tap did nothing. Here it is as it stands now.";

export class Session {
  /** @type {State | null} */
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
   */
  act(action) {
    return this.#inTurn(() => this.#apply(action));
  }

  /**
   * Keeps something that moves no card, such as the name or the plan on display. That needs no solver and is not
   * undone. The revision stays, so a tap in another tab isn't refused for it.
   * @param {(state: State) => Partial<State> | undefined} changed
   */
  note(changed) {
    return this.#inTurn(async () => {
      await this.#catchUp();
      const parts = this.state && changed(this.state);
      if (!this.state || !parts) return;
      this.state = { ...this.state, ...parts };
      this.store.write(this.state.record, this.id, this.state.revision);
    });
  }

  /** @param {() => Promise<string | void>} work It may give a notice. */
  #inTurn(work) {
    this.waiting++;
    this.#queue = this.#queue.then(async () => {
      const notice = await work().catch((error) => error.message);
      this.waiting--;
      this.onChange(notice);
    });
    return this.#queue;
  }

  /** @param {Action | undefined} action */
  async #apply(action) {
    if (await this.#catchUp()) return action && ELSEWHERE;
    // On the site, a table that is being entered is only sketched until the solver has loaded.
    if (this.state?.view.isSketch) this.state.view = (await this.ask("table", { game: this.state.record.now })).view;
    if (!this.state || !action) return;
    const { record, view, revision } = this.state;
    const next = action(record, view);
    if (!next || next === record) return;
    const answer = await this.ask("table", { game: next.now });
    if (this.store.read(this.id)?.revision !== revision) return this.#catchUp().then(() => ELSEWHERE);
    const settled = { now: answer.game, past: next.past, future: next.future };
    this.state = { record: settled, view: answer.view, revision: this.store.write(settled, this.id).revision };
    return [next.notice, answer.notice].filter(Boolean).join(" ");
  }

  /** Takes in what other tabs have stored, and says whether that was more than a note. */
  async #catchUp() {
    const [stored, now] = [this.store.read(this.id), this.state?.record.now];
    const isBehind = stored?.revision !== this.state?.revision;
    if (!stored) this.state = null;
    else if (isBehind || stored.now.name !== now?.name || !isSame(stored.now.plan, now.plan)) {
      const { game, view } = await this.ask("table", { game: stored.now });
      this.state = { record: { ...recordOf(stored), now: game }, view, revision: stored.revision };
    }
    return isBehind;
  }
}
