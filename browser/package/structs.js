// Positions and moves as JSON, to and from the structs of patience.h.

import { DealError } from "./errors.js";
import { toJson } from "./json.js";

/** @import {Position} from "./core.d.ts" */

/** Where the fields of a patience_position start. */
const AT = { redeals: 12, foundations: 16, sizes: 20, down: 27, piles: 34, counts: 174, stock: 176, waste: 200 };
export const POSITION_BYTES = 224;
const [PILE_ROOM, STOCK_ROOM] = [20, 24];
const [UNSEEN, NO_CARD, WASTE, STOCK] = [62, 63, 7, 9];
const [RANKS, SUITS, PLACES] = ["A23456789TJQK", "CDHS", "1234567WF"];
const FOR_THE_OTHER = 'needs the full solver, from "patience-solver"';

/**
 * A caller's object as plain JSON. A key that it shouldn't have is refused, as the answer would be to another question.
 * @param {unknown} value
 * @param {string} name
 * @param {string[]} keys
 * @returns {{[key: string]: any}}
 */
export function checked(value, name, keys) {
  const fields = JSON.parse(toJson(value, [name]));
  if (typeof fields !== "object" || !fields || Array.isArray(fields)) {
    throw new DealError(`${name} must be an object, with keys such as ${keys[0]}`);
  }
  const other = Object.keys(fields).find((key) => !keys.includes(key));
  if (other !== undefined) throw new DealError(`${name} has no key "${other}": its keys are ${keys.join(", ")}`);
  return fields;
}

/** @type {(name: string, value: any, low: number, high: number) => number} */
export function whole(name, value, low, high) {
  if (Number.isInteger(value) && low <= value && value <= high) return value;
  throw new DealError(`${name} must be a whole number from ${low} to ${high}, not ${JSON.stringify(value)}`);
}

/** @type {(name: string, value: unknown) => boolean} */
export function flag(name, value) {
  if (typeof value === "boolean") return value;
  throw new DealError(`${name} must be true or false, not ${JSON.stringify(value)}`);
}

/** The bytes of a patience_rules. @param {unknown} given */
export function rulesStruct(given) {
  const rules = checked(given ?? {}, "rules", ["draw", "passes", "worry_back", "vegas", "build", "empty"]);
  if ((rules.build ?? "alternate") !== "alternate" || (rules.empty ?? "king") !== "king") {
    throw new DealError(`any other build or empty than the standard game's ${FOR_THE_OTHER}`);
  }
  const draw = whole("draw", rules.draw ?? 1, 1, STOCK_ROOM);
  let passes = (rules.passes ?? "unlimited") === "unlimited" ? 0 : whole("passes", rules.passes, 1, 1e6);
  if (flag("vegas", rules.vegas ?? false)) {
    if (![1, 3].includes(draw) || (rules.passes != null && passes !== draw)) {
      throw new DealError("vegas is one pass at draw 1, or three passes at draw 3");
    }
    passes = draw;
  }
  return new Uint8Array(Int32Array.of(draw, passes, Number(flag("worry_back", rules.worry_back ?? true))).buffer);
}

