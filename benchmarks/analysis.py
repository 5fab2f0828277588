"""Times the analysis of 100-move games, and the difficulty score: `python -m benchmarks.analysis`.

A game is the first 100 moves of the model player on a `random:` deal. Deals on which it stops sooner are skipped.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from statistics import fmean, median
from typing import TypeVar

import click

import solver
from solver.kernel.limits import Budget
from solver.klondike import Move, Position, Rules
from solver.klondike.analysis.difficulty import difficulty
from solver.klondike.analysis.player import play_game

MOVES = 100
RULES = (Rules(1), Rules(3), Rules(3, 3), Rules(1, 3), Rules(3, None, False))

Value = TypeVar("Value")


def deals(rules: Rules) -> Iterator[Position]:
    for number in count(1):
        deal = solver.load(f"random:{number}", draw=rules.draw, passes=rules.passes, worry_back=rules.worry_back)
        assert isinstance(deal, Position)
        yield deal


def games(rules: Rules) -> Iterator[tuple[Position, tuple[Move, ...]]]:
    for deal in deals(rules):
        if len(moves := play_game(deal, 0, 0)) >= MOVES:
            yield deal, moves[:MOVES]


def timed(work: Callable[[], Value]) -> tuple[Value, float]:
    """The result, and the milliseconds of CPU time that it took."""
    started = time.process_time()
    return work(), 1000 * (time.process_time() - started)


def time_games(rules: Rules, number: int, max_states: int, quick: bool) -> str:
    runs = [
        timed(partial(solver.analyze, deal, played=moves, max_states=max_states, quick=quick))
        for deal, moves in islice(games(rules), number)
    ]
    times = sorted(ms for _, ms in runs)
    thrown = [ms for analysis, ms in runs if analysis.review and analysis.review.fatal_move]
    return (
        f"median {median(times):.0f} ms, 90% {times[len(times) * 9 // 10]:.0f} ms, slowest {times[-1]:.0f} ms; "
        f"{len(thrown)} with a fatal move, median {median(thrown or [0]):.0f} ms; "
        f"{sum(bool(analysis.undecided) for analysis, _ in runs)} cut short"
    )


def time_difficulty(rules: Rules, number: int) -> str:
    scores, times = zip(
        *(timed(partial(difficulty, deal, {}, Budget())) for deal in islice(deals(rules), number)), strict=True
    )
    return f"{fmean(times):.1f} ms a deal; the player wins {1 - fmean(scores):.1%} of its games"


@click.command(help=__doc__)
@click.option("--games", "number", default=100, help="Games for each set of rules. Ten times as many deals are scored.")
@click.option("--max-states", default=10_000_000, help="For each analysis. One that is cut short counts at that time.")
def main(number: int, max_states: int) -> None:
    for rules in RULES:
        click.echo(rules)
        click.echo(f"  whole:      {time_games(rules, number, max_states, quick=False)}")
        click.echo(f"  quick:      {time_games(rules, number, max_states, quick=True)}")
        click.echo(f"  difficulty: {time_difficulty(rules, 10 * number)}")


if __name__ == "__main__":
    main()
