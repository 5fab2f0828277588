// Runs packing.py in Pyodide: `node packing.js PYODIDE SOURCE TARGET`.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, source, target] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const env = { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" }; // for bytecode that is small, and the same each time
const pyodide = await loadPyodide({ env, stdLibURL: `${source}/python_stdlib.zip` });
pyodide.mountNodeFS("/source", source);
pyodide.mountNodeFS("/target", target);
try {
  pyodide.runPython(`${readFileSync(new URL("packing.py", import.meta.url))}\npack("/source", "/target")`);
} catch (error) {
  console.error(String(error)); // Node would print the whole line of Pyodide that threw it.
  process.exit(1);
}
