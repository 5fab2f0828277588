// patience-solver/core: patience.c as WebAssembly. core.d.ts says what each name does.

import { DealError, Undecided } from "./errors.js";
import {
  POSITION_BYTES,
  checked,
  flag,
  moveOf,
  moveStruct,
  positionOf,
  positionStruct,
  rulesStruct,
  whole,
} from "./structs.js";

export { DealError, Undecided };

/** @import * as Public from "./core.d.ts" */

// These are from patience.h.
const [OK, UNWINNABLE, UNDECIDED, BAD_WEIGHTS] = [0, 1, 2, -8];
const MAX_MOVES = 16384;
const LIMITS = ["maxStates", "memory"];

// A bundler finds a file only where its name is written out like this.
/** @type {{[name: string]: () => URL}} */
const FILES = {
  "patience.wasm": () => new URL("./patience.wasm", import.meta.url),
  "one.bin": () => new URL("./one.weights", import.meta.url),
  "three.bin": () => new URL("./three.weights", import.meta.url),
  "one-limited.bin": () => new URL("./one-limited.weights", import.meta.url),
  "three-limited.bin": () => new URL("./three-limited.weights", import.meta.url),
};

/** @type {typeof Public.load} */
export async function load() {
  const imports = { env: { emscripten_notify_memory_growth() {} } };
  const { instance } = await WebAssembly.instantiate(await download("patience.wasm"), imports);
  const c = /** @type {{[name: string]: (...values: (number | bigint)[]) => number}} */ (instance.exports);
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  const [position, effort, result, moves] = [POSITION_BYTES, 24, 8, 3 * MAX_MOVES].map((size) => c.malloc(size));
  /** Where each network's bytes lie, and how many they are. @type {Map<string, Promise<number[]>>} */
  const networks = new Map();

  // The memory may have grown in any call, which leaves an earlier view of it empty.
  const bytes = () => new Uint8Array(memory.buffer);
  const view = () => new DataView(memory.buffer);
  const textAt = (/** @type {number} */ at) => String.fromCharCode(...bytes().subarray(at, bytes().indexOf(0, at)));
  const positionNow = () => positionOf(bytes().subarray(position, position + POSITION_BYTES));
  const movesNow = () =>
    Array.from({ length: view().getInt32(result, true) }, (_, n) => moveOf(bytes().subarray(moves + 3 * n)));

  /** True for PATIENCE_OK, and false for PATIENCE_UNWINNABLE. It throws any other status. @param {number} status */
  function isOk(status, about = "") {
    if (status === OK || status === UNWINNABLE) return status === OK;
    const kind = status === UNDECIDED ? Undecided : status > BAD_WEIGHTS ? DealError : Error;
    throw new kind(about + textAt(c.patience_status_text(status)));
  }

  /** Put a question where the C functions will look for it. @type {(struct: Uint8Array, limits?: bigint[]) => void} */
  function pose(struct, limits = []) {
    bytes().set(struct, position);
    limits.forEach((limit, n) => view().setBigUint64(effort + 8 * n, limit, true));
  }

  /** @type {(name: string, given: unknown, limits: unknown, ...rest: number[]) => boolean} */
  function search(name, given, limits, ...rest) {
    pose(positionStruct(given), effortOf(optionsOf(limits, LIMITS)));
    return isOk(c[name](position, effort, ...rest));
  }

  /** @param {string} name */
  async function fetchNetwork(name) {
    const inflating = new Blob([await download(name)]).stream().pipeThrough(new DecompressionStream("deflate"));
    const weights = await new Response(inflating).arrayBuffer().catch((cause) => {
      throw new Error(`the solver's download of ${FILES[name]()} is damaged`, { cause });
    });
    const at = c.malloc(weights.byteLength);
    if (!at) throw new Error("the system has no more memory");
    bytes().set(new Uint8Array(weights), at);
    return [at, weights.byteLength];
  }

  view().setBigUint64(effort + 16, 0n, true);
  return {
    deal(number, rules) {
      const exact = typeof number === "bigint" ? number : BigInt(whole("a deal's number", number, 0, 2 ** 53 - 1));
      if (BigInt.asUintN(64, exact) !== exact) throw new DealError("a deal's number must be from 0 to 2n ** 64n - 1n");
      bytes().set(rulesStruct(rules), moves);
      isOk(c.patience_deal(position, exact, moves));
      return positionNow();
    },
    play(given, played) {
      const [struct, line] = [positionStruct(given), (Array.isArray(played) ? [...played] : [played]).map(moveStruct)];
      pose(struct);
      isOk(c.patience_check(position));
      for (const move of line) {
        bytes().set(move, moves);
        isOk(c.patience_play(position, moves), `${moveOf(Uint8Array.from(move))}: `);
      }
      return positionNow();
    },
    legalMoves(given) {
      pose(positionStruct(given));
      isOk(c.patience_legal_moves(position, moves, MAX_MOVES, result));
      return movesNow();
    },
    isWinnable: (given, limits) => search("patience_decide", given, limits),
    solve: (given, limits) => (search("patience_solve", given, limits, moves, MAX_MOVES, result) ? movesNow() : null),
    difficulty: (given, limits) =>
      search("patience_difficulty", given, limits, result) ? view().getFloat64(result, true) : null,
    async advise(given, options) {
      const { hideStock, ...limits } = optionsOf(options, [...LIMITS, "hideStock"]);
      const [struct, allowed] = [positionStruct(given), effortOf(limits)];
      const stock = hideStock == null ? 0 : 1 + Number(flag("hideStock", hideStock));
      pose(struct);
      isOk(c.patience_check(position));
      const name = textAt(c.patience_weights_name(position));
      const network = networks.get(name) ?? fetchNetwork(name);
      networks.set(name, network);
      network.catch(() => networks.delete(name)); // so that the next call tries again
      const weights = await network;
      pose(struct, allowed); // other calls may have come between
      return isOk(c.patience_advise(position, stock, ...weights, effort, moves, MAX_MOVES, result)) ? movesNow() : [];
    },
    get states() {
      return Number(view().getBigUint64(effort + 16, true));
    },
  };
}

/** @type {(given: any, keys: string[]) => {[key: string]: any}} */
function optionsOf(given, keys) {
  const endless = given?.maxStates === Infinity && { ...given, maxStates: Number.MAX_SAFE_INTEGER };
  return checked(endless || (given ?? {}), "options", keys);
}

/** The first two fields of a patience_effort. @param {{[key: string]: any}} limits */
const effortOf = ({ memory, maxStates }) => [
  BigInt(memory == null ? 0 : whole("memory", memory, 2 ** 24, 2 ** 30)),
  BigInt(maxStates == null ? 0 : whole("maxStates", maxStates, 1, Number.MAX_SAFE_INTEGER)),
];

/** @param {string} name @returns {Promise<BufferSource>} */
async function download(name) {
  const url = FILES[name]();
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && url.protocol === "file:") return files.readFile(url);
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`it gave status ${response.status}`);
    return await response.arrayBuffer();
  } catch (cause) {
    throw new Error(`${url} couldn't be downloaded: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}
