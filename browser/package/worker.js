// The solver's thread, in a browser or in Node. Its first message has solver.bin, and each later one is a question.

const builtIn = globalThis.process?.getBuiltinModule; // only Node has it, and bundlers don't look behind it
const port = builtIn?.("node:worker_threads").parentPort ?? globalThis;
const HOME = "/solver";

/** @type {((route: string, body: string) => string) | undefined} */
let answer;

port.addEventListener("message", async (event) => {
  const { data } = /** @type {MessageEvent} */ (event);
  try {
    if (answer) return port.postMessage({ text: answer(data.route, data.body) });
    // Pyodide avoids WebAssembly that crashes on iPads. An iPad calls itself a Mac, and only this field, which a
    // worker lacks, tells them apart.
    if (data.maxTouchPoints) Object.assign(navigator, { maxTouchPoints: data.maxTouchPoints });
    const files = await unpack(data.archive).catch(() => Promise.reject("its download is damaged"));
    answer = await start(files);
    port.postMessage({});
  } catch (error) {
    port.postMessage({ failure: String(error) });
  }
});

/** @param {Blob} archive As browser/archive.py writes it. */
async function unpack(archive) {
  const bytes = await new Response(archive.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  let end = new Uint8Array(bytes).indexOf(10) + 1;
  const sizes = Object.entries(JSON.parse(new TextDecoder().decode(bytes.slice(0, end))));
  return new Map(sizes.map(([name, size]) => [name, new Uint8Array(bytes.slice(end, (end += size)))]));
}

/** @param {Map<string, Uint8Array<ArrayBuffer>>} files */
async function start(files) {
  const take = (/** @type {unknown} */ address) => {
    const name = String(address).split(/[\\/]/).at(-1) ?? "";
    const file = files.get(name);
    files.delete(name);
    return file;
  };
  // Pyodide asks for its files by their addresses. This thread is ours alone, so it gets them from the archive.
  globalThis.fetch = async (url) => new Response(take(url), { headers: { "Content-Type": "application/wasm" } });
  if (builtIn) {
    Object.assign(builtIn("node:fs/promises"), { readFile: async (/** @type {string} */ path) => take(path) });
    builtIn("node:module").syncBuiltinESMExports();
  }
  const text = (/** @type {string} */ name) => new TextDecoder().decode(take(name));
  for (const script of ["pyodide.js", "pyodide.asm.js"])
    new Function("require", "__dirname", text(script))(builtIn, "");

  // If its WebAssembly is refused, Pyodide only warns, and then waits for ever.
  const refused = new Promise((_, reject) => (console.warn = (why) => why instanceof Error && reject(why)));
  const settings = { indexURL: "/", lockFileContents: text("pyodide-lock.json") };
  const pyodide = await Promise.race([Reflect.get(globalThis, "loadPyodide")(settings), refused]);
  for (const [name, file] of files) {
    pyodide.FS.mkdirTree(`${HOME}/${name}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`${HOME}/${name}`, file, { canOwn: true });
  }
  return pyodide.runPython(`import sys; sys.path[:] = ["${HOME}", "/lib/python313.zip"]
import linked, bridge; bridge.answer`);
}
