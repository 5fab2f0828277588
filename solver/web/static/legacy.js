// Brings in what release 0.2.0 kept under its one key: a game, and the tables that were being entered.

import { PILES, add, blankDraft, countDown } from "./draft.js";
import { newRecord } from "./record.js";

/** @import {Store} from "./store.js" */
/** @import {Draft} from "./types.js" */

const OLD = "patience-solver:1";
const DONE = "patience-solver:migrated";

/**
 * The old key is left as it is. Gives the id of the game if that was on the screen, the first time only.
 * @param {Store} store
 * @returns {string | undefined}
 */
export function migrate(store) {
  try {
    const text = store.shelf?.getItem(OLD);
    if (!text || store.shelf?.getItem(DONE)) return;
    const { game, draft, tens, rules, screen } = JSON.parse(text);
    if (tens?.places.flat().length) {
      const entered = { ...blankDraft(false), columns: tens.places.slice(0, 7), discards: tens.places[7] };
      const parts = { name: "Earlier 10-20-30", rules: { variant: tens.variant }, draft: entered };
      store.write(newRecord({ kind: "10-20-30", ...parts }), "earlier-tens");
    }
    // The old table kept the cards that were entered even after their game had started.
    if (draft && Object.values(draft.cards).flat().length && (screen === "editor" || !game)) {
      store.write(
        newRecord({ name: "Earlier entry", ...(rules && { rules }), draft: draftFrom(draft) }),
        "earlier-entry",
      );
    }
    if (game) {
      const { rules, ...deal } = game.deal;
      const isDealt = !game.isCopied && !JSON.stringify(deal).includes("??");
      const parts = { rules, deal, isDealt, moves: game.played, at: game.played.length };
      store.write(newRecord({ name: "Earlier game", ...parts }), "earlier");
    }
    if (!store.isFailing) store.shelf?.setItem(DONE, "yes");
    return game && screen === "game" ? "earlier" : undefined;
  } catch {
    return; // That key held something else, which no table could open.
  }
}

/**
 * @param {{isMidgame: boolean, cards: {[place: string]: string[]}, down: number[], redeals: number}} old
 * @returns {Draft}
 */
function draftFrom({ isMidgame, cards, down, redeals }) {
  /** @type {Draft} */
  let draft = { ...blankDraft(!isMidgame), waste: cards.waste, rest: cards.stock, redeals };
  for (const card of cards.foundations) draft = add({ ...draft, place: "F" }, card);
  PILES.forEach((place, n) => {
    if (isMidgame && cards[place].length) draft = countDown({ ...draft, place }, down[n]);
    for (const card of cards[place]) draft = add({ ...draft, place }, card);
  });
  return draft;
}
