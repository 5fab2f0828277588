"""Times Klondike verdicts on one core, with a peer beside us if one is given.

The peer is a command that reads deck lines on standard input, and answers each at once with a line: `winnable`,
`unwinnable` or `undecided`, and the CPU seconds that its search took. The two take turns, a few deals at a time, so
that both meet the same machine. Reading and dealing are left out on both sides.
"""

import os
import resource
import shlex
import statistics
import subprocess
import time
from collections import Counter
from typing import Any

import click

from solver.batch.rows import Rows
from solver.budgets import budget_for
from solver.cards import DECK, names
from solver.formats.numbered import decks, parse_range
from solver.klondike import Rules
from solver.klondike.engines.choosing import engine_for
from solver.options import Options, checked
from solver.result import Result

TURN = 50  # deals


def ask(peer: subprocess.Popen[str], deck: bytes) -> tuple[str, float]:
    assert peer.stdin and peer.stdout
    print(names(DECK[code] for code in deck), file=peer.stdin, flush=True)
    verdict, seconds = peer.stdout.readline().split()
    return verdict, float(seconds)


def quantiles(values: list[float], scale: float = 1) -> str:
    ordered = sorted(values)
    figures = statistics.fmean(values), statistics.median(values), ordered[len(values) * 99 // 100], ordered[-1]
    return "mean {:,.1f}, median {:,.1f}, p99 {:,.1f}, most {:,.1f}".format(*(scale * figure for figure in figures))


@click.command(help=__doc__)
@click.argument("deals", default="solvitaire:1-2000")
@click.option("--draw", default=3, show_default=True)
@click.option("--passes", type=int)
@click.option("--worry-back/--no-worry-back", default=True)
@click.option("--build", default="alternate")
@click.option("--empty", default="king")
@click.option("--timeout", type=float, help="Our seconds for each deal.")
@click.option("--peer", "command", help="The peer's command, set to the same rules.")
def main(deals: str, timeout: float | None, command: str | None, **given: Any) -> None:
    scheme, numbers = parse_range(deals) or click.get_current_context().fail("give a range, like random:1-1000")
    rules = Rules(**given)
    engine = engine_for(rules, budget_for(checked(Options(timeout=timeout))))
    peer = command and subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    ours: list[Result] = []
    theirs: list[tuple[str, float]] = []
    total = 0.0
    for first in numbers[::TURN]:
        chunk = decks(scheme, first, min(TURN, numbers.stop - first))
        total -= time.thread_time()
        ours += Rows.decided(engine, chunk, rules)
        total += time.thread_time()
        if peer:
            theirs += [ask(peer, chunk[i : i + 52]) for i in range(0, len(chunk), 52)]

    click.echo(f"{deals}, {rules}: {dict(Counter(outcome.verdict for outcome in ours))}")
    click.echo(f"ours: {total:.3f} s of CPU, peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB")
    click.echo(f"  µs a deal: {quantiles([outcome.seconds for outcome in ours], 1e6)}")
    click.echo(f"  states:    {quantiles([outcome.states for outcome in ours])}")
    if not peer:
        return
    assert peer.stdin
    peer.stdin.close()
    peak = os.wait4(peer.pid, 0)[2].ru_maxrss / 1024
    times = [seconds for _, seconds in theirs]
    click.echo(f"peer: {sum(times):.3f} s of CPU, peak {peak:.0f} MiB, {dict(Counter(v for v, _ in theirs))}")
    click.echo(f"  µs a deal: {quantiles(times, 1e6)}")
    click.echo(f"we are {sum(times) / total:,.0f} times as fast in total")
    pairs = zip(numbers, ours, theirs, strict=True)
    if disputed := [n for n, a, (b, _) in pairs if {a.verdict, b} == {"winnable", "unwinnable"}]:
        raise click.ClickException(f"the verdicts differ on {disputed}")


if __name__ == "__main__":
    main()
