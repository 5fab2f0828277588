"""The exact chance of winning with the best picks, where few enough cards are of unknown order."""

import math
from collections import Counter
from fractions import Fraction

from ..kernel.limits import Budget
from .referee import Play
from .search.engine import Engine

MOST_ORDERS = 720  # six different values
MOST_STATES = 100_000
STEP_STATES = 25  # what a step in Python counts as


class _TooLarge(Exception):
    """The count was given up."""


def orders(cards: tuple[int, ...]) -> int:
    """How many different orders the cards have."""
    return math.factorial(len(cards)) // math.prod(map(math.factorial, Counter(cards).values()))


def exact_chance(engine: Engine, budget: Budget, game: Play) -> Fraction | None:
    """The chance of a player who sees each hidden card only as it is dealt, or `None` if it can't be counted.

    The count goes through the hidden cards, and verdicts settle what lies beyond. So it ends at any `open` verdict of
    the `shuffle` variant, where another shuffle matters. With no shuffle and no hidden card, only a limit ends it.
    """
    if game.variant != "shuffle" and not game.hidden:
        winnable = engine.decide(game).winnable
        return None if winnable is None else Fraction(winnable)
    last_state = budget.states + MOST_STATES

    def by_verdict(game: Play) -> Fraction | None:
        finding = engine.decide_within(game, max(0, last_state - budget.states))
        is_left_to_luck = game.variant == "shuffle" and finding.verdict == "open"
        return None if finding.winnable is None or is_left_to_luck else Fraction(finding.winnable)

    def count(game: Play) -> Fraction:
        nonlocal last_state
        last_state -= STEP_STATES
        if last_state < budget.states:
            raise _TooLarge
        if game.ending:
            return Fraction(game.ending == "win")
        if not game.hidden:
            if (chance := by_verdict(game)) is None:
                raise _TooLarge
            return chance
        if game.patterns:
            return max(count(game.take(pattern)) for pattern in game.patterns)
        if not game.needs_order:
            return count(game.deal())
        if orders(game.hidden) > MOST_ORDERS:
            raise _TooLarge
        shares = (copies * count(game.reveal(value).deal()) for value, copies in Counter(game.hidden).items())
        return sum(shares, Fraction()) / len(game.hidden)

    if game.variant == "shuffle" and ((chance := by_verdict(game)) is not None or not game.hidden):
        return chance
    try:
        return count(game)
    except _TooLarge:
        return None
