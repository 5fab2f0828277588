// The npm package. index.d.ts says what each name does.

import { DealError, Undecided } from "./errors.js";
import { fieldsOf, toJson } from "./json.js";
import { LATE, Thread } from "./thread.js";

/** @import * as Public from "./index.d.ts" */

const USUAL_TIMEOUT = 10;
const SPARE_SECONDS = 30; // past its limit, after which a search's worker is taken for dead

export { DealError, Undecided };

/** @type {typeof Public.load} */
export async function load(options) {
  const { signal } = checked(options);
  signal?.throwIfAborted();
  const thread = new Thread(options?.onProgress);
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
   * @param {number} [patience]
   */
  async function ask(route, { signal, ...body }, patience) {
    const text = toJson(body);
    patience ??= patienceFor(JSON.parse(text).timeout);
    const { reply, warnings, error, kind } = await thread.ask(route, text, patience, signal);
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
        throw new DealError("timeout must be a number of seconds above 0");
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
  const fields = fieldsOf(options ?? {});
  if (!fields) throw new DealError("the options must be an object, such as { draw: 3 }");
  if (fields.signal != null && !fields.signal.throwIfAborted) throw new DealError("signal must be an AbortSignal");
  return fields;
}

/** @param {unknown} timeout */
const patienceFor = (timeout) => (Number(timeout) > 0 ? Number(timeout) : USUAL_TIMEOUT) + SPARE_SECONDS;
