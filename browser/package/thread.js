// Keeps a worker going, and puts questions to it one at a time. A search can't be interrupted, so to stop one is to end
// its worker. The next question starts another.

import { download } from "./download.js";

const START_SECONDS = 120;
const DAMAGED = "its download is damaged"; // in the words of worker.js

export const LATE = "it gave no answer in time";

/** @typedef {{reply: any, warnings: string[], error?: string, kind?: string}} Answer */
/** @typedef {{postMessage(message: unknown): void, terminate(): unknown, ref?(): void, unref?(): void}} AnyWorker */

/** @param {() => void} action @param {number} seconds */
export const after = (action, seconds) => setTimeout(action, Math.min(seconds * 1000, 2 ** 31 - 1));

/** After a failed download, the browser's cache may hold a bad copy, or the host's error page. */
let distrustsCache = false;

export class Thread {
  /** @type {Blob | null} */
  #archive = null;
  /** @type {AnyWorker | null} */
  #worker = null;
  /** @type {{resolve: (text: string) => void, reject: (error: Error) => void} | null} */
  #waiting = null;
  #queue = Promise.resolve();
  #closing = new AbortController();
  #secondsToStart = 0;

  /** @param {(share: number) => void} [onProgress] Hears how much of the download has come. */
  constructor(onProgress) {
    this.onProgress = onProgress;
  }

  /** Resolves once a question would be answered at once. */
  start() {
    return this.#inTurn(async () => {});
  }

  /**
   * @param {string} route
   * @param {string} body
   * @param {number} patience Seconds of work after which the worker is taken for dead.
   * @param {AbortSignal} [signal]
   * @returns {Promise<Answer>}
   */
  ask(route, body, patience, signal) {
    return this.#inTurn(async () => {
      // Most searches that are no longer wanted end sooner than another worker would start.
      let timer;
      const abandon = () => (timer = after(() => this.#end("it was stopped"), this.#secondsToStart / 2));
      signal?.addEventListener("abort", abandon);
      try {
        return JSON.parse(await this.#exchange({ route, body }, patience));
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abandon);
      }
    }, signal);
  }

  close() {
    this.#closing.abort(new Error("the solver is closed"));
    this.#end("it is closed");
    this.#archive = null;
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} work
   * @param {AbortSignal} [signal]
   * @returns {Promise<Result>}
   */
  #inTurn(work, signal) {
    const signals = [this.#closing.signal, ...(signal ? [signal] : [])];
    const check = () => signals.forEach((each) => each.throwIfAborted());
    return new Promise((resolve, reject) => {
      check();
      const abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      this.#queue = this.#queue
        .then(async () => {
          check();
          if (!this.#worker) await this.#begin();
          check();
          resolve(await work());
        })
        .catch((error) => reject(this.#closing.signal.reason ?? error))
        .finally(() => signal?.removeEventListener("abort", abort));
    });
  }

  /** @returns {Promise<void>} */
  async #begin() {
    const isFresh = distrustsCache;
    this.#archive ??= await download(this.#closing.signal, isFresh, this.onProgress).catch((error) => {
      distrustsCache ||= !this.#closing.signal.aborted;
      throw error;
    });
    this.#closing.signal.throwIfAborted();
    const began = performance.now();
    this.#worker = this.#spawn();
    try {
      const maxTouchPoints = globalThis.navigator?.maxTouchPoints;
      await this.#exchange({ archive: this.#archive, maxTouchPoints }, START_SECONDS);
    } catch (error) {
      if (!String(error).includes(DAMAGED)) throw error;
      [this.#archive, distrustsCache] = [null, true];
      if (isFresh) throw error;
      return this.#begin();
    }
    this.#secondsToStart = (performance.now() - began) / 1000;
  }

  /** @returns {AnyWorker} */
  #spawn() {
    /** @param {{text?: string, failure?: string}} message */
    const hear = ({ text = "", failure }) => {
      if (worker === this.#worker) return failure ? this.#end(failure) : this.#waiting?.resolve(text);
    };
    const fail = (/** @type {{message?: string}} */ { message }) => hear({ failure: message || "its worker ended" });
    const node = globalThis.process?.getBuiltinModule?.("node:worker_threads");
    // Bundlers know a worker by this very expression.
    const worker = node
      ? new node.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] })
      : new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    if ("on" in worker)
      return worker
        .on("message", hear)
        .on("error", fail)
        .on("exit", () => fail({}));
    return Object.assign(worker, { onmessage: (/** @type {MessageEvent} */ { data }) => hear(data), onerror: fail });
  }

  /**
   * An idle worker doesn't keep Node running.
   * @param {unknown} message
   * @param {number} patience
   * @returns {Promise<string>}
   */
  async #exchange(message, patience) {
    const timer = after(() => this.#end(LATE), patience);
    try {
      this.#worker?.ref?.();
      this.#worker?.postMessage(message);
      return await new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
    } finally {
      clearTimeout(timer);
      this.#worker?.unref?.();
    }
  }

  /** @param {string} why */
  #end(why) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting?.reject(new Error(`the solver stopped: ${why}`));
  }
}
