"""How hard a deal is for a model player who can't see face-down cards."""

from ...kernel.limits import Budget
from ...options import Options
from ..position import Position
from .player import count_wins

DEFAULT_TRIALS = 200


def difficulty(position: Position, options: Options, budget: Budget) -> float | None:
    """The share of games from `position` that the model player loses: 0 is easy and 1 is hard.

    The score is not calibrated on people. The default 200 games are always all played. If a limit cuts a longer
    series short, there is no score. Games don't count as states.
    """
    trials = options.get("trials") or DEFAULT_TRIALS
    wins, played = count_wins(position, trials, options.get("seed", 0), budget)
    return (played - wins) / played if played == trials else None
