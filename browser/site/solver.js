// How a question reaches the solver on the site: by way of a worker. It stands in for the server's module of this name.

import { VERSION, keepOffline } from "./keeping.js";
import { sketch } from "./sketch.js";
import { Thread, after } from "./thread.js";

/** @import {Game} from "./types.js" */

const PATIENCE_SECONDS = 30; // a search ends after 10, and an answer seldom has over two long ones
const LONGEST_PAUSE = 60; // seconds

export const AWAY = "The solver isn't running. Your game is kept, and goes on when it is.";

const bar = /** @type {HTMLElement} */ (document.getElementById("loading"));
const thread = new Thread((share) =>
  tell(share < 1 ? `Loading the solver: ${Math.floor(100 * share)}%` : "Starting the solver…", share),
);
let hasStarted = false;
let attempt = Promise.resolve(false);

export const loaded = start();
// Only then, so that the service worker finds every file in the browser's cache.
loaded.then(keepOffline);

/** After a failure, it tries again at a tap on the bar, when the connection is back, and a few times by itself. */
async function start() {
  bar.hidden = false;
  for (let pause = 2; !(await (attempt = tryToStart())); pause *= 2) {
    await new Promise((resolve) => {
      window.ononline = resolve;
      bar.onclick = () => {
        bar.textContent = "Trying again…";
        reloadIfReplaced();
        resolve(null);
      };
      if (pause <= LONGEST_PAUSE) after(() => resolve(null), pause);
    });
  }
}

/** An update of the host takes away this version's files, so no further try could get them. The games are stored. */
async function reloadIfReplaced() {
  const page = await fetch("./", { cache: "reload" })
    .then((response) => response.text())
    .catch(() => "");
  if (/\w+\/solver\.js/.test(page) && !page.includes(VERSION)) location.reload();
}

async function tryToStart() {
  if (bar.matches("[role=alert]")) {
    // The last try may have failed on a damaged copy of the worker's script in the browser's cache.
    await fetch(new URL("worker.js", import.meta.url), { cache: "reload", signal: AbortSignal.timeout(5000) })
      .then((response) => response.blob())
      .catch(() => {});
  }
  try {
    await thread.start();
    bar.hidden = hasStarted = true;
    document.body.classList.remove("has-failed");
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const known = [
      ["be downloaded", "The solver couldn't be downloaded. Check your connection, and tap here to try again."],
      ["is damaged", "The solver's download came damaged. Tap here to try again."],
      ["too old", "This browser is too old for the solver. It needs Safari 16.4, or another browser from 2023 on."],
    ].find(([cause]) => message.includes(cause));
    tell(known?.[1] ?? "The solver couldn't start. Close some other tabs, and tap here to try again.");
  }
  return Boolean(bar.hidden);
}

/**
 * @param {string} words
 * @param {number} [share] Without it, the words are about a failure.
 */
function tell(words, share) {
  bar.setAttribute("role", share === undefined ? "alert" : "button");
  document.body.classList.toggle("has-failed", share === undefined);
  bar.style.setProperty("--share", String(share ?? 0));
  if (bar.textContent !== words) bar.textContent = words;
}

/**
 * Null if the question is worth asking again.
 * @param {string} question
 * @param {{game?: Game}} body
 * @param {AbortSignal} [signal]
 */
export async function post(question, body, signal) {
  const { game } = body;
  if (!hasStarted && question === "table" && game?.kind === "klondike" && game.draft) {
    bar.classList.remove("awaited");
    return { game, view: sketch(game.draft, Number(game.rules.draw)) };
  }
  // A phone may end a worker while the player is in another app, so a question gets a second one.
  for (let tries = 0; tries < 2; tries++) {
    bar.classList.toggle("awaited", !bar.hidden);
    if (!(await attempt)) return null;
    const answer = await thread
      .ask(`/page/${question}`, JSON.stringify(body), PATIENCE_SECONDS, signal)
      .catch(() => {});
    if (signal?.aborted) return null;
    if (answer?.kind === "Undecided") return { error: "The solver ran out of time, so this is undecided." };
    if (answer) return answer.kind ? answer : answer.reply;
    if (bar.hidden) {
      tell("The solver stopped, and is starting again…", 1);
      start();
    }
  }
  return { error: "The solver failed on this. Your game is kept as it was." };
}
