// Advice comes twice: at once, and after a closer look. The second must not change a plan that the player has begun.
//
// They play it in another app, where no tap shows that. So a plan is stored with the game as soon as it is shown, and
// is replaced only before they could have read it.

import { app, background, begin } from "./app.js";
import { ask } from "./ask.js";
import { isSame } from "./record.js";

/** @import {Game, Plan, Scene, View} from "./types.js" */

const GLANCE_MILLISECONDS = 700;

let touchedAt = 0;
for (const type of ["pointerdown", "keydown", "blur"]) addEventListener(type, () => (touchedAt = performance.now()));

/** The plan that is yet to be played. At the end of a game, that has no moves. @param {View} view */
export const planOf = ({ plan }) => (plan && (!plan.done || plan.done < plan.moves.length) ? plan : null);

/**
 * The plans for the player's position, the best first. If none is on display, the best one becomes the game's plan.
 * @param {Game} game
 * @param {View} view
 */
export function adviceFor({ goal, isTopOnly, mayUndo }, view) {
  const { session } = app;
  const question = { position: view.position, goal, isTopOnly: Boolean(isTopOnly), mayUndo };
  const choose = (/** @type {Plan} */ plan) => showPlan(plan, view.position, session);
  // A sure win was promised, which only the closer look is bound to keep. Two plans with Undo are as likely to win,
  // so the second would never be worth a change of plan.
  const asksOnce = mayUndo || view.plan?.outlook.state === "keeps";
  const advice = background(JSON.stringify(question), { plans: /** @type {Plan[]} */ ([]) }, async (found, signal) => {
    let shownAt = -Infinity;
    if (!planOf(view) && !asksOnce) {
      found.plans = (await ask("advice", { ...question, isQuick: true }, signal)).plans;
      shownAt = performance.now();
      app.draw();
    }
    const [quick] = found.plans;
    found.plans = (await ask("advice", { ...question, isQuick: false }, signal)).plans;
    const isUnread = performance.now() - shownAt < GLANCE_MILLISECONDS && touchedAt < shownAt;
    if (isUnread && !isSame(quick.moves, found.plans[0].moves)) choose(found.plans[0]);
  });
  const isReady = advice.plans.length > 0 && (advice.isDone || !asksOnce);
  if (isReady && !planOf(view) && !session?.waiting) choose(advice.plans[0]);
  return { ...advice, choose: (/** @type {Plan} */ plan) => (choose(plan), begin({})) };
}

/**
 * Stores `plan` with the game, unless the player has moved on from its `position` meanwhile.
 * @param {Plan | null} plan
 * @param {string} position
 */
export function showPlan(plan, position, session = app.session) {
  session?.note(({ record, view }) => {
    if (view.position !== position) return;
    const now = { ...record.now, plan: plan && { moves: plan.moves, done: 0, outlook: plan.outlook } };
    const played = view.plan && !planOf(view) ? view.plan : view.played;
    return { record: { ...record, now }, view: { ...view, plan, played } };
  });
}

/**
 * The plan on display, with what the closer look has found about it. If that didn't weigh this plan, its figure is
 * still the quick answer's, and must not stand above the best plan's. A proof that the game is lost holds for every plan.
 * @param {Plan} shown
 * @param {Plan[]} plans
 * @returns {Plan}
 */
export function refined(shown, plans) {
  const [best] = plans;
  const same = plans.find(({ moves }) => isSame(moves, shown.moves));
  if (same) return { ...shown, outlook: same.outlook };
  return best && best.outlook.share < shown.outlook.share ? { ...shown, outlook: best.outlook } : shown;
}

/**
 * For a player who wants no advice: the outlook, but only if it is proved that no move gets them any further.
 * @param {View} view
 */
export function deadEndOf({ position }) {
  if (app.session?.waiting) return; // Their next move is on its way, and must not wait for this.
  const { plans } = background(`end ${position}`, { plans: /** @type {Plan[]} */ ([]) }, async (found, signal) => {
    found.plans = (await ask("advice", { position, goal: "win", isQuick: true }, signal)).plans;
  });
  return plans[0]?.outlook.isStuck ? plans[0].outlook : undefined;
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
