// Every question to the solver goes through `ask`. Only this module knows that the solver is a server.

/** @import {Answers} from "./types.js" */

const PATIENCE = 25_000; // the server ends a search after 10 seconds, and an answer takes at most two of them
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

/**
 * Null if the question is worth asking again.
 * @param {string} question
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
async function post(question, body, signal) {
  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  const timer = setTimeout(giveUp, PATIENCE);
  signal?.addEventListener("abort", giveUp);
  try {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(`page/${question}`, { ...request, signal: attempt.signal });
    if (response.status === 500) return { error: "The solver failed on this. Your game is kept as it was." };
    if (response.status === 422) return { error: "The solver ran out of time, so this is undecided." };
    return [408, 503].includes(response.status) ? null : await response.json();
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}
