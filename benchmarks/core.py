"""Holds the core to the Python package, and measures it: `python -m benchmarks.core`, after `python -m browser.build`.

`agree` puts many positions to the Python package, to patience.c and to patience-solver/core. `size` gives the download
and the time to the first answer. `soak` makes calls in Node for a long time, and watches the memory.
"""

import argparse
import gzip
import json
import statistics
import time
from collections import Counter
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.core import calling
from tests.web.built import DIST, in_node, install

CHUNK = 2000
SCRIPTS = ("core.js", "structs.js", "json.js", "errors.js")

_ANSWERS = """const core = await (await import("patience-solver/core")).load();
let milliseconds = 0;
const answers = data.map(([position, wantsWin]) => {
  const began = performance.now();
  let status = 2;
  try { status = core.isWinnable(position) ? 0 : 1; } catch (error) { if (!(error instanceof Undecided)) throw error; }
  milliseconds += performance.now() - began;
  return [status, core.states, wantsWin && !status ? core.solve(position) : null];
});
return { answers, milliseconds };"""

_FIRST = """const { load } = await import("patience-solver/core"), began = performance.now(), core = await load();
core.isWinnable(core.deal(data, { draw: 3 }));
const first = performance.now() - began;
await core.advise(core.deal(data, { draw: 3 }));
return [first, performance.now() - began - first];"""

_SOAK = """let memory;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...given) => {
  const made = await instantiate(...given);
  memory ??= made.instance?.exports.memory;
  return made;
};
const before = process.memoryUsage().rss, core = await (await import("patience-solver/core")).load();
const rules = [{ draw: 1 }, { draw: 3 }, { draw: 1, vegas: true }, { draw: 3, vegas: true }], samples = [];
let calls = 0, most = 0;
for (let minute = 0, number = 0; minute < data.minutes; minute++) {
  for (const end = Date.now() + 60_000; Date.now() < end; number++) {
    const began = performance.now();
    let position = core.deal(number, rules[number % 4]);
    try {
      core.solve(position), core.difficulty(position), (calls += 3);
      for (let plan; (plan = await core.advise(position)).length; calls += 3) {
        core.isWinnable((position = core.play(position, plan)));
      }
    } catch (error) { if (!(error instanceof Undecided)) throw error; }
    most = Math.max(most, process.memoryUsage().rss - before);
    await new Promise((resolve) => setTimeout(resolve, (performance.now() - began) * data.rest));
  }
  samples.push([memory.buffer.byteLength, most].map((bytes) => Math.round(bytes / 1e6)));
}
return { calls, samples };"""


def agree(folder, options):
    calling.compile_library(DIST)
    core, counts, seconds = calling.Core(DIST), Counter(), Counter()
    numbers = iter(range(options.first, options.first + options.positions))
    while positions := list(map(calling.any_position, islice(numbers, CHUNK))):
        wants_wins = counts["wins replayed, in each form"] < options.wins
        reply = in_node(folder, _ANSWERS, [(each.to_dict(), wants_wins) for each in positions], timeout=3600)
        seconds["WebAssembly"] += reply["milliseconds"] / 1000
        for position, (*in_wasm, moves) in zip(positions, reply["answers"], strict=True):
            began = time.perf_counter()
            expected = calling.verdict_and_states(position)
            between = time.perf_counter()
            status = core.decide(position)
            seconds.update({"Python": between - began, "C": time.perf_counter() - between})
            assert expected == (status, core.states) == tuple(in_wasm), position
            counts[("winnable", "unwinnable", "undecided")[status]] += 1
            if moves is not None:
                assert list(map(str, core.solve(position)[1])) == moves and position.replay(moves).is_won, position
                counts["wins replayed, in each form"] += 1
    print(f"No difference: {dict(counts)}")
    print(", ".join(f"{name} {total:.1f} s" for name, total in seconds.items()))


def size(folder, _options):
    package = folder / "node_modules" / "patience-solver"
    parts = [len(gzip.compress((package / name).read_bytes())) for name in ("patience.wasm", *SCRIPTS)]
    print(f"{sum(parts):,} bytes with gzip, of which {parts[0]:,} are WebAssembly")
    print(", ".join(f"{path.name} {path.stat().st_size:,}" for path in sorted(package.glob("*.weights"))))
    starts = [in_node(folder, _FIRST, number) for number in range(20)]
    for name, times in zip(("verdict", "advice"), zip(*starts, strict=True), strict=True):
        print(f"The first {name}, in 20 starts: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")


def soak(folder, options):
    found = in_node(folder, _SOAK, {"minutes": options.minutes, "rest": options.rest}, timeout=None)
    print(f"{found['calls']:,} calls. After each minute, the MB of WebAssembly's memory, and that Node has gained:")
    print(json.dumps(found["samples"]))


def main():
    jobs = {job.__name__: job for job in (agree, size, soak)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--first", type=int, default=1_000_000)
    parser.add_argument("--wins", type=int, default=10_000)
    parser.add_argument("--minutes", type=int, default=60)
    parser.add_argument("--rest", type=float, default=0, help="after each game, rest for this many times its length")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        jobs[options.job](install(Path(folder)), options)


if __name__ == "__main__":
    main()