/** The bytes of a patience_position. The solver itself checks that it is possible. @param {unknown} given */
export function positionStruct(given) {
  const keys = ["piles", "stock", "waste", "foundations", "redeals_used", "rules", "version", "game", "ranks"];
  if (typeof given === "string") throw new DealError(`a deal as text ${FOR_THE_OTHER}`);
  const position = checked(given, "position", keys);
  const { piles, foundations = [0, 0, 0, 0], version = 1, game = "klondike", ranks = 13 } = position;
  if (version !== 1) throw new DealError(`this release reads version 1 of a position, not ${JSON.stringify(version)}`);
  if (game !== "klondike" || ranks !== 13) throw new DealError(`any game but Klondike with 52 cards ${FOR_THE_OTHER}`);
  if (!Array.isArray(piles) || piles.length !== 7) throw new DealError("piles must be an array of 7 piles");
  if (!Array.isArray(foundations) || foundations.length !== 4) throw new DealError("foundations must be 4 numbers");

  const bytes = new Uint8Array(POSITION_BYTES);
  /** @type {(cards: number[], at: number, room: number, name: string) => number} */
  const put = (cards, at, room, name) => {
    if (cards.length > room) throw new DealError(`no game puts ${cards.length} cards in ${name}`);
    bytes.set(cards, at);
    return cards.length;
  };
  bytes.set(rulesStruct(position.rules));
  new Int32Array(bytes.buffer)[AT.redeals / 4] = whole("redeals_used", position.redeals_used ?? 0, 0, 1e6);
  foundations.forEach((top, suit) => (bytes[AT.foundations + suit] = whole("a foundation's height", top, 0, 13)));
  piles.forEach((given, n) => {
    const pile = checked(given, `pile ${n + 1}`, ["down", "up"]);
    const down = codesOf(pile.down);
    bytes[AT.sizes + n] = put([...down, ...codesOf(pile.up)], AT.piles + PILE_ROOM * n, PILE_ROOM, `pile ${n + 1}`);
    bytes[AT.down + n] = down.length;
  });
  bytes[AT.counts] = put(codesOf(position.stock), AT.stock, STOCK_ROOM, "the stock");
  bytes[AT.counts + 1] = put(codesOf(position.waste), AT.waste, STOCK_ROOM, "the waste");
  return bytes;
}

/** @param {Uint8Array} bytes @returns {Position} */
export function positionOf(bytes) {
  const [draw, passes, worryBack, redeals] = new Int32Array(bytes.slice(0, AT.foundations).buffer);
  /** @type {(at: number, count: number) => string[]} */
  const cards = (at, count) => Array.from(bytes.subarray(at, at + count), nameOf);
  return {
    version: 1,
    game: "klondike",
    piles: Array.from({ length: 7 }, (_, n) => {
      const pile = cards(AT.piles + PILE_ROOM * n, bytes[AT.sizes + n]);
      return { down: pile.slice(0, bytes[AT.down + n]), up: pile.slice(bytes[AT.down + n]) };
    }),
    stock: cards(AT.stock, bytes[AT.counts]),
    waste: cards(AT.waste, bytes[AT.counts + 1]),
    foundations: [...bytes.subarray(AT.foundations, AT.sizes)],
    redeals_used: redeals,
    rules: { draw, passes: passes || null, worry_back: Boolean(worryBack) },
    ranks: 13,
  };
}

/** The bytes of a patience_move. @param {unknown} move */
export function moveStruct(move) {
  const text = typeof move === "string" ? move.trim().toUpperCase() : "";
  if (text === "DRAW") return [NO_CARD, STOCK, WASTE];
  if (text === "REDEAL") return [NO_CARD, WASTE, STOCK];
  const [, card, from, to] = text.match(/^(\S{2,3})\s+([1-7WF])\s*(?:-|–|->|→|>|TO)\s*([1-7F])$/) ?? [];
  if (card) return [codeOf(card), PLACES.indexOf(from), PLACES.indexOf(to)];
  throw new DealError(`"${String(move)}" is not a move: write draw, redeal, or a card and places as in 7H W-3`);
}

/** @param {Uint8Array} bytes */
export const moveOf = ([card, from, to]) =>
  card !== NO_CARD ? `${nameOf(card)} ${PLACES[from]}-${PLACES[to]}` : from === STOCK ? "draw" : "redeal";

/** @param {number} code */
const nameOf = (code) => (code === UNSEEN ? "??" : RANKS[code >> 2] + SUITS[code & 3]);

/** @param {unknown} cards */
function codesOf(cards = []) {
  if (typeof cards === "string") return (cards.match(/\S+/g) ?? []).map(codeOf);
  if (Array.isArray(cards)) return cards.map(codeOf);
  throw new DealError(`cards must be an array such as ["AS", "TH"], not ${JSON.stringify(cards)}`);
}

/** @param {unknown} card */
function codeOf(card) {
  const name = typeof card === "string" ? card.trim().toUpperCase().replace(/^10/, "T") : "";
  if (name === "??") return UNSEEN;
  const [rank, suit] = [RANKS.indexOf(name[0]), (SUITS + "♣♦♥♠").indexOf(name[1]) % 4];
  if (name.length === 2 && rank >= 0 && suit >= 0) return 4 * rank + suit;
  throw new DealError(`${JSON.stringify(card)} is not a card: write its rank and its suit, as in AS or TH`);
}
