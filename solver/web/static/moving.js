// The player's own moves: a tap chooses a card, and another says where it goes. A second tap is for its foundation.

import { app, begin, notify } from "./app.js";
import { markAll } from "./board.js";
import { faceOf } from "./dom.js";
import { spokenCard } from "./picker.js";

/** @import {Marks, Screen, Step, View} from "./types.js" */

/** The slot of a move's target, as each suit has its own foundation. @param {Step} step */
export const slotOf = ({ to, card }) => (to === "F" ? to + card?.[1] : to);

/**
 * What to mark so that the player sees a place: its top card, or the slot if it is empty.
 * @param {Pick<View, "scene">} view
 * @param {string} place
 */
export const topOf = (view, place) => view.scene.cards.findLast((spot) => spot[6] === place)?.[0] ?? place;

/**
 * @param {View} view
 * @param {(isWanted: (step: Step) => boolean) => void} move Plays the first such move that is legal when its turn comes.
 * @returns {Pick<Screen, "marks" | "labels" | "onTap" | "onDrop">}
 */
export function moving(view, move) {
  const { card } = app.begun;
  const movesOf = (/** @type {string | undefined} */ key) => view.moves.filter((step) => key && step.card === key);
  const moveTo = (/** @type {string | undefined} */ key, /** @type {string} */ place) =>
    movesOf(key).find(({ to }) => to === place[0]);
  const make = (/** @type {Step} */ wanted) => move(({ moves }) => moves[0] === wanted.moves[0]);

  /** @type {Marks} */
  const labels = { S: view.moves.find((step) => !step.card)?.words ?? "" };
  for (const step of view.moves) if (step.card) labels[step.card] = spokenCard(step.card);
  for (const step of movesOf(card)) labels[slotOf(step)] = "Move here";
  if (card) labels[card] += ", chosen";
  const targets = movesOf(card).map((step) => topOf(view, slotOf(step)));

  return {
    labels,
    marks: card ? { ...markAll(targets, "target"), [card]: "chosen" } : undefined,
    onTap(place, key) {
      const again = key === card && (moveTo(key, "F") ?? (movesOf(key).length === 1 && movesOf(key)[0]));
      const wanted = again || moveTo(card, place);
      if (place === "S") move((step) => !step.card);
      else if (wanted) make(wanted);
      else if (movesOf(key).length) begin({ card: key });
      else {
        begin({});
        if (view.due.length) notify(`First tap ${view.due[0].words}.`);
        else if (card && place) notify(`${faceOf(card)} can't go there.`);
      }
    },
    onDrop(key, place) {
      const wanted = moveTo(key, place);
      if (wanted) make(wanted);
      else begin({});
    },
  };
}
