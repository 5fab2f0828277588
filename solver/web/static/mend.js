// Mending a card that was entered wrongly. The moves that still fit are kept.

import { act, actInPlay, app, begin, notify } from "./app.js";
import { markAll } from "./board.js";
import { button, faceOf, make, withCards } from "./dom.js";
import { draftOf } from "./draft.js";
import { VALUES, pickerPanel, spokenCard } from "./picker.js";
import { DECK, UNSEEN, cardsOf, change, foundationsOf, withCardsAt } from "./record.js";

/** @import {Child, GameRecord, Picker, Screen, View} from "./types.js" */

const KEPT = "The moves that still fit are kept, and Undo takes the change back.";
const ON_FOUNDATION = "was entered as being on its foundation. If that is wrong, tap it under Mend.";

/** @param {string} place */
const mendStart = (place) =>
  actInPlay((record) => change(record, "edit", "mending the start", { draft: { ...draftOf(record.now), place } }));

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

  const [, , , , , isUp, where = ""] = view.scene.cards.find(([key]) => key === card) ?? [];
  const placeWords = { S: "in the stock", W: "in the waste", F: "on its foundation" }[where[0]] ?? `in pile ${where}`;
  const isFree = (/** @type {string} */ each) =>
    each === cards[place] || !(cards.includes(each) || foundationsOf(game).includes(each));
  const answer = (/** @type {string} */ truth) =>
    act((latest) => (latest === record ? finish(new Map([[place, card]]).set(other, truth)) : undefined));
  const mayBeUnknown = !isUp && !game.moves.some((move) => move.startsWith(card));
  const [title, marks] = [`${faceOf(card)} is taken`, { [card]: "chosen" }];
  const onPick = (/** @type {string} */ truth) =>
    isFree(truth) ? answer(truth) : notify(`${faceOf(truth)} is taken too.`);
  const picker = { cards: DECK, isUsual: isFree, onPick };
  const unknown = mayBeUnknown && button("I don't know", () => answer(UNSEEN), { id: "unknown" });
  const question = { ...asking(title, KEPT, `Which card is really ${placeWords}?`, picker, unknown), marks };
  // The picker comes only when it is asked for, or a player who hasn't noticed would answer with their next card.
  const words = `${faceOf(card)} was entered before, and is ${placeWords}. Which of the two was the slip?`;
  const choices = [
    button("The one that I tapped just now", cancel, { id: "cancel" }),
    button(`The one ${placeWords}`, () => begin({ question }), { id: "earlier" }),
    button("Neither: a count or a foundation is wrong", () => mendStart("F"), { id: "neither" }),
  ];
  const panel = [
    make("div", { id: "slip", class: "scrolls" }, make("p", { class: "news" }, ...withCards(words)), ...choices),
  ];
  app.begun = { question: { title, marks, panel, spoken: words, keys: { Escape: cancel, Backspace: cancel } } };
}

const cancel = () => begin({});

/**
 * @param {string} title
 * @param {string} help
 * @param {string} prompt
 * @param {Picker} picker
 * @param {...Child} tools
 * @returns {Screen}
 */
function asking(title, help, prompt, picker, ...tools) {
  return {
    title,
    picker,
    spoken: `${help} ${prompt}`,
    keys: { Escape: cancel },
    panel: [
      make("div", { id: "question", class: "scrolls" }, make("p", {}, help), ...tools),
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
  const isTens = game.kind === "10-20-30";
  const isMendable = (/** @type {string} */ key) => (isTens ? key.startsWith("move ") : cardsOf(game).includes(key));
  const choose = (/** @type {string} */ card) => {
    if (isMendable(card)) begin({ card });
    else if (!isTens && foundationsOf(game).includes(card)) mendStart("F");
    else notify(isTens ? "That card is part of the start." : `${faceOf(card)} isn't among the cards that you named.`);
  };
  const wrong = app.begun.card;
  if (wrong) {
    const picker = isTens ? valuePicker(wrong) : cardPicker(record, wrong);
    const title = `Mend ${isTens ? "that card" : faceOf(wrong)}`;
    return { ...asking(title, KEPT, "Which card is it really?", picker), marks: markAll([wrong], "chosen") };
  }

  const shown = view.scene.cards.filter(([key, , , , , isUp, place]) => isUp && place !== "D" && isMendable(key));
  const labels = shown.map(([key, face, , , , , place]) => [key, isTens ? `${face} in ${place}` : spokenCard(key)]);
  const picker = { cards: DECK, isUsual: isMendable, onPick: choose };
  const start = isTens ? "Change the table that you started from" : "Mend a count or a foundation";
  return {
    title: "Mend a slip",
    labels: Object.fromEntries(labels),
    picker: isTens ? undefined : picker,
    onTap: (_, key) => key && !key.includes(".") && choose(key),
    panel: [
      make(
        "div",
        { id: "mending", class: "scrolls" },
        make("p", {}, `Tap a card that you entered wrongly${isTens ? "" : ", on the table or below"}.`),
        button(start, () => mendStart("1"), { id: "mend-start" }),
      ),
      !isTens && pickerPanel(picker, "Which card did you enter wrongly?"),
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
      const label = `mending ${faceOf(wrong)}`;
      return claim(record, view, place, card, (cards) => change(record, "edit", label, withCardsAt(record.now, cards)));
    });
  return { cards: DECK, isUsual: (card) => !used.includes(card), onPick };
}

/**
 * @param {string} key Names the move that dealt the card.
 * @returns {Picker}
 */
function valuePicker(key) {
  const mended = (/** @type {string[]} */ moves, /** @type {string} */ value) =>
    moves.map((move, n) => (key === `move ${n}` ? value : move));
  const onPick = (/** @type {string} */ value) =>
    actInPlay((record) => change(record, "edit", "mending a card", { moves: mended(record.now.moves, value) }));
  return { cards: VALUES, isUsual: () => true, onPick };
}
