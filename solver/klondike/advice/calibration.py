"""Turns an estimate into a chance that comes true as often as it says, by Platt scaling.

This is the last step, and it keeps the plans in their order, so it changes no choice.
benchmarks/calibrate_advice.py measures the figures here, from whole games.
"""

import math
from collections.abc import Callable

from ...cards import UNSEEN
from ...odds import Odds, Z
from ..referee.position import Position
from .ceiling import under_ceiling
from .chances import Request, estimate, family, log_odds, misses_cards

# For each kind of estimate, a shift and a slope: the true log odds are the shift plus the slope times the estimate's.
CORRECTIONS = {
    "capped": (0.18, 0.81),  # 4,213 games
    "easier rules": (0.11, 1.11),  # 99 games
    "known cards": (0.08, 0.99),  # 57 games
    "no filling": (-0.88, 1.06),  # 104 games
    "one-limited": (-0.04, 0.94),  # 1,379 games
    "same suit": (0.03, 0.91),  # 662 games
    "three-limited": (0.23, 1.06),  # 1,431 games
    "top-only-limited": (-0.76, 0.87),  # 457 games
    "unlimited": (-0.17, 0.97),  # 5,355 games
}

# The estimates are right on average, but the network misjudges each position a little, however many trials are made.
# For a chance p, the standard deviation of that error is this much times the square root of p (1 - p).
MODEL_ERROR = 0.12


def kind_of(position: Position, top_only: bool, is_capped: bool) -> str:
    """Estimates of one kind go wrong in the same way. One that `is_capped` has been corrected by its ceiling."""
    rules = position.rules
    if not rules.is_standard:
        return "no filling" if rules.empty == "none" else "same suit" if rules.build == "same-suit" else "easier rules"
    if any(card != UNSEEN for pile in position.piles for card in pile.down):
        return "known cards"
    if not family(position).endswith("limited"):
        return "capped" if is_capped else "unlimited"
    return "top-only-limited" if misses_cards(position, top_only) else family(position)


def corrected(share: float, kind: str) -> float:
    shift, slope = CORRECTIONS[kind]
    return 1 / (1 + math.exp(-shift - slope * log_odds(share)))


def calibrated(
    position: Position, odds: dict[int, Odds], after: Callable[[int], Position], request: Request
) -> dict[int, Odds]:
    """The chances to give for plans with these estimates, best first. `after` gives the position at a plan's end."""
    capped = under_ceiling(position, odds, after, request.budget, request.seed)
    kind, chances = kind_of(position, request.top_only, is_capped=capped is not odds), {}
    # Under other rules an estimate is the share won of a few whole games. Half a win and half a loss join them, so
    # that five wins in five don't pass for a near certainty.
    doubt = 0 if position.rules.is_standard else 1 / (next(iter(capped.values())).trials + 1)
    for plan, each in capped.items():
        share, low, high = (corrected(p + doubt * (0.5 - p), kind) for p in (each.share, each.low, each.high))
        chances[plan] = with_model_error(position, Odds(share, low, high, each.trials))
    return chances


def with_model_error(position: Position, odds: Odds) -> Odds:
    """The 95% interval of a sample, widened by the network's error. It is 0 to 1 where that error is not known."""
    share = estimate(odds.share).share
    if not odds.trials or not position.rules.is_standard:
        return estimate(share, trials=odds.trials)
    margin = Z * MODEL_ERROR * math.sqrt(share * (1 - share))
    below, above = math.hypot(share - odds.low, margin), math.hypot(odds.high - share, margin)
    return estimate(share, max(share - below, 0.0), share + above, odds.trials)
