// The start of a game while it is entered or corrected. The solver checks it; these functions only change it.

import { RANKS, SUITS, UNSEEN } from "./record.js";

/** @import {Deal, Draft, Game} from "./types.js" */

export const PILES = [..."1234567"];
const SHOWING = 3; // the most cards of a waste that a player can see

/** @param {number} count */
const unseen = (count) => Array(count).fill(UNSEEN);

/**
 * @param {boolean} isNew
 * @returns {Draft}
 */
export const blankDraft = (isNew) => ({
  place: "1",
  isNew,
  piles: PILES.map((_, n) => ({ down: isNew || !n ? unseen(n) : null, up: [] })),
  foundations: [0, 0, 0, 0],
  waste: [],
  stock: null,
  rest: [],
  redeals: null,
  columns: PILES.map(() => []),
  discards: [],
});

/** A table of 10-20-30 before its first card. */
export function blankColumns() {
  const stock = RANKS.flatMap((_, n) => Array(4).fill(Math.min(n + 1, 10)));
  const columns = PILES.map(() => /** @type {number[]} */ ([]));
  return /** @type {Deal} */ ({ columns, stock, discards: columns[0], stock_known: false });
}

/**
 * The start of `game`, to be corrected.
 * @param {Game} game
 * @returns {Draft}
 */
export function draftOf({ deal }) {
  const blank = blankDraft(false);
  if (!deal) return blank;
  const { piles, foundations, waste, stock, redeals_used: redeals } = deal;
  const under = Math.max(waste.length - SHOWING, waste.slice(0, -1).lastIndexOf(UNSEEN) + 1);
  const rest = [...stock, ...waste.slice(0, under)];
  return { ...blank, piles, foundations, waste: waste.slice(under), stock: stock.length, rest, redeals };
}

/**
 * The same face-up cards as a new deal, or as a game under way, whose counts must then be given.
 * @param {Draft} draft
 * @param {boolean} isNew
 * @returns {Draft}
 */
export function asNew(draft, isNew) {
  const blank = blankDraft(isNew);
  const piles = blank.piles.map((pile, n) => ({ ...pile, up: draft.piles[n].up.slice(0, 1) }));
  return isNew === draft.isNew ? draft : { ...blank, piles, place: isNew ? firstLacking(piles) : "1" };
}

/** @param {Draft["piles"]} piles */
const firstLacking = (piles) => PILES.find((_, n) => !piles[n].up.length) ?? "rules";

/**
 * The draft with `card` in its current place. A new deal goes on to the next pile by itself.
 * @param {Draft} draft
 * @param {string} card
 */
export function add(draft, card) {
  const next = structuredClone(draft);
  const pile = next.piles[Number(next.place) - 1];
  if (pile && next.isNew) {
    pile.up = [card];
    next.place = firstLacking(next.piles);
  } else if (pile) pile.up.push(card);
  else if (next.place === "F") {
    const [suit, height] = [SUITS.indexOf(card[1]), RANKS.indexOf(card[0]) + 1];
    next.foundations[suit] = next.foundations[suit] === height ? height - 1 : height; // a second tap takes it off
  } else if (next.place === "W") next.waste.push(card);
  else if (next.place === "order") next.rest.splice([...next.rest, UNSEEN].indexOf(UNSEEN), 1, card);
  return next;
}

/**
 * The draft without the last card of its current place.
 * @param {Draft} draft
 */
export function remove(draft) {
  const next = structuredClone(draft);
  if (next.isNew && next.place !== "order" && !next.piles[Number(next.place) - 1]?.up.length) {
    next.place = PILES.findLast((_, n) => next.piles[n].up.length) ?? "1";
  }
  const last = next.rest.findLastIndex((card) => card !== UNSEEN);
  if (next.place === "F") next.foundations.fill(0);
  else if (next.place === "W") next.waste.pop();
  else if (next.place === "order" && last >= 0) next.rest[last] = UNSEEN;
  else next.piles[Number(next.place) - 1]?.up.pop();
  return next;
}

/**
 * The draft with so many face-down cards in its current pile. Those that have turned up since are the top ones.
 * @param {Draft} draft
 * @param {number} count
 */
export function countDown(draft, count) {
  const next = structuredClone(draft);
  const pile = next.piles[Number(next.place) - 1];
  if (pile) pile.down = count ? [...unseen(count), ...(pile.down ?? [])].slice(-count) : [];
  return next;
}
