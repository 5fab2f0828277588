// Every question to the solver goes through `ask`.

import { post } from "./solver.js";

/** @import {Answers} from "./types.js" */

const PAUSES = [200, 500, 1000, 2000];

/** While the solver can't be reached, its questions are asked again and again. `onChange` hears of that. */
export const line = { isDown: false, onChange() {} };

/**
 * Rejects with the solver's own words if it refuses, and never settles once `signal` is aborted.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Question]>}
 */
export async function ask(question, body, signal) {
  for (let tries = 0; !signal?.aborted; tries++) {
    const reply = await post(question, body, signal);
    if (signal?.aborted) break;
    if (line.isDown !== (!reply && tries > 0)) {
      line.isDown = !line.isDown;
      line.onChange();
    }
    if (reply?.error) throw new Error(reply.error);
    if (reply) return reply;
    await new Promise((resolve) => setTimeout(resolve, PAUSES[tries] ?? PAUSES.at(-1)));
  }
  return new Promise(() => {});
}
