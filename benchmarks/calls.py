"""What a caller waits for, beside another build of this package: `python -m benchmarks.calls --beside FOLDER`.

FOLDER is a clone that has been built in place. The two take turns, each turn in a process of its own and on the same
deals, and use only names that every release has. A time is CPU time, on one thread.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from zlib import crc32

FIRST = 3_000_000_000  # `random:` deals that nothing was tuned on
SPAN = 1_000_000  # from one turn's deals to the next's
UNDECIDED = 3  # as an exit status


def command(*arguments):
    from cli.main import main

    with tempfile.TemporaryFile("w+") as output, redirect_stdout(output):
        try:
            main([*map(str, arguments), "--quiet"])
        except SystemExit as end:
            if end.code not in (None, 0, UNDECIDED):
                raise
        output.seek(0)
        return output.read()


def timed(function, *arguments, clock=time.process_time):
    began = clock()
    result = function(*arguments)
    return clock() - began, result


def each_text(name, first, count):
    import solver

    texts = command("generate", "--verdict", "any", "-n", count, "--seed", first // SPAN).splitlines()[-count:]
    call = getattr(solver, name)
    seconds, results = timed(lambda: [call(text) for text in texts])
    return seconds, sum(each is True if name == "is_winnable" else each.length or 0 for each in results)


def batch(flags, first, count, jobs=1, clock=time.process_time):
    seconds, rows = timed(
        command, "batch", f"random:{first}-{first + count - 1}", "-j", jobs, *flags.split(), clock=clock
    )
    return seconds, rows.count('"winnable": true')


def generate(flags, first, count, jobs=1, clock=time.process_time):
    arguments = "generate", "-n", count, "--seed", first // SPAN, "-j", jobs, *flags.split()
    seconds, pool = timed(command, *arguments, clock=clock)
    return seconds, crc32(pool.encode())


def verdicts(rules, first, count):
    import solver

    deals = f"random:{first}-{first + count - 1}"
    seconds, results = timed(lambda: list(solver.solve_many(deals, jobs=1, **rules)))
    return seconds, sum(result.winnable for result in results)


def shortest(first, count):
    import solver

    deals = [solver.parse(f"random:{number}", draw=1 + number % 2 * 2) for number in range(first, first + count)]
    seconds, results = timed(lambda: [solver.solve(deal, shortest=True) for deal in deals])
    return seconds, sum(result.length or 0 for result in results)


# What to time, and on how many deals a turn. Each also gives a figure that shows whether the answers are the same.
PARTS = {
    "is_winnable": (partial(each_text, "is_winnable"), 1000),
    "solve": (partial(each_text, "solve"), 200),
    "verify": (partial(batch, "--verify"), 200),
    "generate": (partial(generate, ""), 200),
    "generate-easy": (partial(generate, "--draw 3 --max-difficulty 0.33"), 10),
    "vegas-1": (partial(verdicts, {"draw": 1, "vegas": True}), 200),
    "vegas-3": (partial(verdicts, {"draw": 3, "vegas": True}), 400),
    "draw-1": (partial(verdicts, {"draw": 1}), 20_000),
    "no-worry-back": (partial(verdicts, {"draw": 3, "worry_back": False}), 1500),
    "three-passes": (partial(verdicts, {"draw": 1, "passes": 3}), 1500),
    **{f"draw-{draw}": (partial(verdicts, {"draw": draw}), 1500) for draw in range(3, 11)},
    "shortest": (shortest, 4),
}


def turn(folder, name, first):
    """Run a part once, after a small run to load its code, with the package in `folder`."""
    script = "import json, sys, calls; run, count = calls.PARTS[sys.argv[1]]; run(1, 2); "
    script += "print(json.dumps(run(int(sys.argv[2]), count)))"
    places = {"PYTHONPATH": os.pathsep.join([str(folder.resolve()), str(Path(__file__).parent)])}
    arguments = [sys.executable, "-P", "-c", script, name, str(first)]
    return json.loads(subprocess.run(arguments, env=os.environ | places, stdout=subprocess.PIPE, check=True).stdout)


def compare(name, folders, turns):
    runs = [[turn(folder, name, FIRST + SPAN * number) for folder in folders] for number in range(turns)]
    times, answers = ([sum(run[i][j] for run in runs) for i in range(len(folders))] for j in (0, 1))
    ours, *theirs = (1e6 * seconds / turns / PARTS[name][1] for seconds in times)
    text = f"{name:14}{ours:10,.2f} µs"
    if theirs:
        same = "the same answers" if answers[0] == answers[1] else f"{answers[0] / answers[1]:.4f} times its figure"
        text += f" beside {theirs[0]:10,.2f}: {theirs[0] / ours:5.1f} times as fast, with {same}"
    return text


def scaling(turns):
    """Two threads against one, by the wall clock. It needs two idle cores."""
    parts = {
        "--moves": (batch, "--moves", 2000),
        "--verify": (batch, "--verify", 40_000),
        "generate": (generate, "", 40_000),
    }
    for name, (part, flags, count) in parts.items():
        runs = [[part(flags, FIRST, count, jobs, time.perf_counter)[0] for jobs in (1, 2)] for _ in range(turns)]
        yield f"{name:14}{statistics.median(one / two for one, two in runs):.2f} times as fast on two threads"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"by default, all of: {' '.join(PARTS)} threads")
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    parser.add_argument("--turns", type=int, default=5)
    options = parser.parse_args()
    folders = [Path(__file__).parents[1], *filter(None, [options.beside])]
    for name in options.parts or [*PARTS, "threads"]:
        print(*(scaling(options.turns) if name == "threads" else [compare(name, folders, options.turns)]), sep="\n")


if __name__ == "__main__":
    main()
