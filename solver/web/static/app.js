// What all the screens share: the stored games, the notice, what a tap has begun, and the work in the background.

import { ask, line } from "./ask.js";
import { newRecord } from "./record.js";
import { Session } from "./session.js";
import { Store } from "./store.js";

/** @import {Action} from "./session.js" */
/** @import {Fixing, Game, Screen} from "./types.js" */

const MOST_ANSWERS = 50;

/** @param {"localStorage" | "sessionStorage"} name */
export function storage(name) {
  try {
    return window[name];
  } catch {
    return null; // The browser allows none.
  }
}

export const store = new Store(storage("localStorage"));

export const app = {
  /** @type {Session | null} The game on the table. */
  session: null,
  /** @type {{words: string, offer?: [words: string, action: () => void]} | null} */
  notice: null,
  /** @type {{card?: string, move?: number, winMove?: number, question?: Screen, fixing?: Fixing}} What a tap has begun, until the game changes. */
  begun: {},
  draw() {},
};

/**
 * @param {string} words
 * @param {[words: string, action: () => void]} [offer]
 */
export function notify(words, offer) {
  app.notice = words ? { words, offer } : null;
  app.draw();
}

/** @param {typeof app.begun} begun */
export function begin(begun) {
  app.begun = begun;
  notify("");
}

/**
 * While the solver is away a tap is refused, or all the impatient ones would be played when it came back.
 * @param {Action} action
 */
export function act(action) {
  const done = line.isDown ? undefined : app.session?.act(action);
  begin({});
  return done;
}

/** An action for a game under way. By its turn, an earlier one may have begun to mend the start. @param {Action} action */
export const actInPlay = (action) =>
  act((record, view) => {
    if (record.now.draft) throw new Error("That tap did nothing, as the start of the game is being changed.");
    return action(record, view);
  });

/** @type {Map<string, Session>} */
const sessions = new Map();

/** A game has one queue, which goes on if the player leaves its screen. @param {string} id */
export function sessionFor(id) {
  const session =
    sessions.get(id) ??
    new Session(id, store, ask, (notice) => (notice && app.session?.id === id ? notify(notice) : app.draw()));
  sessions.set(id, session);
  return session;
}

/** Stores a new game under a name that no other has, and gives its address. @param {Partial<Game>} parts */
export function addGame(parts) {
  const names = store.list().map(({ now }) => now.name);
  let name = parts.name ?? "Game";
  for (let n = 2; names.includes(name); n++) name = `${parts.name} (${n})`;
  return `#game/${store.write(newRecord({ ...parts, name })).id}`;
}

/** @type {Map<string, {error?: string, isDone?: boolean}>} */
const answers = new Map();
/** @type {{key: string, stop: AbortController, isWanted: boolean} | null} */
let job = null;

/**
 * What `work` has found so far about `key`. An answer is only ever shown for its own key, so a late one does no harm.
 * Work that was stopped starts again with what it had found.
 * @template {object} Found
 * @param {string} key
 * @param {Found} start
 * @param {(found: Found, signal: AbortSignal) => Promise<void>} work
 * @returns {Found & {error?: string, isDone?: boolean, retry: () => void}}
 */
export function background(key, start, work) {
  const found = /** @type {Found & {error?: string, isDone?: boolean}} */ (answers.get(key) ?? start);
  answers.delete(key);
  answers.set(key, found);
  if (answers.size > MOST_ANSWERS) answers.delete([...answers.keys()][0]);
  if (job?.key === key) job.isWanted = true;
  else if (!found.isDone) {
    job?.stop.abort();
    job = { key, stop: new AbortController(), isWanted: true };
    work(found, job.stop.signal)
      .catch((error) => (found.error = error.message))
      .then(() => {
        found.isDone = true;
        if (job?.key === key) job = null;
        app.draw();
      });
  }
  return Object.assign(found, { retry: () => (answers.delete(key), app.draw()) });
}

/** Called after each drawing. Stops the work that it didn't ask for, and says whether any goes on. */
export function tidyBackground() {
  if (job?.isWanted) job.isWanted = false;
  else {
    job?.stop.abort();
    job = null;
  }
  return job !== null;
}
