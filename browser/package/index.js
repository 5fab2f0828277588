// The npm package. index.d.ts says what each name does.

import { LATE, Thread } from "./thread.js";

/** @import * as Public from "./index.d.ts" */

const USUAL_TIMEOUT = 10;
const SPARE_SECONDS = 30; // past its limit, after which a search's worker is taken for dead

export class DealError extends Error {
  name = "DealError";
}

export class Undecided extends Error {
  name = "Undecided";
}

/** @type {typeof Public.load} */
export async function load(options) {
  const { onProgress, signal } = /** @type {NonNullable<typeof options>} */ (checked(options));
  signal?.throwIfAborted();
  const thread = new Thread(onProgress);
  const close = () => thread.close();
  signal?.addEventListener("abort", close);
  try {
    await thread.start();
  } catch (error) {
    throw signal?.reason ?? error;
  } finally {
    signal?.removeEventListener("abort", close);
  }

  /**
   * @param {string} route
   * @param {Public.Limits & object} question
   * @param {number} patience
   */
  async function ask(route, { signal, ...body }, patience = patienceFor(body.timeout)) {
    const { reply, warnings, error, kind } = await thread.ask(route, JSON.stringify(body, spell), patience, signal);
    if (kind) throw new (kind === "Undecided" ? Undecided : DealError)(error);
    if (route.startsWith("/")) return warnings.length ? { ...reply, warnings } : reply;
    for (const warning of warnings) console.warn(`patience-solver: ${warning}`);
    return reply;
  }

  /** @param {string} route */
  const asking = (route) => async (/** @type {Public.Deal} */ deal, /** @type {unknown} */ options) =>
    ask(route, { ...checked(options), ...{ deal } });

  return {
    isWinnable: asking("isWinnable"),
    solve: asking("/api/solve"),
    advise: asking("/api/advise"),
    analyze: asking("/api/analyze"),
    // A pool that was cut short would differ from run to run, so at the time limit there is none.
    async generate(count, options) {
      const { timeout, ...rest } = checked(options);
      if (timeout != null && !(typeof timeout === "number" && timeout > 0)) {
        throw new DealError(`timeout must be a number of seconds above 0, not ${timeout}`);
      }
      return ask("generate", { ...rest, ...{ count } }, timeout ?? Infinity).catch((error) => {
        throw error?.message?.endsWith(LATE)
          ? new Undecided(`the deals were not found within ${timeout} seconds`)
          : error;
      });
    },
    close,
  };
}

/** @param {unknown} options @returns {Public.Limits} */
function checked(options) {
  if (options == null) return {};
  if (typeof options !== "object" || Array.isArray(options)) {
    throw new DealError("the options must be an object, such as { draw: 3 }");
  }
  const { signal } = /** @type {Public.Limits} */ (options);
  if (signal != null && !signal.throwIfAborted) throw new DealError("signal must be an AbortSignal");
  return options;
}

/** @param {unknown} timeout */
const patienceFor = (timeout) => (Number(timeout) > 0 ? Number(timeout) : USUAL_TIMEOUT) + SPARE_SECONDS;

/**
 * JSON would write these numbers as null, which means that an option was left out.
 * @param {string} name
 * @param {unknown} value
 */
function spell(name, value) {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value === Infinity) return name === "passes" ? "unlimited" : Number.MAX_VALUE;
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}
