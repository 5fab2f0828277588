// routes.d.ts is made at build time, from the schema of the HTTP routes.
import type { components, operations } from "./routes.d.ts";

type Schemas = components["schemas"];
type Body<Route extends keyof operations> = NonNullable<
  operations[Route]["requestBody"]
>["content"]["application/json"];

export type Result = Schemas["Result"];
export type Advice = Schemas["Advice"];
export type PickAdvice = Schemas["TenTwentyThirtyAdvice"];
export type Analysis = Schemas["Analysis"];
export type Position = Schemas["KlondikePositionInput"];
export type TenTwentyThirtyPosition = Schemas["TenTwentyThirtyPositionInput"];
/** A deal's text in any format, a numbered deal such as "pysolfc:24", a position, or a deck's cards. */
export type Deal = Body<"solve">["deal"];

export interface Limits {
  /** Seconds of search, which is 10 unless it is given. The time spent behind other calls doesn't count. */
  timeout?: number | null;
  /** Rejects the call at once, with the signal's reason. */
  signal?: AbortSignal;
}

type Options<Route extends keyof operations> = Omit<Body<Route>, "deal" | "timeout"> & Limits;
export type SolveOptions = Options<"solve">;
export type AdviseOptions = Options<"advise">;
export type AnalyzeOptions = Options<"analyze">;
export type VerdictOptions = Omit<AdviseOptions, "blind" | "hide_stock" | "top_only" | "undo" | "goal">;

export interface GenerateOptions extends Omit<VerdictOptions, "played" | "format" | "trials"> {
  verdict?: "winnable" | "unwinnable" | "any" | "forced-win" | "forced-loss" | "forced-draw" | "open";
  level?: "easy" | "medium" | "hard" | "expert";
  /** Only deals that the quick advice wins, seeing no more than a player. */
  fair?: boolean;
  min_difficulty?: number;
  max_difficulty?: number;
}

/** With any of these, `generate` gives a result for each deal, which holds its position. */
export type WithResults = { moves: true } | { difficulty: true } | { shortest: true } | { ramp: true };
export type Generated<Deal = Position> = Result & { position: Deal };

/** Its calls are answered one at a time, in a worker. */
export interface Solver {
  /** Whether some line of play wins, with every card known. It rejects with `Undecided` at a limit. */
  isWinnable(deal: Deal, options?: VerdictOptions): Promise<boolean>;
  /** The verdict, with a solution or the reason for the loss. At a limit the verdict is "undecided". */
  solve(deal: Deal, options?: SolveOptions): Promise<Result>;
  /** What to play now, and the chance of winning. For 10-20-30, call `advise<PickAdvice>`. */
  advise<Reply extends Advice | PickAdvice = Advice>(deal: Deal, options?: AdviseOptions): Promise<Reply>;
  /** Which moves keep the win or, with the moves `played`, which of them lost it. */
  analyze(deal: Deal, options?: AnalyzeOptions): Promise<Analysis>;
  /** Deals that can be won. A seed gives the same ones as `solve generate`. It has no time limit unless given one. */
  generate(
    count: number,
    options: GenerateOptions & { game: "10-20-30"; moves: true },
  ): Promise<Generated<TenTwentyThirtyPosition>[]>;
  generate(count: number, options: GenerateOptions & WithResults): Promise<Generated[]>;
  generate(count: number, options: GenerateOptions & { game: "10-20-30" }): Promise<TenTwentyThirtyPosition[]>;
  generate(count: number, options?: GenerateOptions): Promise<Position[]>;
  /** Ends the worker and frees its memory. Calls that are waiting, and later ones, reject. */
  close(): void;
}

/** A deal, rule or option that can't be used. The message says why. */
export class DealError extends Error {}

/** Neither yes nor no: a limit ended the search, or unseen cards decide the game. */
export class Undecided extends Error {}

/** Downloads the solver and starts it. `onProgress` hears how much has come, from 0 to 1. */
export function load(options?: { onProgress?: (share: number) => void; signal?: AbortSignal }): Promise<Solver>;
