// A game and its history. Every function here gives a new value, and none knows a rule or needs a browser.

/** @import {Begun, Change, Game, GameRecord, Piles} from "./types.js" */

export const UNSEEN = "??";
export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."CDHS"];
export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
export const MOST_CHANGES = 200;

/**
 * @param {Partial<Game>} parts
 * @returns {GameRecord}
 */
export function newRecord(parts) {
  /** @type {Game} */
  const blank = {
    kind: "klondike",
    name: "",
    rules: { draw: 3, passes: null, worry_back: true },
    goal: "win",
    isDealt: false,
    deal: null,
    moves: [],
    at: 0,
    known: {},
    plan: null,
    draft: null,
  };
  return { now: { ...blank, ...parts }, past: [], future: [] };
}

/**
 * The record after a change that can be undone. One that changes nothing leaves no trace.
 * @param {GameRecord} record
 * @param {Change["kind"]} kind
 * @param {string} label
 * @param {Partial<Game>} parts
 * @returns {GameRecord}
 */
export function change(record, kind, label, parts) {
  const now = { ...record.now, ...parts };
  if (isSame(now, record.now)) return record;
  return { now, past: [...record.past, { kind, label, game: record.now }].slice(-MOST_CHANGES), future: [] };
}

/**
 * Takes back the last change, whatever it was. That forgets a card that it named.
 * @param {GameRecord} record
 * @returns {GameRecord}
 */
export function stepBack(record) {
  const { now, past, future } = record;
  const last = past.at(-1);
  return last ? { now: last.game, past: past.slice(0, -1), future: [...future, { ...last, game: now }] } : record;
}

/**
 * What Undo would take back. Where the history doesn't reach, as in a game from a file, that is one move.
 * @param {GameRecord} record
 * @returns {Change | undefined}
 */
export function lastChange({ now, past }) {
  if (past.length || !now.at || now.draft) return past.at(-1);
  const moves = now.kind === "klondike" ? now.moves : now.moves.slice(0, -1);
  return { kind: "move", label: "the last move", game: { ...now, moves, at: now.at - 1, plan: null } };
}

/**
 * Takes back the last change, or a whole plan. The player can't unsee the cards that it showed, so they stay known.
 * @param {GameRecord} record
 * @returns {GameRecord}
 */
export function undo(record) {
  const { now, past, future } = record;
  const last = lastChange(record);
  if (!past.length && last) return stepBack({ now, past: [last], future });
  let n = past.length - 1;
  while (past[n]?.kind === "card" && past[n].game.at === now.at) n--; // the later cards of one draw
  if (n < 0 || past[n].kind === "edit" || now.kind !== "klondike") return stepBack(record);
  const { game, label } = past[n];
  const learnt = Object.keys(now.known).filter((card) => !(card in game.known));
  const known = { ...game.known, ...Object.fromEntries(learnt.map((card) => [card, game.moves.length])) };
  const plan = learnt.length || !game.plan?.done ? null : game.plan;
  return {
    now: { ...game, deal: now.deal, known, plan },
    past: past.slice(0, n),
    future: [...future, { kind: "move", label, game: now }],
  };
}

/**
 * @param {GameRecord} record
 * @returns {GameRecord}
 */
export function redo(record) {
  const { now, past, future } = stepBack({ now: record.now, past: record.future, future: record.past });
  return record.future.length ? { now, past: future, future: past } : record;
}

/**
 * The game after `moves`. They replace any that lay ahead of the player, unless they are the same.
 * @param {Game} game
 * @param {string[]} moves
 * @param {Begun | null} [plan] It goes on if the moves are its next ones.
 * @returns {Game}
 */
export function play(game, moves, plan) {
  const { at } = game;
  const startsWith = (/** @type {string[]} */ line) => moves.every((move, n) => move === line[n]);
  const isFollowed = plan && startsWith(plan.moves.slice(plan.done));
  const next = {
    ...game,
    at: at + moves.length,
    plan: isFollowed ? { moves: plan.moves, done: plan.done + moves.length, outlook: plan.outlook } : null,
  };
  if (startsWith(game.moves.slice(at))) return next;
  const known = Object.fromEntries(Object.entries(game.known).map(([card, since]) => [card, Math.min(since, at)]));
  return { ...next, known, moves: [...game.moves.slice(0, at), ...moves] };
}

/** The rows of a deal, in the order in which the solver counts its "??". @param {Piles} deal */
const rowsOf = (deal) => [...deal.piles.flatMap(({ down, up }) => [down, up]), deal.waste, deal.stock];

/** @param {Game} game */
export const cardsOf = (game) => (game.deal ? rowsOf(game.deal).flat() : []);

/** The cards that the game started with on its foundations. @param {Game} game */
export const foundationsOf = (game) =>
  SUITS.flatMap((suit, n) => RANKS.slice(0, game.deal?.foundations[n] ?? 0).map((rank) => rank + suit));

/**
 * Where the deal's nth "??" is among `cardsOf`.
 * @param {Game} game
 * @param {number} nth
 */
export const placeOfUnseen = (game, nth) => cardsOf(game).flatMap((card, n) => (card === UNSEEN ? [n] : []))[nth];

/**
 * The game with other cards at some places of its deal. Each takes over the moves of the card that it replaces.
 * @param {Game} game
 * @param {Map<number, string>} cards By their places among `cardsOf`.
 * @returns {Game}
 */
export function withCardsAt(game, cards) {
  if (!game.deal) return game;
  const deal = structuredClone(game.deal);
  const old = cardsOf(game);
  let place = 0;
  for (const row of rowsOf(deal)) row.forEach((card, n) => (row[n] = cards.get(place++) ?? card));

  const renamed = new Map([...cards].map(([at, card]) => [old[at], card]));
  renamed.delete(UNSEEN);
  const known = Object.fromEntries(Object.entries(game.known).filter(([card]) => !renamed.has(card)));
  for (const [at, card] of cards) if (card !== UNSEEN) known[card] = game.known[old[at]] ?? game.at;
  const moves = game.moves.map((move) => move.replace(/^\S\S(?= )/, (card) => renamed.get(card) ?? card));
  return { ...game, deal, known, moves, plan: renamed.size ? null : game.plan };
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
