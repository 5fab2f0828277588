// Keeps each game under its own key. Its `revision` changes with every move or edit, so a tab can tell that it is behind.

import { BLANK } from "./record.js";

/** @import {Change, Game, GameRecord} from "./types.js" */
/**
 * @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">} Shelf
 * @typedef {{[part: string]: [sameStart: number, sameEnd: number, middle: string]}} Patch
 * @typedef {Omit<Change, "game"> & {patch: Patch}} Packed
 * @typedef {{id: string, version: number, revision: string, updated: number, isRemoved: boolean}} About
 * @typedef {About & {now: Game, past: Packed[], future: Packed[]}} Stored
 */

export const PREFIX = "patience-solver:game:";
const VERSION = 2; // the first table kept one game, under the key that legacy.js reads

const token = () => Math.random().toString(36).slice(2, 10);

export class Store {
  /** @type {Map<string, string>} */
  #unsaved = new Map(); // what the browser wouldn't keep, which lasts only as long as the page
  #hasAskedToKeep = false;

  /** @param {Shelf | null} shelf */
  constructor(shelf) {
    this.shelf = shelf;
  }

  /** Whether some game would be lost with the page. */
  get isFailing() {
    return this.#unsaved.size > 0;
  }

  /** The games, the last one played first. */
  list() {
    const keys = Array.from({ length: this.shelf?.length ?? 0 }, (_, n) => this.shelf?.key(n) ?? "");
    const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    const games = [...new Set([...ids, ...this.#unsaved.keys()])].flatMap((id) => this.read(id) ?? []);
    return games.sort((one, other) => other.updated - one.updated);
  }

  /**
   * Null if there is no such game, or none that this version can read. That is then left as it is.
   * @param {string} id
   * @returns {Stored | null}
   */
  read(id) {
    try {
      const stored = JSON.parse(this.#unsaved.get(id) ?? this.shelf?.getItem(PREFIX + id) ?? "");
      const isSound =
        stored.version === VERSION && stored.now.rules && stored.now.moves && stored.past && stored.future;
      return isSound ? { ...stored, now: { ...BLANK, ...stored.now } } : null;
    } catch {
      return null;
    }
  }

  /**
   * @param {GameRecord} record
   * @param {string} id
   * @param {string} revision
   */
  write({ now, past, future }, id = token(), revision = token()) {
    // Unless it is asked not to, a browser may erase what a site has stored. Firefox puts that to the user, so it is
    // asked only once there is something to lose.
    if (past.length && !this.#hasAskedToKeep) {
      this.#hasAskedToKeep = true;
      globalThis.navigator?.storage?.persist?.().catch(() => {});
    }
    const parts = { id, revision, isRemoved: false, now, past: pack(past, now), future: pack(future, now) };
    return this.#put(parts, Date.now());
  }

  /**
   * A game that is removed can be brought back until it is erased.
   * @param {string} id
   * @param {boolean} isRemoved
   */
  setRemoved(id, isRemoved) {
    const stored = this.read(id);
    if (stored) this.#put({ ...stored, isRemoved, revision: token() }, stored.updated);
  }

  eraseRemoved() {
    for (const { id } of this.list().filter(({ isRemoved }) => isRemoved)) {
      this.shelf?.removeItem(PREFIX + id);
      this.#unsaved.delete(id);
    }
  }

  /**
   * @param {Omit<Stored, "version" | "updated">} parts
   * @param {number} updated
   * @returns {Stored}
   */
  #put(parts, updated) {
    const stored = { ...parts, version: VERSION, updated };
    const text = JSON.stringify(stored);
    this.#unsaved.set(stored.id, text);
    try {
      this.shelf?.setItem(PREFIX + stored.id, text);
      if (this.shelf) this.#unsaved.delete(stored.id);
    } catch {
      // The storage is full, which `isFailing` now tells.
    }
    return stored;
  }
}

/**
 * @param {Stored} stored
 * @returns {GameRecord}
 */
export const recordOf = ({ now, past, future }) => ({ now, past: unpack(past, now), future: unpack(future, now) });

/**
 * Each game of a history is kept as its difference from the next. Whole, a dozen games would fill the storage.
 * @param {Change[]} changes
 * @param {Game} now
 * @returns {Packed[]}
 */
function pack(changes, now) {
  return changes.map(({ game, ...about }, n) => {
    /** @type {Patch} */
    const patch = {};
    for (const [part, value] of Object.entries(game)) {
      const base = Reflect.get(changes[n + 1]?.game ?? now, part);
      if (base === value) continue;
      const [from, to] = [JSON.stringify(base), JSON.stringify(value)];
      if (from === to) continue;
      let [start, end] = [0, 0];
      while (from[start] === to[start]) start++;
      while (end < Math.min(from.length, to.length) - start && from.at(-1 - end) === to.at(-1 - end)) end++;
      patch[part] = [start, end, to.slice(start, to.length - end)];
    }
    return { ...about, patch };
  });
}

/**
 * @param {Packed[]} packed
 * @param {Game} game
 * @returns {Change[]}
 */
function unpack(packed, game) {
  const changes = [...packed].reverse().map(({ patch, ...about }) => {
    game = { ...game };
    for (const [part, [start, end, middle]] of Object.entries(patch)) {
      const from = JSON.stringify(Reflect.get(game, part));
      Reflect.set(game, part, JSON.parse(from.slice(0, start) + middle + from.slice(from.length - end)));
    }
    return { ...about, game };
  });
  return changes.reverse();
}
