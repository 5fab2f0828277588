// Entering a game of Klondike by putting its cards on the table. It asks only what a player can see or count.

import { act, app } from "./app.js";
import { markAll } from "./board.js";
import { button, faceOf, make, withCards } from "./dom.js";
import { PILES, add, asNew, blankDraft, countDown, remove } from "./draft.js";
import { topOf } from "./moving.js";
import { pickerPanel } from "./picker.js";
import { backToPlay } from "./question.js";
import { DECK, change, isSame } from "./record.js";
import { loaded } from "./solver.js";
import { gameRules, timesInWords } from "./terms.js";

/** @import {Child, Draft, Game, GameRecord, Picker, Screen, View} from "./types.js" */

const WHERE = "On the table, tap the pile, the foundation, the waste or the stock that was wrong.";
const COUNTING = "If your app doesn't say, count them as you draw to the end, and then undo those draws.";

/**
 * @param {string} label
 * @param {(draft: Draft, view: View) => Draft} edited
 */
const edit = (label, edited) =>
  act((record, view) => {
    const { draft } = record.now;
    return draft ? change(record, "edit", label, { draft: edited(draft, view) }) : undefined;
  });

/** Going to another place changes no card, so Undo passes over it. @param {(draft: Draft) => string} place */
const goTo = (place) =>
  act((record) => {
    const { draft } = record.now;
    return draft ? { ...record, now: { ...record.now, draft: { ...draft, place: place(draft) } } } : undefined;
  });

/** The places in the order in which they are asked for. @param {Game} game */
function placesOf({ rules, deal, draft }) {
  if (draft?.isNew) return [...PILES, "rules"];
  const hasRedeals = Number(rules.passes) > 1 || (rules.passes && draft?.redeals);
  // Once the game has started, its rules are corrected under Game, which knows what to ask about the moves.
  return [...PILES, "F", "W", "S", ...(deal ? [] : ["rules"]), ...(hasRedeals ? ["redeals"] : [])];
}

/**
 * @param {GameRecord} record
 * @param {View} view
 * @param {Draft} draft
 * @returns {Screen}
 */
export function entryScreen({ now: game }, view, draft) {
  const { place } = draft;
  const places = placesOf(game);
  const next = () =>
    goTo(({ place, piles, stock }) => {
      const pile = piles[Number(place) - 1];
      if (pile?.up.length && !pile.down) throw new Error("First say how many of this pile's cards are face down.");
      if (place === "S" && stock === null) throw new Error("First count the cards in the stock.");
      return places[places.indexOf(place === "order" ? "S" : place) + 1 || -1] ?? places[places.length - 1];
    });
  const removeCard = () => edit("removing a card", remove);
  const isPast = Boolean(game.deal) && game.moves.length > 0;
  const [title, prompt] = wordsFor(draft, isPast);

  /** @type {Picker | undefined} */
  const picker = ["S", "rules", "redeals"].includes(place)
    ? undefined
    : {
        cards: DECK,
        isUsual: (card) => !view.refusals[card],
        onPick: (card) =>
          edit(faceOf(card), (draft, { refusals }) => {
            if (refusals[card]) throw new Error(refusals[card]);
            return add(draft, card);
          }),
      };
  const isLast = place === places.at(-1);
  const buttons = [
    game.deal
      ? button("Cancel", () => act((record) => change(record, "edit", "Cancel", { draft: null })), { id: "cancel" })
      : button("Clear", () => edit("Clear", ({ isNew }) => blankDraft(isNew)), { id: "clear" }),
    picker && button(place === "F" ? "Empty them" : "Remove", removeCard, { id: "remove", "data-repeats": true }),
    !isLast && button("Next", next, { id: "next-place", class: !draft.isNew && "primary", "data-repeats": true }),
    (isLast || game.deal) && button(game.deal ? "Done" : "Start", start, { id: "start", class: isLast && "primary" }),
  ];

  const slots = view.scene.slots.map(([slot]) => slot);
  const placeOf = (/** @type {string} */ slot) => {
    if (slot === "S" && draft.isNew) return "order";
    return places.find((each) => each === slot[0]);
  };
  const isHere = (/** @type {string} */ slot) => placeOf(slot) === place || (slot === "S" && place === "order");
  const tops = slots.filter(isHere).map((slot) => topOf(view, slot));
  return {
    title: isPast ? `${title}, at the start` : title,
    subtitle: isPast ? "before any of your moves" : undefined,
    picker,
    spoken: isLast ? view.lack : prompt,
    marks: markAll(tops, "advised"),
    labels: markAll(slots.filter(placeOf), "Enter its cards"),
    onTap: (slot) => placeOf(slot) && goTo(() => placeOf(slot) ?? place),
    keys: { Backspace: removeCard },
    panel: [
      make("div", { id: "entering", class: "scrolls" }, ...questions(game, view, draft, prompt)),
      picker && pickerPanel(picker, prompt),
      isLast && !["S", "redeals"].includes(place) && view.lack && make("p", { id: "lack" }, ...withCards(view.lack)),
      make("footer", { id: "buttons" }, ...buttons),
    ],
  };
}

