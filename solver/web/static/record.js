// A game and its history. Every function here gives a new value, and none knows a rule or needs a browser.

/** @import {Begun, Change, Game, GameRecord, Piles} from "./types.js" */

export const UNSEEN = "??";
export const UNDO = "undo";
export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."CDHS"];
export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
export const MOST_CHANGES = 200;

/** A game that was stored before some part existed gets that part from here. @type {Game} */
export const BLANK = {
  kind: "klondike",
  name: "",
  rules: { draw: 3, passes: null, worry_back: true },
  goal: "win",
  isDealt: false,
  isNewDeal: false,
  isTopOnly: null,
  mayUndo: false,
  deal: null,
  moves: [],
  at: 0,
  known: {},
  plan: null,
  draft: null,
};

/**
 * @param {Partial<Game>} parts
 * @returns {GameRecord}
 */
export const newRecord = (parts) => ({ now: { ...BLANK, ...parts }, past: [], future: [] });

/**
 * A name is no move, so the game has it all through its history.
 * @param {GameRecord} record
 * @param {string} name
 * @returns {GameRecord}
 */
export function renamed({ now, past, future }, name) {
  const rename = (/** @type {Change} */ change) => ({ ...change, game: { ...change.game, name } });
  return { now: { ...now, name }, past: past.map(rename), future: future.map(rename) };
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
 * Takes back the last change, whatever it was.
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
  const game = { ...now, at: now.at - 1, plan: null };
  if (now.at < now.moves.length) return { kind: "move", label: "the last move", game };
  const cards = now.kind === "klondike" && !now.isDealt ? cardsOf(now) : [];
  const shown = new Map(cards.flatMap((card, place) => (now.known[card] === now.at ? [[place, UNSEEN]] : [])));
  const before = { ...(shown.size ? withCardsAt(game, shown) : game), moves: now.moves.slice(0, -1) };
  return { kind: "move", label: "the last move", game: before };
}

/**
 * Takes back the last change. A card that the player named is forgotten, as it may have been the wrong one. A card
 * that the table dealt can't be wrong, and the player can't unsee it, so it stays known.
 * @param {GameRecord} record
 * @returns {GameRecord}
 */
export function undo(record) {
  const { now, past } = record;
  const last = lastChange(record);
  if (!last) return record;
  const back = stepBack({ ...record, past: past.length ? past : [last] });
  return now.isDealt ? { ...back, now: knowing(back.now, now) } : back;
}

/**
 * The game with all the cards that Undo has forgotten, for a player who took the moves back in their real game too.
 * @param {GameRecord} record
 */
export function remembering({ now, future }) {
  const later = future[future.findLastIndex(({ kind }) => kind === "edit") + 1]?.game;
  return later && later.at > now.at ? knowing(now, later) : now;
}

/**
 * `game` with the cards that were learnt between it and a `later` one. Its plan was made without them, and so goes.
 * @param {Game} game
 * @param {Game} later
 * @returns {Game}
 */
function knowing(game, later) {
  const learnt = Object.keys(later.known).filter((card) => !(card in game.known));
  const known = { ...game.known, ...Object.fromEntries(learnt.map((card) => [card, game.moves.length])) };
  return learnt.length ? { ...game, deal: later.deal, known, plan: null } : game;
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

/**
 * The game without the moves that its "undo" moves took back. A card that those showed is known from where they began.
 * @param {Game} game
 * @returns {Game}
 */
export function standing(game) {
  if (!game.moves.includes(UNDO)) return game;
  /** @type {number[]} */
  const kept = [];
  game.moves.slice(0, game.at).forEach((move, n) => (move === UNDO ? kept.pop() : kept.push(n)));
  const known = Object.entries(game.known).map(([card, since]) => [card, kept.filter((n) => n < since).length]);
  const moves = kept.map((n) => game.moves[n]);
  return { ...game, moves, at: moves.length, known: Object.fromEntries(known), plan: null };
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

  const replaced = new Map([...cards].map(([at, card]) => [old[at], card]));
  replaced.delete(UNSEEN);
  const known = Object.fromEntries(Object.entries(game.known).filter(([card]) => !replaced.has(card)));
  for (const [at, card] of cards) if (card !== UNSEEN) known[card] = game.known[old[at]] ?? game.at;
  const moves = game.moves.map((move) => move.replace(/^\S\S(?= )/, (card) => replaced.get(card) ?? card));
  return { ...game, deal, known, moves, plan: replaced.size ? null : game.plan };
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
