// Advice comes twice: at once, and after a closer look. The second must not change a plan that the player has begun.
//
// They play it in another app, where no tap shows that. So a plan is replaced only before they could have read it.

import { app, background, storage } from "./app.js";
import { ask } from "./ask.js";
import { isSame } from "./record.js";

/** @import {Plan, Scene} from "./types.js" */
/** @typedef {{shown: Plan | null, plans: Plan[], shownAt: number}} Advice */

const GLANCE_MILLISECONDS = 700;
const KEY = "patience-solver:plan";

let touchedAt = 0;
for (const type of ["pointerdown", "keydown", "blur"]) addEventListener(type, () => (touchedAt = performance.now()));

/**
 * @param {string} position
 * @param {string} goal
 * @param {boolean} wasSure A sure win was promised, which only the closer look is bound to keep.
 */
export function adviceFor(position, goal, wasSure) {
  const key = goal + position;
  /** @type {Advice} */
  const start = { shown: null, plans: [], shownAt: -Infinity };
  const advice = background(key, start, async (advice, signal) => {
    advice.shown ??= shownBefore(key);
    if (!advice.shown && !wasSure) {
      advice.plans = (await ask("advice", { position, goal, isQuick: true }, signal)).plans;
      advice.shownAt = performance.now();
      show(advice, advice.plans[0], key);
    }
    advice.plans = (await ask("advice", { position, goal, isQuick: false }, signal)).plans;
    const isUnread = performance.now() - advice.shownAt < GLANCE_MILLISECONDS && touchedAt < advice.shownAt;
    show(advice, refined(advice.shown, advice.plans, isUnread), key);
  });
  return { ...advice, choose: (/** @type {Plan} */ plan) => show(advice, plan, key) };
}

/**
 * What to say of the cards that a proof of a loss rests on.
 * @param {string[]} core
 * @param {Scene} scene
 */
export function coreWords(core, { cards }) {
  const isUnmarked = cards.some(([key, , , , , , place]) => core.includes(key) && "SW".includes(place));
  return core.length ? ` The orange cards${isUnmarked ? ", with some of the stock's," : ""} block every win.` : "";
}

/**
 * The plan to show once the closer look has found `plans`. A proof that the game is lost holds for every plan.
 * @param {Plan | null} shown
 * @param {Plan[]} plans
 * @param {boolean} isUnread
 */
function refined(shown, plans, isUnread) {
  const [best] = plans;
  if (isUnread || !shown) return best;
  const same = plans.find(({ moves }) => isSame(moves, shown.moves));
  return same ?? (best.outlook.state === "lost" ? { ...shown, outlook: best.outlook } : shown);
}

/**
 * A phone may reload the page while the player is in the other app, so the plan on display is kept through that.
 * @param {Advice} advice
 * @param {Plan} plan
 * @param {string} key
 */
function show(advice, plan, key) {
  advice.shown = plan;
  try {
    storage("sessionStorage")?.setItem(KEY, JSON.stringify({ key, plan }));
  } catch {
    // With no room for it, a reload asks afresh.
  }
  app.draw();
}

/** @param {string} key */
function shownBefore(key) {
  const kept = JSON.parse(storage("sessionStorage")?.getItem(KEY) ?? "{}");
  return kept.key === key ? kept.plan : null;
}
