"""Turns an estimate into a chance that comes true as often as it says, by Platt scaling.

This is the last step, and it keeps the plans in their order, so it changes no choice.
benchmarks/calibrate_advice.py measures the figures here, from whole games.
"""

import math

from ...cards import UNSEEN
from ...odds import Odds, Z
from ..referee.position import Position
from .chances import estimate, family, log_odds, misses_cards

# For each kind of estimate, a shift, a slope and a floor. The true log odds are the shift plus the slope times the
# estimate's. The floor is the share of games that are won however hopeless their estimate.
CORRECTIONS = {
    "capped": (0.26, 0.89, 0.0),  # 7,065 games
    "easier rules": (0.23, 1.05, 0.01),  # 162 games
    "known cards": (0.08, 0.99, 0.0),  # 57 games
    "no filling": (-0.88, 1.06, 0.0),  # 104 games
    "one": (-0.15, 0.95, 0.0),  # 3,999 games
    "one-limited": (-0.04, 0.94, 0.0),  # 1,379 games
    "same suit": (-0.16, 1.01, 0.04),  # 2,326 games
    "three": (-0.1, 1.03, 0.0),  # 4,964 games
    "three-limited": (0.23, 1.06, 0.0),  # 1,431 games
    "top-only-limited": (-0.76, 0.87, 0.0),  # 457 games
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
        return "capped" if is_capped else family(position)
    return "top-only-limited" if misses_cards(position, top_only) else family(position)


def corrected(share: float, kind: str) -> float:
    return scaled(log_odds(share), *CORRECTIONS[kind])


def scaled(odds: float, shift: float, slope: float, floor: float) -> float:
    return floor + (1 - floor) / (1 + math.exp(-shift - slope * odds))


def calibrated(position: Position, odds: dict[int, Odds], top_only: bool, *, is_capped: bool) -> dict[int, Odds]:
    """The chances to give for plans with these estimates, in the same order."""
    kind, chances = kind_of(position, top_only, is_capped), {}
    # Under other rules an estimate is the share won of a few whole games. Half a win and half a loss join them, so
    # that five wins in five don't pass for a near certainty.
    doubt = 0 if position.rules.is_standard else 1 / (next(iter(odds.values())).trials + 1)
    for plan, each in odds.items():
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
