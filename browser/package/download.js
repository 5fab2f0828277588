// Gets solver.bin, which lies beside this module, or wherever a bundler has put it.

const STALL_SECONDS = 30;

/**
 * @param {AbortSignal} signal
 * @param {boolean} isFresh Whether to pass over a copy in the browser's cache.
 * @param {(share: number) => void} [onProgress]
 */
export async function download(signal, isFresh, onProgress) {
  const url = new URL("./solver.bin", import.meta.url);
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files) return new Blob([await files.readFile(url).finally(() => onProgress?.(1))]);
  const node = globalThis.process?.versions?.node;
  if (node) throw new Error(`the solver needs Node 20 from 20.16 on, or Node 22.3 or later, and this is Node ${node}`);
  if (!globalThis.DecompressionStream) throw new Error("this browser is too old for the solver");

  const attempt = new AbortController();
  const giveUp = () => attempt.abort(new Error("nothing more came"));
  let timer = setTimeout(giveUp, STALL_SECONDS * 1000);
  signal.addEventListener("abort", giveUp);
  try {
    const response = await fetch(url, { signal: attempt.signal, cache: isFresh ? "reload" : "default" });
    if (!response.ok || !response.body) throw new Error(`${url} gave status ${response.status}`);
    const size = Number(response.headers.get("Content-Length")) || 6e6;
    const reader = response.body.getReader();
    const pieces = [];
    for (let piece, count = 0; (piece = (await reader.read()).value);) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, STALL_SECONDS * 1000);
      pieces.push(piece);
      onProgress?.(Math.min((count += piece.length) / size, 1));
    }
    return new Blob(pieces);
  } catch (cause) {
    throw new Error(`the solver couldn't be downloaded: ${/** @type {Error} */ (cause).message}`, { cause });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
  }
}
