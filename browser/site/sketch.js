// A table that is being entered, as it looks until the solver has loaded. It knows no rules: the solver checks it then.

import { faceOf } from "./dom.js";
import { RANKS, SUITS, UNSEEN } from "./record.js";

/** @import {Draft, DraftView, Scene, Slot, Spot} from "./types.js" */

/**
 * The build writes in those of solver/web/placing.py, so that no card moves when the solver takes over.
 * @type {{[name: string]: number}}
 */
const LENGTHS = {};
const { TOP, BELOW, CARD_HEIGHT, MARGIN, PITCH, FACE_UP, FACE_DOWN, WASTE_SHIFT, LONGEST_FAN } = LENGTHS;

/**
 * @param {Draft} draft
 * @param {number} draw
 * @returns {DraftView & {scene: Scene}}
 */
export function sketch({ piles, foundations, waste, stock, rest, isNew }, draw) {
  const [cards, slots] = /** @type {[Spot[], Slot[]]} */ ([[], []]);

  /** @type {(place: string, column: number, words: string[], down: string[], up: string[]) => void} */
  const add = (place, column, [spoken, caption = "", sign = ""], down, up) => {
    const [row, isPile] = [[...down, ...up], /\d/.test(place)];
    const [x, y] = [MARGIN + PITCH * column, isPile ? BELOW : TOP];
    const depth = (/** @type {number} */ n) =>
      isPile ? FACE_DOWN * Math.min(n, down.length) + FACE_UP * Math.max(n - down.length, 0) : 0;
    const squeeze = Math.min(1, LONGEST_FAN / Math.max(depth(row.length - 1), 1));
    const flat = place === "W" ? Math.max(0, row.length - Math.min(draw, 3)) : row.length;
    slots.push([place, x, y, caption, `${spoken}: ${up.map(faceOf).join(", ") || "no card shows"}`, sign]);
    row.forEach((card, n) => {
      const [key, face] = card === UNSEEN ? [`${place}.${n}`, "?"] : [card, card];
      cards.push([
        key,
        face,
        x + WASTE_SHIFT * Math.max(0, n - flat),
        y + depth(n) * squeeze,
        n,
        n >= down.length,
        place,
      ]);
    });
  };

  const backs = Array.from({ length: isNew ? 24 : (stock ?? 0) }, (_, n) => rest[n] ?? UNSEEN).reverse();
  add("S", 0, ["Stock", `stock ${backs.length}`], backs, []);
  add("W", 1, ["Waste", `waste ${waste.length}`], [], waste);
  SUITS.forEach((suit, n) => {
    const up = RANKS.slice(0, foundations[n]).map((rank) => rank + suit);
    add(`F${suit}`, 3 + n, ["Foundation", "", faceOf(`A${suit}`).slice(1, 2)], [], up);
  });
  piles.forEach(({ down, up }, n) =>
    add(`${n + 1}`, n, [`Pile ${n + 1}`, `${n + 1}`], ((up.length || isNew) && down) || [], up),
  );

  const height = Math.max(BELOW, ...cards.map((spot) => spot[3])) + CARD_HEIGHT + MARGIN;
  const entered = [...rest, ...waste, ...piles.flatMap(({ down, up }) => [...(down ?? []), ...up])];
  const refusals = Object.fromEntries(entered.map((card) => [card, `${faceOf(card)} is on the table already.`]));
  return { scene: { height, cards, slots }, refusals, buried: 0, lack: "", deal: null, isSketch: true };
}
