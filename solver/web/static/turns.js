// What a player does in a game of Klondike: follow a plan, make a move of their own, or name a card.

import { act, actInPlay } from "./app.js";
import { faceOf } from "./dom.js";
import { claim } from "./mend.js";
import { change, placeOfUnseen, play, stepBack, withCardsAt } from "./record.js";

/** @import {GameRecord, Plan, Step, View} from "./types.js" */

/** @param {Plan | null} plan */
export const stepsLeft = (plan) => plan?.steps.filter(({ upto }) => upto > plan.done) ?? [];

/**
 * Each action may have to wait its turn. It then follows only the plan that was on display, or one already begun.
 * @param {View} shownView
 * @param {Plan | null} shown
 */
export function actionsFor(shownView, shown) {
  const planIn = (/** @type {View} */ { position, plan }) => {
    const followed = position === shownView.position ? shown : plan?.done ? plan : null;
    return stepsLeft(followed).length ? followed : null;
  };
  const refuseIfDue = (/** @type {View} */ { due }) => {
    if (due.length) throw new Error(`First tap ${due[0].words}.`);
  };

  /** @type {(record: GameRecord, plan: Plan, upto: number) => GameRecord} */
  const followed = (record, plan, upto) => {
    const moves = plan.moves.slice(plan.done, record.now.isDealt ? upto : Math.min(upto, plan.upto));
    return moves.length ? change(record, "move", "the plan's moves", play(record.now, moves, plan)) : record;
  };

  /** @param {(plan: Plan) => number} upto */
  const follow = (upto) =>
    actInPlay((record, view) => {
      refuseIfDue(view);
      const plan = planIn(view);
      return plan ? followed(record, plan, upto(plan)) : record;
    });

  return {
    follow: (upto = Infinity) => follow(() => upto),
    step: () => follow((plan) => stepsLeft(plan)[0].upto),

    /** @param {(step: Step) => boolean} isWanted */
    move: (isWanted) =>
      actInPlay((record, view) => {
        refuseIfDue(view);
        const step = view.moves.find(isWanted);
        if (!step && !view.isOver && view.position === shownView.position) throw new Error("Nothing is left to draw.");
        return step && change(record, "move", step.words, play(record.now, step.moves, planIn(view)));
      }),

    /** Names the card that is due, which says that the plan has been played up to it. @param {string} card */
    name(card) {
      // A card that was entered before raises a question. That is about the table as the player now sees it.
      const isTaken = shownView.scene.cards.some(([key]) => key === card);
      if (isTaken && shown?.due.length && !shownView.due.length) follow(() => Infinity);
      actInPlay((record, view) => {
        const plan = view.due.length ? null : planIn(view);
        const [due] = (plan ?? view).due;
        if (!due) throw new Error(`${faceOf(card)} wasn't entered, as no card was asked for yet.`);
        const played = plan ? play(record.now, plan.moves.slice(plan.done, plan.upto), plan) : record.now;
        const game = due.isCovered ? { ...played, isTopOnly: false } : played;
        return claim(record, view, placeOfUnseen(game, due.nth), card, (cards) =>
          change(record, cards.size > 1 ? "edit" : "card", faceOf(card), withCardsAt(game, cards)),
        );
      });
    },
  };
}

/** The plan stays, as the player may have played it already. */
export const seeTopOnly = () =>
  actInPlay((record) => change(record, "move", "seeing only the top card", { isTopOnly: true }));

export const allowUndo = () =>
  actInPlay((record) => change(record, "move", "the advice with Undo", { mayUndo: true, plan: null }));

export const takeBackCard = () => act((record) => (record.past.at(-1)?.kind === "card" ? stepBack(record) : record));
