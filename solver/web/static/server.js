// Questions to the server, which alone knows the rules.

import { notify } from "./dom.js";

let waiting = 0;

export async function post(path, body, signal) {
  document.body.ariaBusy = ++waiting > 0;
  try {
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal,
    };
    const response = await fetch(path, request);
    const reply = await response.json();
    if (!response.ok) throw new Error(reply.error);
    if (reply.warnings) notify(reply.warnings.join(". "));
    return reply;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new Error("The server doesn't answer. Run `solve serve` again, and reload: your game is kept.", {
      cause: error,
    });
  } finally {
    document.body.ariaBusy = --waiting > 0;
  }
}
