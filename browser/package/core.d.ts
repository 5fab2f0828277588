/** A card is its rank and suit, such as "TH" for the ten of hearts. "??" is a card that you don't know. */
export type Card = string;

/** "7H W-3" moves a card from the waste to pile 3. The places are 1 to 7, W and F. The others are "draw" and "redeal". */
export type Move = string;

export interface Rules {
  /** How many cards a draw turns, from 1 to 24. The default is 1. */
  draw?: number;
  /** How many trips through the stock are allowed. The default is null, for no limit. */
  passes?: number | null;
  /** Whether a card may come back from a foundation. The default is true. */
  worry_back?: boolean;
}

/** A position, as the rest of the package has it. Each pile starts from its bottom card. */
export interface Position {
  version: 1;
  game: "klondike";
  piles: { down: Card[]; up: Card[] }[];
  /** The first of these is drawn first. */
  stock: Card[];
  /** The last of these is on top. */
  waste: Card[];
  /** The top rank of clubs, diamonds, hearts and spades, or 0. */
  foundations: number[];
  redeals_used: number;
  rules: Required<Rules>;
  ranks: 13;
}

/** What a call needs of a position. It may be one that the full solver gave. */
export interface PositionInput {
  piles: readonly { down?: readonly Card[] | string; up?: readonly Card[] | string }[];
  stock?: readonly Card[] | string;
  waste?: readonly Card[] | string;
  foundations?: readonly number[];
  redeals_used?: number;
  rules?: Rules;
}

export interface Limits {
  /** The search throws `Undecided` after so many states. The default of 10 million takes a few seconds. */
  maxStates?: number;
  /** The bytes that the search may take: at least 16 MiB, and 32 MiB by default. */
  memory?: number;
}

export interface AdviseOptions extends Limits {
  /** Whether a card of the stock is unknown until it is drawn. By default it is only if passes are limited. */
  hideStock?: boolean;
}

/** Every call but `advise` answers at once, on the caller's thread. Bad input throws a `DealError`. */
export interface Core {
  /** The deal that the rest of the package calls random:NUMBER. `vegas` is one pass at draw 1, and three at draw 3. */
  deal(number: number | bigint, rules?: Rules & { vegas?: boolean }): Position;
  /** The position after a move, or after a list of them. It throws a `DealError` if one is illegal. */
  play(position: PositionInput, moves: Move | readonly Move[]): Position;
  /** Every move that the rules allow, however pointless. */
  legalMoves(position: PositionInput): Move[];
  /** Whether some line of play wins, with every card known. */
  isWinnable(position: PositionInput, limits?: Limits): boolean;
  /** The moves of a short win, or null if there is none. */
  solve(position: PositionInput, limits?: Limits): Move[] | null;
  /** From 0 to 1: up to 0.25 is easy, and up to 0.75 is medium. It is null if the position can't be won. */
  difficulty(position: PositionInput, limits?: Limits): number | null;
  /**
   * The moves to make now, up to the next new card or the win. It looks at no face-down card. Play all of its moves
   * before you ask again. There are none if the game is won, or if no play shows a card or wins.
   * The first call for a set of rules fetches up to 340 KB of weights.
   */
  advise(position: PositionInput, options?: AdviseOptions): Promise<Move[]>;
  /** How many states the last search visited. */
  readonly states: number;
}

/** A position, move or option that can't be used. The message says why. */
export class DealError extends Error {}

/** Neither yes nor no: the search met its limit on states. */
export class Undecided extends Error {}

/** Fetches the solver and starts it. */
export function load(): Promise<Core>;
