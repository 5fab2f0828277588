"""Default and shortest solutions of the ksolve: deals, against their published lengths and beside KSolve.

python -m benchmarks.shortest LENGTHS.tsv --resume FOLDER --ksolve path/to/ran

It needs a POSIX system. Each finished run is kept in FOLDER, in ours.jsonl or ksolve.jsonl: delete one to redo it.
"""

import csv
import json
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

import click

from solver.formats import read
from solver.kernel.limits import Budget
from solver.klondike.engines.decider import winning_moves
from solver.klondike.engines.tuned.engine import Engine
from solver.klondike.referee.moves import length
from solver.klondike.shortest.solutions import shorten
from solver.options import Options

from .command_line import RSS_PER_MIB, SOLVE

DRAWS = (1, 3)
LIMITS = ["--timeout", "60", "--memory", "4G"]


class Run(NamedTuple):
    """One process on one deal. `seconds` is CPU time, start-up included."""

    deal: int
    draw: int
    length: int | None
    optimal: bool
    seconds: float
    mib: float


def measured(command: list[str]) -> tuple[str, float, float]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout
        output = child.stdout.read()
        _, _, usage = os.wait4(child.pid, 0)
    if not output:
        raise click.ClickException(f"{shlex.join(command)} printed nothing")
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / RSS_PER_MIB


def run_ours(deal: int, draw: int) -> Run:
    output, *cost = measured([SOLVE, f"ksolve:{deal}", "--draw", str(draw), "--shortest", "--json", *LIMITS])
    result = json.loads(output)
    return Run(deal, draw, result.get("length"), bool(result.get("optimal")), *cost)


def run_ksolve(command: str, deal: int, draw: int) -> Run:
    output, *cost = measured([*shlex.split(command), "-s", str(deal), "-e", "1", "-d", str(draw), "-t", "1"])
    (row,) = csv.DictReader(output.splitlines(), delimiter="\t")
    return Run(deal, draw, int(row["moves"] or 0) or None, row["outcome"] == "0", *cost)


def resumed(path: Path, run: Callable[[int, int], Run], deals: Iterable[int], draw: int) -> list[Run]:
    """A run for each deal: from `path` if it is there, or else made and added to it."""
    path.touch()
    done = {(old.deal, old.draw): old for old in (Run(**json.loads(line)) for line in path.read_text().splitlines())}
    runs = []
    for deal in deals:
        if (deal, draw) not in done:
            print(f"{path.stem}: deal {deal}, draw {draw}", file=sys.stderr)
            done[deal, draw] = run(deal, draw)
            with path.open("a") as file:
                print(json.dumps(done[deal, draw]._asdict()), file=file)
        runs.append(done[deal, draw])
    return runs


def report_proofs(runs: list[Run], published: dict[int, int | None]) -> None:
    proved = [run for run in runs if run.optimal]
    seconds = [run.seconds for run in runs]
    print(f"  proved {len(proved)} of {len(runs)}; not proved: {[run.deal for run in runs if not run.optimal]}")
    print(f"  seconds: median {median(seconds):.2f}, mean {fmean(seconds):.2f}, most {max(seconds):.1f}")
    print(f"  peak MiB: median {median(run.mib for run in runs):.0f}, most {max(run.mib for run in runs):.0f}")
    print(f"  {sum(run.length == published[run.deal] for run in proved)} proved lengths are the published ones")
    for run in proved:
        if run.length != published[run.deal]:
            print(f"  deal {run.deal}: proved {run.length}, published {published[run.deal]}")


def report_race(ours: list[Run], theirs: list[Run]) -> None:
    pairs = list(zip(ours, theirs, strict=True))
    for name, runs in ("ours", ours), ("KSolve", theirs):
        print(
            f"  {name}: proved {sum(run.optimal for run in runs)} of {len(runs)}"
            f" in {sum(run.seconds for run in runs):.1f} s, peak {max(run.mib for run in runs):.0f} MiB"
        )
    speeds = [peer.seconds / own.seconds for own, peer in pairs]
    total = sum(run.seconds for run in theirs) / sum(run.seconds for run in ours)
    print(f"  times as fast: {total:.1f} in all, {median(speeds):.1f} at the median, {min(speeds):.1f} at the least")
    print(f"  share of its peak memory on the same deal: at most {max(own.mib / peer.mib for own, peer in pairs):.2f}")


def report_defaults(published: dict[int, int | None], draw: int) -> None:
    budget = Budget()
    engine = Engine(budget)
    ratios, shortening, making = [], [], []
    for deal, shortest in published.items():
        position = read(f"ksolve:{deal}", Options(draw=draw)).position
        budget.start()
        if shortest is None or not engine.decide(position):
            continue
        started = time.process_time()
        moves = winning_moves(engine.line(), position)
        given = time.process_time()
        moves = shorten(position, moves)
        shortening.append(time.process_time() - given)
        assert position.replay(moves).is_won
        making.append(time.process_time() - started)
        ratios.append(length(moves) / shortest)
    print(f"  {len(ratios)} default solutions: {fmean(ratios):.3f} times the shortest, at most {max(ratios):.2f}")
    for name, seconds in ("making and replaying them", making), ("of which shortening", shortening):
        print(f"  {name}: median {1e3 * median(seconds):.2f} ms, most {1e3 * max(seconds):.0f} ms")


def winnable(lengths: Path, draw: int, count: int) -> dict[int, int | None]:
    """Of the first `count` deals, those not known to be lost, with their published lengths."""
    with lengths.open(newline="") as file:
        cells = {int(row["deal"].split(":")[1]): row[f"draw{draw}"] for row in csv.DictReader(file, delimiter="\t")}
    wanted = {deal: cell for deal, cell in cells.items() if deal <= count and cell != "unwinnable"}
    return {deal: int(cell) if cell.isdigit() else None for deal, cell in wanted.items()}


@click.command(help=__doc__)
@click.argument("lengths", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--resume", required=True, type=click.Path(file_okay=False, path_type=Path), help="Where runs are kept.")
@click.option("--ksolve", help="The command for KSolve's program `ran`.")
@click.option("--proofs", default=100, help="Prove the shortest wins of this many deals.")
@click.option("--race", default=30, help="Compare with KSolve on this many.")
@click.option("--defaults", default=1000, help="Measure the default solutions of this many.")
def main(lengths: Path, resume: Path, ksolve: str | None, proofs: int, race: int, defaults: int) -> None:
    resume.mkdir(parents=True, exist_ok=True)
    ours = partial(resumed, resume / "ours.jsonl", run_ours)
    for draw in DRAWS:
        if deals := winnable(lengths, draw, proofs):
            print(f"Draw {draw}, shortest wins")
            report_proofs(ours(deals, draw), deals)
        if ksolve and (deals := winnable(lengths, draw, race)):
            print(f"Draw {draw}, beside KSolve")
            report_race(ours(deals, draw), resumed(resume / "ksolve.jsonl", partial(run_ksolve, ksolve), deals, draw))
    # These come last, because a child's peak memory starts from its parent's.
    for draw in DRAWS:
        if deals := winnable(lengths, draw, defaults):
            print(f"Draw {draw}, default solutions")
            report_defaults(deals, draw)


if __name__ == "__main__":
    main()
