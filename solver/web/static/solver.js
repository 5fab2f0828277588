// How a question reaches the solver: here, by way of `solve serve`. The site has another module of this name.

const PATIENCE = 25_000; // the server ends a search after 10 seconds, and an answer seldom has over two long ones

export const AWAY =
  "The solver doesn't answer. Check that solve serve is running. Your game is kept, and goes on when it does.";

/** A server is ready before its page is. */
export const loaded = Promise.resolve();

/**
 * Null if the question is worth asking again.
 * @param {string} question
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export async function post(question, body, signal) {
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
