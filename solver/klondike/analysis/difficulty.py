"""How hard a deal is for a model player who can't see face-down cards."""

from bisect import bisect_left, bisect_right

from ...kernel.limits import Budget
from ...options import Options
from ..referee.position import Position
from .player import count_wins, score

DEFAULT_TRIALS = 200
SHARES = [lost / DEFAULT_TRIALS for lost in range(DEFAULT_TRIALS + 1)]
NEVER_WON = 0.995001  # the default difficulty is above this just if the model player has lost every game

Band = tuple[float, float]
"""The least and the most difficulty that is wanted."""

LEVEL_BANDS = {"easy": (0.0, 0.25), "medium": (0.250001, 0.75), "hard": (0.750001, 1.0), "expert": (0.750001, 1.0)}
"""A level means the same under all rules. A hard deal is fair, and an expert deal is not."""


def difficulty(position: Position, options: Options, budget: Budget) -> float | None:
    """The share of games from `position` that the model player loses: 0 is easy and 1 is hard.

    If it loses them all, the score is a little under 1, by how far the player gets when it may take moves back.
    The first 200 games are always played, and each later one counts as a state. If a limit cuts them short, there is
    no score.
    """
    trials, seed = options.get("trials") or DEFAULT_TRIALS, options.get("seed", 0)
    wins, played = count_wins(position, trials, seed, budget, free=DEFAULT_TRIALS)
    return score(position, wins, trials, seed) if played == trials else None


def difficulty_within(position: Position, band: Band, budget: Budget) -> float | None:
    """The default difficulty, or `None` as soon as it is sure to lie outside `band`."""
    low, high = band
    most_won = DEFAULT_TRIALS - bisect_left(SHARES, low)
    most_lost = DEFAULT_TRIALS if high >= NEVER_WON else bisect_right(SHARES, high) - 1
    wins, played = count_wins(position, DEFAULT_TRIALS, 0, budget, DEFAULT_TRIALS, most_won, most_lost)
    found = score(position, wins, played, 0) if played == DEFAULT_TRIALS else None
    return found if found is not None and low <= found <= high else None


def level_of(difficulty: float, fair: bool | None) -> str | None:
    """`None` if that depends on whether the deal is fair, and `fair` is `None`."""
    level = next(level for level, (_, high) in LEVEL_BANDS.items() if difficulty <= high)
    return level if level != "hard" or fair else None if fair is None else "expert"


def can_be_met(band: Band) -> bool:
    """Whether a default difficulty can lie in `band`."""
    low, high = band
    return max(low, NEVER_WON) <= high or any(low <= share <= high for share in SHARES)