/** The tabs of a table that is being entered. @param {Game} game @param {Draft} draft */
export function entryTabs(game, { isNew, place }) {
  const tab = (/** @type {string} */ words, /** @type {boolean} */ isCurrent, /** @type {() => void} */ action) =>
    button(words, action, { "aria-current": isCurrent && "page" });
  const isAtRules = ["rules", "redeals"].includes(place);
  const cards = (/** @type {string} */ words, wanted = isNew) =>
    tab(words, isNew === wanted && !isAtRules, () =>
      isNew === wanted ? goTo(() => "1") : edit(words, (draft) => asNew(draft, wanted)),
    );
  const kinds = game.deal ? [cards("Cards")] : [cards("New deal", true), cards("Mid-game", false)];
  return placesOf(game).includes("rules") ? [...kinds, tab("Rules", isAtRules, () => goTo(() => "rules"))] : kinds;
}

function start() {
  act((record, { deal, lack, isSketch }) => {
    const { now } = record;
    if (!now.draft) return;
    if (isSketch) {
      // This waits outside the queue, so that the player can go on correcting their cards.
      loaded.then(() => app.session?.state?.record === record && start());
      throw new Error("The game will start as soon as the solver has loaded.");
    }
    if (!deal) throw new Error(lack);
    if (!now.deal) return change(record, "edit", "Start", { deal, draft: null, isNewDeal: now.draft.isNew });
    const isChanged = Object.entries(now.deal).some(([part, value]) => !isSame(value, Reflect.get(deal, part)));
    const next = change(record, "edit", "the correction", { deal, draft: null, plan: isChanged ? null : now.plan });
    backToPlay();
    return { ...next, notice: isChanged ? "The table is corrected." : "" };
  });
}

/**
 * The title and the prompt.
 * @param {Draft} draft
 * @param {boolean} isPast Moves have been made since, so what the player sees now is the wrong answer.
 */
function wordsFor({ place, isNew }, isPast) {
  /** @type {{[place: string]: string[]}} */
  const words = {
    F: ["The foundations", "Tap the top card of each pile that you have built up from an ace"],
    W: ["The waste", "Tap the drawn cards that you can see, the top one last"],
    S: ["The stock", "How many cards are left in the stock, face down?"],
    order: ["The stock's order", "If you know them, tap its cards in the order drawn"],
    rules: ["Check the rules", ""],
    redeals: ["Redeals", "How many times have you turned the waste over, to go through the stock again?"],
  };
  if (isPast) {
    words.F[1] = "Tap each foundation's top card, as it was at the start";
    words.W[1] = "Tap the cards that showed at the start, the top one last";
    words.S[1] = "How many cards were in the stock at the start?";
    words.redeals[1] = "How many times had you turned the waste over before you entered this game?";
  }
  if (place in words) return words[place];
  return [
    `Pile ${place}`,
    isNew ? `Tap the face-up card of pile ${place}` : "Tap its face-up cards, from the highest rank down",
  ];
}

/**
 * What is asked beside the cards.
 * @param {Game} game
 * @param {View} view
 * @param {Draft} draft
 * @param {string} prompt
 * @returns {Child[]}
 */
function questions(game, view, draft, prompt) {
  const pile = draft.piles[Number(draft.place) - 1];
  const help = (/** @type {string} */ words) => make("p", { class: "dim" }, words);
  if (draft.place === "rules") return [placesOf(game).includes("rules") && gameRules(game)];
  if (draft.place === "redeals") {
    const set = (/** @type {number} */ redeals) => edit("the redeals", (draft) => ({ ...draft, redeals }));
    return [counter("redeals", prompt, Math.min(Number(game.rules.passes), 13) - 1, draft.redeals, set, timesInWords)];
  }
  if (draft.place === "S") {
    const set = (/** @type {number} */ stock) => edit("the stock's count", (draft) => ({ ...draft, stock }));
    const under = view.buried ? `That leaves ${view.buried} more in the waste, under those that show.` : "";
    return [
      counter("stock", prompt, 24, draft.stock, set),
      draft.stock === null && help(COUNTING),
      draft.stock !== null && make("p", { id: "sum", class: view.lack ? "lack" : "dim" }, view.lack || under),
      Boolean(draft.stock) && button("I know their order", () => goTo(() => "order"), { id: "order" }),
    ];
  }
  if (pile && !draft.isNew) {
    const set = (/** @type {number} */ count) => edit("a count", (draft) => countDown(draft, count));
    const most = Math.max(Number(draft.place) - 1, pile.down?.length ?? 0);
    const question = `How many of its cards ${game.deal ? "were face down at the start" : "are face down"}?`;
    return [
      most
        ? counter("down", question, most, pile.down?.length, set)
        : help(game.deal ? WHERE : "Tap Next when the pile is complete, or if it is empty."),
    ];
  }
  return [pile && help("Made some moves already? Choose Mid-game.")];
}

/**
 * Buttons and not a field, so that a card that is typed can't change the count.
 * @param {string} name
 * @param {string} question
 * @param {number} most
 * @param {number | null | undefined} count
 * @param {(count: number) => void} set
 * @param {(count: number) => string} inWords
 */
function counter(name, question, most, count, set, inWords = String) {
  const counts = Array.from({ length: most + 1 }, (_, n) =>
    button(inWords(n), () => set(n), { "data-count": n, "aria-pressed": String(n === count) }),
  );
  const group = make("div", { class: "counts", role: "group", "aria-label": question }, ...counts);
  return make("div", { id: `count-${name}` }, make("p", {}, question), group);
}
