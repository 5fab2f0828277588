"""Corrects estimated chances by their ceiling: the share of sampled fillings that can be won with every card known.

The value can't see that cards are blocked for good, least of all among face-down cards that are known.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ...cards import UNSEEN, Card
from ...kernel.limits import Budget
from ...odds import Odds, wilson
from ..engines.choosing import engine_for
from ..referee.position import Position
from .chances import FACE_DOWN, estimate, family

SLACK = 0.05  # a chance may pass its ceiling by this much
# The log of the likelihood ratio that settles a question, and the most fillings for it. An estimate is seldom at
# fault where no face-down card is known, so a glance will do there.
GLANCE, CARE = (2.2, 90), (4.0, 300)
FEW_FILLINGS = 4
ROUNDS = (
    (6, 0.35),
    (12, 0.15),
    (24, 0.05),
    (48, 0.0),
)  # fillings, after which plans that are so far behind are dropped
FILLING_STATES, MOST_STATES = 8_000, 80_000
PRIOR_FILLINGS = 2  # the estimate's own word on a ceiling counts as this many

# Roughly, the share of lost games that could have been won, with FACE_DOWN unseen cards.
MISSED = {"three": 0.5, "one": 0.5, "three-limited": 0.5, "one-limited": 0.3}


@dataclass
class _Sample:
    """The verdicts after one plan, on fillings that all plans share."""

    position: Position
    odds: Odds
    missed: float
    orders: Iterator[Sequence[Card]]
    wins: int = 0
    decided: int = 0

    def chance(self, share: float, ceiling: float) -> float:
        """By Bayes's rule: a game that can be won is either won, or one of the missed."""
        return ceiling * share / (share + (1 - share) * self.missed)

    @property
    def ceiling(self) -> float:
        expected = self.odds.share + (1 - self.odds.share) * self.missed
        return (self.wins + PRIOR_FILLINGS * expected) / (self.decided + PRIOR_FILLINGS)

    @property
    def share(self) -> float:
        return self.chance(self.odds.share, self.ceiling)

    def is_settled(self, share: float, evidence: float, most: int) -> bool:
        """Whether the verdicts show on which side of `share`, less the slack, the ceiling lies, or can't tell."""
        if (level := share - SLACK) <= 0 or self.decided >= most:
            return True
        pairs = ((self.wins, level), (self.decided - self.wins, 1 - level))
        return sum(times * math.log(times / self.decided / each) for times, each in pairs if times) > evidence

    def corrected(self, most: float) -> Odds:
        odds, (low, high) = self.odds, wilson(self.wins, self.decided)
        ends = (self.chance(odds.low, low), self.chance(odds.high, high)) if odds.trials else (0.0, 1.0)
        return estimate(min(self.share, most), *ends, odds.trials)


def under_ceiling(
    position: Position, odds: dict[int, Odds], after: Callable[[int], Position], budget: Budget, seed: int
) -> dict[int, Odds]:
    """The `odds` of the plans, corrected and best first; the very same object if they need no correction.

    `after` gives the position at the end of a plan.
    """
    unseen, is_fresh = position.unseen, all(card == UNSEEN for pile in position.piles for card in pile.down)
    if not position.rules.is_standard or (is_fresh and len(unseen) > FACE_DOWN):
        return odds  # such roll-outs are whole games; and with the stock unseen, the ceiling is far off
    engine, began = engine_for(position.rules, budget), budget.states
    missed = MISSED[family(position)] * math.sqrt(min(len(unseen) / FACE_DOWN, 1))

    def begin(plan: int) -> _Sample:
        return _Sample(after(plan), odds[plan], missed, _orders(unseen, seed))

    def add(sample: _Sample, fillings: int) -> None:
        wins, losses, _ = engine.count_fillings(sample.position, islice(sample.orders, fillings), FILLING_STATES)
        sample.wins, sample.decided = sample.wins + wins, sample.decided + wins + losses

    def has_states(most: int) -> bool:
        return budget.states - began < most and not budget.is_over()

    # 1. Where no face-down card is known, the estimates stand unless the best one passes its ceiling.
    first, *others = odds
    samples = {first: (best := begin(first))}
    if is_fresh:
        while not best.is_settled(best.odds.share, *GLANCE) and has_states(MOST_STATES):
            add(best, FEW_FILLINGS + best.decided // 8)
        if best.ceiling >= best.odds.share:
            return odds

    # 2. Race the plans.
    samples |= {plan: begin(plan) for plan in others}
    left = list(samples.values())
    for fillings, margin in ROUNDS:
        for sample in left:
            if has_states(MOST_STATES):
                add(sample, fillings)
        best = max(left, key=lambda sample: sample.share)
        left = [sample for sample in left if sample.share >= best.share - margin]

    # 3. Make sure of the winner's chance. The others met fewer fillings, and stay behind it.
    while not best.is_settled(best.share, *CARE) and has_states(2 * MOST_STATES):
        add(best, FEW_FILLINGS + best.decided // 8)
    order = sorted(samples, key=lambda plan: (samples[plan] is not best, -samples[plan].share))
    return {plan: samples[plan].corrected(best.share) for plan in order}


def _orders(unseen: Sequence[Card], seed: int) -> Iterator[Sequence[Card]]:
    """Each shuffle comes in all its rotations, so that every place gets every card equally often."""
    rng = random.Random(seed)
    while True:
        cards = rng.sample(unseen, len(unseen))
        yield from (cards[turn:] + cards[:turn] for turn in range(len(cards)))
