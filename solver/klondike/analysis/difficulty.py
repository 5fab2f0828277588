"""How hard a deal is for a model player who can't see face-down cards."""

from bisect import bisect_left, bisect_right

from ...kernel.limits import Budget
from ...options import Options
from ..referee.position import Position
from .player import count_wins

DEFAULT_TRIALS = 200
_SCORES = [lost / DEFAULT_TRIALS for lost in range(DEFAULT_TRIALS + 1)]


def difficulty(position: Position, options: Options, budget: Budget) -> float | None:
    """The share of games from `position` that the model player loses: 0 is easy and 1 is hard.

    The score is not calibrated on people. The first 200 games are always played, and each later one counts as a
    state. If a limit cuts them short, there is no score.
    """
    trials = options.get("trials") or DEFAULT_TRIALS
    wins, played = count_wins(position, trials, options.get("seed", 0), budget, free=DEFAULT_TRIALS)
    return (played - wins) / played if played == trials else None


def difficulty_within(position: Position, band: tuple[float, float], budget: Budget) -> float | None:
    """The default difficulty, or `None` as soon as it is sure to lie outside `band`."""
    low, high = bisect_left(_SCORES, band[0]), bisect_right(_SCORES, band[1]) - 1
    wins, played = count_wins(position, DEFAULT_TRIALS, 0, budget, DEFAULT_TRIALS, DEFAULT_TRIALS - low, high)
    return _SCORES[played - wins] if played == DEFAULT_TRIALS and low <= played - wins <= high else None
