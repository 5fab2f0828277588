// Correcting a card that was entered wrongly. The moves that still fit are kept.

import { planOf } from "./advice.js";
import { act, actInPlay, app, begin, notify } from "./app.js";
import { markAll } from "./board.js";
import { button, faceOf, make } from "./dom.js";
import { draftOf } from "./draft.js";
import { topOf } from "./moving.js";
import { pickerPanel, spokenCard } from "./picker.js";
import { backToPlay, cancel, choosing } from "./question.js";
import { DECK, UNSEEN, cardsOf, change, foundationsOf, withCardsAt } from "./record.js";

/** @import {Child, Game, GameRecord, Picker, Screen, View} from "./types.js" */

const KEPT = "The moves that still fit are kept, and Undo takes the change back.";
const HIDDEN = "If you can't see that card now, it will be asked for when it turns up.";
const HOW = "Tap the wrong card, and then the right one.";
const PLAN_FIRST = " Part of the way through a plan? First go to Play, and tap the last step that you made.";
const ON_FOUNDATION = "was entered as being on its foundation. If that is wrong, tap it under Fix a card.";

/** @param {string} place */
const mendStart = (place) =>
  actInPlay((record) =>
    change(record, "edit", "going back to the start", { draft: { ...draftOf(record.now), place } }),
  );

/**
 * Puts `card` at a `place` of the deal. If it is somewhere else already, the player is first asked what that one is.
 * @param {GameRecord} record
 * @param {View} view
 * @param {number} place
 * @param {string} card
 * @param {(cards: Map<number, string>) => GameRecord} finish
 */
export function claim(record, view, place, card, finish) {
  const game = record.now;
  const cards = cardsOf(game);
  const other = cards.indexOf(card);
  if (foundationsOf(game).includes(card)) throw new Error(`${faceOf(card)} ${ON_FOUNDATION}`);
  if (other < 0 || other === place) return finish(new Map([[place, card]]));

  const where = view.scene.cards.find(([key]) => key === card)?.[6] ?? "";
  const placeWords = { S: "in the stock", W: "in the waste", F: "on its foundation" }[where[0]] ?? `in pile ${where}`;
  const isFree = (/** @type {string} */ each) =>
    each === cards[place] || !(cards.includes(each) || foundationsOf(game).includes(each));
  const { revision } = app.session?.state ?? {};
  const answer = (/** @type {string} */ truth) =>
    act(() => {
      if (app.session?.state?.revision !== revision) return;
      backToPlay();
      const notice = `The ${faceOf(card)} ${placeWords} is now ${inWords(truth)}.`;
      return { ...finish(new Map([[place, card]]).set(other, truth)), notice };
    });
  const onPick = (/** @type {string} */ truth) =>
    isFree(truth) ? answer(truth) : notify(`${faceOf(truth)} is on the table already too.`);
  const picker = { cards: DECK, isUsual: isFree, onPick };
  const unknown = unknownButton(game, view, card, answer);
  const [title, marks] = [`Two cards are ${faceOf(card)}`, markAll(unknown && where === "W" ? [] : [card], "chosen")];
  const question = { ...asking(title, `Which card is really ${placeWords}?`, picker, unknown), marks };
  // The picker comes only when it is asked for, or a player who hasn't noticed would answer with their next card.
  const words = `You entered ${faceOf(card)} before, and it is ${placeWords}. Which of the two is wrong?`;
  const answers = [
    button("The one that I tapped just now", cancel, { id: "cancel" }),
    button(`The one ${placeWords}`, () => begin({ question }), { id: "earlier" }),
    button("Neither: a count or a foundation is wrong", () => mendStart("F"), { id: "neither" }),
  ];
  app.begun = { question: { ...choosing(title, words, answers), marks } };
}

/** @param {string} card */
const inWords = (card) => (card === UNSEEN ? "an unknown card" : faceOf(card));

/**
 * The answer for a card that the player can't look at: one that is face down, or covered in the waste.
 * @param {Game} game
 * @param {View} view
 * @param {string} card
 * @param {(card: string) => unknown} answer
 */
function unknownButton(game, view, card, answer) {
  const [, , , , , isUp, place] = view.scene.cards.find(([key]) => key === card) ?? [];
  const isHidden = !isUp || (place === "W" && topOf(view, place) !== card);
  const isUnplayed = !game.moves.some((move) => move.startsWith(card));
  return isHidden && isUnplayed && button("I don't know", () => answer(UNSEEN), { id: "unknown", class: "primary" });
}

/**
 * @param {string} title
 * @param {string} prompt
 * @param {Picker} picker
 * @param {Child} [unknown]
 * @returns {Screen}
 */
function asking(title, prompt, picker, unknown) {
  const help = unknown ? HIDDEN : KEPT;
  return {
    title,
    picker,
    spoken: `${help} ${prompt}`,
    keys: { Escape: cancel },
    panel: [
      make("div", { id: "question", class: "scrolls" }, unknown, make("p", {}, help)),
      pickerPanel(picker, prompt, button("Cancel", cancel, { id: "cancel" })),
    ],
  };
}

/**
 * @param {GameRecord} record
 * @param {View} view
 * @returns {Screen}
 */
export function mendScreen(record, view) {
  const game = record.now;
  const isEntered = (/** @type {string} */ card) => cardsOf(game).includes(card);
  const choose = (/** @type {string} */ card) => {
    if (isEntered(card)) begin({ card });
    else if (foundationsOf(game).includes(card)) mendStart("F");
    else notify(`${faceOf(card)} isn't among the cards that you have entered.`);
  };
  const wrong = app.begun.card;
  if (wrong) {
    const picker = cardPicker(record, wrong);
    const unknown = unknownButton(game, view, wrong, picker.onPick);
    const marks = markAll([wrong], "chosen");
    return { ...asking(`Fix ${faceOf(wrong)}`, "Which card is it really?", picker, unknown), marks };
  }

  const shown = view.scene.cards.filter(([key, , , , , isUp]) => isUp && isEntered(key));
  const picker = { cards: DECK, isUsual: isEntered, onPick: choose };
  return {
    title: "Fix a card",
    labels: Object.fromEntries(shown.map(([key]) => [key, spokenCard(key)])),
    picker,
    onTap: (_, key) => key && !key.includes(".") && choose(key),
    panel: [
      make(
        "div",
        { id: "mending", class: "scrolls" },
        make("p", {}, HOW, (planOf(view)?.steps.length ?? 0) > 1 && PLAN_FIRST),
        button("Fix a count or a foundation", () => mendStart("1"), { id: "mend-start" }),
      ),
      pickerPanel(picker, "Tap the wrong card, here or on the table"),
    ],
  };
}

/**
 * @param {GameRecord} shown
 * @param {string} wrong
 * @returns {Picker}
 */
function cardPicker(shown, wrong) {
  const used = [...cardsOf(shown.now), ...foundationsOf(shown.now)];
  const onPick = (/** @type {string} */ card) =>
    actInPlay((record, view) => {
      const place = cardsOf(record.now).indexOf(wrong);
      if (place < 0 || card === wrong) return;
      const fixed = (/** @type {Map<number, string>} */ cards) => {
        backToPlay();
        const next = change(record, "edit", `fixing ${faceOf(wrong)}`, withCardsAt(record.now, cards));
        return { ...next, notice: `${faceOf(wrong)} is now ${inWords(card)}.` };
      };
      return card === UNSEEN ? fixed(new Map([[place, card]])) : claim(record, view, place, card, fixed);
    });
  return { cards: DECK, isUsual: (card) => !used.includes(card), onPick };
}
