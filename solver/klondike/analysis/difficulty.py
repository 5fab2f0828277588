"""How hard a deal is for a model player who can't see face-down cards."""

from ...checks import check_whole
from ...kernel.limits import Budget
from .. import Position
from .player import count_wins

DEFAULT_TRIALS = 200


def difficulty(position: Position, *, trials: int | None = None, seed: int = 0, budget: Budget | None = None) -> float:
    """The share of `trials` games from `position` that the model player loses: 0 is easy and 1 is hard.

    The score is not calibrated on people. `trials` of `None` or 0 means 200, which are always all played. A longer
    series ends early at the `budget`'s limit, and is scored on the games played. Games don't count as states.
    """
    trials = trials or DEFAULT_TRIALS
    check_whole("trials", trials, 1, 10**9)
    check_whole("seed", seed, 0, 2**64 - 1)
    wins, played = count_wins(position, trials, seed, budget or Budget())
    return (played - wins) / played
