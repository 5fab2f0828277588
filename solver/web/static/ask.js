// Every question to the solver goes through `ask`.

import { post } from "./solver.js";

/** @import {Answers} from "./types.js" */

const PAUSES = [200, 500, 1000, 2000];

/** The questions that have gone unanswered twice, each with the page that asked it. @type {Set<{page: string}>} */
const unanswered = new Set();
const pageNow = () => location.hash.split("/", 2).join("/");

/** While the solver can't be reached, its questions are asked again and again. `onChange` hears of that. */
export const line = {
  /** A question of another game doesn't count, as this one may be an entry that needs no solver yet. */
  get isDown() {
    return [...unanswered].some(({ page }) => page === pageNow());
  },
  onChange() {},
};

/**
 * Rejects with the solver's own words if it refuses, and never settles once `signal` is aborted.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Question]>}
 */
export async function ask(question, body, signal) {
  const asked = { page: pageNow() };
  let reply = null;
  for (let tries = 0; !signal?.aborted; tries++) {
    reply = await post(question, body, signal);
    if (reply || signal?.aborted) break;
    if (tries === 1) {
      unanswered.add(asked);
      line.onChange();
    }
    await new Promise((resolve) => setTimeout(resolve, PAUSES[tries] ?? PAUSES.at(-1)));
  }
  if (unanswered.delete(asked)) line.onChange();
  if (signal?.aborted) return new Promise(() => {});
  if (reply.error) throw new Error(reply.error);
  return reply;
}
