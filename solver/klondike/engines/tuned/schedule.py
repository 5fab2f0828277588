"""The plan of a verdict search: which rungs it has, when it asks them, and how it restarts.

A schedule changes the cost of a verdict, never the verdict.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ...referee.rules import Rules
from .weights import WEIGHTS


class Rung(NamedTuple):
    """An easier game, in which only the first `stock` cards keep their order."""

    stock: int
    ask_after: int  # a state asks it once its own subtree has cost this many states; the search adapts the figure
    at_hand: bool = False  # the stock is not optional but all at hand, as at draw 1; `stock` is then 0


class Schedule(NamedTuple):
    rungs: tuple[Rung, ...]  # easiest first
    weights: Mapping[str, int]  # of the move order
    thrift: float = 0.18  # the share of a rung's cost for each refutation that a state waits for before asking it
    first_budget: int = 600  # states, before the first restart
    growth: float = 1.2
    root_share: float = 0.25  # of each restart's budget, for an easier rung at the root
    noise: int = 220  # the most that a restart adds to a step's score
    seed: int = 0


def family(rules: Rules) -> str:
    """Which of the fitted sets of weights suits the rules."""
    if rules.draw >= 5 and rules.passes is None:
        return "many"
    if (rules.draw, rules.passes) == (1, 1):
        return "one-pass"
    return ("one" if rules.draw == 1 else "three") + ("" if rules.passes is None else "-limited")


def _rung(stock: int) -> Rung:
    return Rung(stock, round(16 * 1.22**stock))


def _rungs(rules: Rules) -> list[Rung]:
    if family(rules) in ("one", "one-pass"):
        return [_rung(0)]
    if rules.passes is not None and rules.draw <= 3:
        return [_rung(0), _rung(9), Rung(0, 1000, at_hand=True)]
    if rules.draw >= 4:
        # A rung gives away its last card. That costs nothing when the draws would reach it anyway.
        return [_rung(stock) for stock in range(rules.draw, 21, rules.draw)]
    # The last of these sees a loss which optional cards hide from every other.
    return [*map(_rung, (0, 6, 12, 18, 21)), Rung(0, 50_000, at_hand=True)]


@lru_cache(256)
def schedule_for(rules: Rules) -> Schedule:
    return Schedule(tuple(_rungs(rules)), WEIGHTS[family(rules)])
