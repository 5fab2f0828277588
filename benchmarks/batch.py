"""What a batch costs and what it survives: `python -m benchmarks.batch [PART]...`, every part by default."""

import random
import re
import signal
import statistics
import subprocess
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from solver import Batch
from solver.budgets import budget_for
from solver.formats import numbered
from solver.formats.header import rules_for
from solver.klondike.engines.tuned.engine import Engine as KlondikeEngine
from solver.options import Options
from solver.ten_twenty_thirty.search.engine import Engine as TensEngine
from tests.batch import runs

CONTEST = ("--variant", "contest")
ROUNDS = 5
KILLS = 20
# The peak that the system reports of a child includes its parent's, so the child looks up its own. Linux only.
TELL_PEAK = "import atexit, sys; atexit.register(lambda: sys.stderr.write(open('/proc/self/status').read())); "


def run(*arguments):
    """Run `solve batch`, and return its exit status, its seconds and its peak memory in MiB."""
    started = time.perf_counter()
    command = [*runs.SOLVE[:-1], TELL_PEAK + runs.SOLVE[-1], "batch", "--quiet", *map(str, arguments)]
    ran = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    peak = int(re.search(r"VmHWM:\s*(\d+)", ran.stderr)[1]) / 1024
    return ran.returncode, time.perf_counter() - started, peak


def timed(clock, function, *arguments, **keywords):
    started = clock()
    function(*arguments, **keywords)
    return clock() - started


def write_rows(source, options, path, **keywords):
    Batch([str(source)], **options, **keywords).write(path, overwrite=True)


def scaling(folder):
    """Two threads against one, by the wall clock. It needs two idle cores."""
    source, path = "random:1-20000", folder / "rows.jsonl"
    ways = {
        "the batch": lambda jobs: timed(time.perf_counter, write_rows, source, Options(draw=3), path, jobs=jobs),
        "the whole command": lambda jobs: run(source, "--draw", 3, "--jobs", jobs)[1],
    }
    for name, seconds in ways.items():
        rounds = [(seconds(1), seconds(2)) for _ in range(ROUNDS)]
        one, two = map(statistics.median, zip(*rounds, strict=True))
        yield f"20,000 draw-3 deals, {name}: {one:.2f} s on one thread, {two:.2f} s on two: {one / two:.2f} times"


def overhead(folder):
    """The CPU time of a batch, less that of the bare engine on the same decks."""
    count = 100_000
    corpus = runs.write_corpus(folder / "corpus.txt", count)
    chunks = [numbered.decks("random", first, 1000) for first in range(1, count, 1000)]
    # Klondike's searches are cut short, or the noise in their time would hide the difference.
    for name, options, engine_type in (
        ("contest", Options(variant="contest"), TensEngine),
        ("Klondike", Options(draw=3, max_states=100), KlondikeEngine),
    ):
        engine, rules = engine_type(budget_for(options)), rules_for(options)
        bare = min(
            sum(timed(time.process_time, engine.decide_decks, chunk, rules) for chunk in chunks) for _ in range(3)
        )
        for label, source in (("a range", f"random:1-{count}"), ("a file", corpus)):
            for to in ("jsonl", "csv"):
                arguments = (write_rows, source, options, folder / "rows")
                whole = min(timed(time.process_time, *arguments, to=to, jobs=2) for _ in range(3))
                extra, each = ((seconds * 1e6 / count) for seconds in (whole - bare, bare))
                yield f"{name}, {label} to {to}: {extra:.1f} µs a deal, on top of the engine's {each:.1f} µs"


def memory(folder):
    """Peak memory at 100,000 deals and at a million. Neither game is let grow a large table."""
    counts = (100_000, 1_000_000)
    ranges = [f"random:1-{count}" for count in counts]
    files = [runs.write_corpus(folder / f"{count}.txt", count, bad_every=100) for count in counts]
    for name, sources, options in (
        ("contest, a range", ranges, CONTEST),
        ("contest, a file", files, CONTEST),
        ("Klondike, a range", ranges, ("--draw", 3, "--max-states", 100)),
    ):
        small, large = (run(source, *options)[2] for source in sources)
        yield f"{name}: {small:.1f} MiB, then {large:.1f} MiB: {large / small - 1:+.1%}"


def unbroken(arguments, path):
    run(*arguments, "--output", path)
    return path.stat().st_size


def kills(folder):
    """A run that is killed and resumed, against an unbroken one."""
    corpus = runs.write_corpus(folder / "corpus.txt", 20_000, bad_every=100)
    arguments = (corpus, "random:20001-40000", "--draw", 3, "--max-states", 1000)
    for suffix in (".jsonl", ".csv"):
        whole, broken = folder / f"whole{suffix}", folder / f"broken{suffix}"
        hits = runs.kill_and_resume(arguments, broken, unbroken(arguments, whole), KILLS, random.Random(suffix))
        yield f"40,000 rows of {suffix}, killed {hits} times: {compared(whole, broken)}"


def dask(folder):
    """A run on a cluster that loses one of its two workers, against one on threads."""
    arguments = ("random:1-40000", "--draw", 3, "--max-states", 1000)
    whole, broken = folder / "whole.jsonl", folder / "broken.jsonl"
    size = unbroken(arguments, whole)
    with runs.cluster(folder) as cluster:
        share = runs.lose_a_worker(arguments, broken, size, cluster)
    yield f"40,000 rows, a worker killed at {share:.0%}: {compared(whole, broken)}"


def compared(whole, broken):
    if not runs.same_rows(whole, broken):
        raise click.ClickException("the rows differ from those of the unbroken run")
    return "the same rows"


def spoilt(folder):
    """A corpus with bad lines, and a gigabyte with no line break."""
    path = folder / "rows.jsonl"
    status, _, _ = run(runs.write_corpus(folder / "corpus.txt", 100_000, bad_every=100), *CONTEST, "--output", path)
    errors = Counter(row["verdict"] == "error" for row in runs.timeless(path))
    yield f"100,000 lines, 1% bad: {errors.total():,} rows, {errors[True]:,} errors, exit status {status}"
    with (folder / "endless.txt").open("w") as file:
        file.writelines(["9D 4C QD " * (2**20 // 9 + 1)] * 1024)
    status, seconds, peak = run(file.name)
    yield f"a gigabyte in one line: exit status {status} after {seconds:.2f} s, in {peak:.0f} MiB"


def interrupt(folder):
    """From Ctrl-C to the end of the process, by the wall clock."""
    for name, options in (("verdicts", ("--draw", 3)), ("shortest lines", ("--shortest",))):
        waits = []
        for turn in range(ROUNDS):
            path = folder / f"{name}{turn}.jsonl"
            with runs.batch("missing", "random:1-10000000", *options, "-o", path, stderr=subprocess.DEVNULL) as process:
                runs.wait_for_size(path, 1, process)
                time.sleep(1)
                process.send_signal(signal.SIGINT)
                waits.append(timed(time.perf_counter, process.wait))
        yield f"{name}: {max(waits):.3f} s at worst"


PARTS = {part.__name__: part for part in (memory, spoilt, scaling, overhead, interrupt, kills, dask)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts):
    for name in parts or PARTS:
        click.echo(f"{name}: {PARTS[name].__doc__}")
        with TemporaryDirectory() as folder:
            for line in PARTS[name](Path(folder)):
                click.echo(f"  {line}")


if __name__ == "__main__":
    main()
