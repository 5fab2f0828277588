"""The review of a game that has unseen cards: what each move cost in chance, and what each card brought."""

from ...cards import UNSEEN
from ...errors import Undecided
from ...kernel.limits import Budget
from ..advice.advising import advise, quick_chance
from ..moves import Move
from ..position import Position
from .findings import Analysis, Cost, Review

COSTS_NAMED = 3
LEAST_COST = 0.03  # a smaller drop may be no more than the estimate's own error


def review_unseen(deal: Position, played: tuple[Move, ...], budget: Budget) -> Analysis:
    """Each move is judged by what the player had seen when making it."""
    try:
        review = _review(deal, played, budget)
    except Undecided:
        return Analysis(deal=deal, position=deal, review=Review(played), undecided=("review",))
    return Analysis(deal=deal, position=deal.replay(played), review=review)


def _review(position: Position, played: tuple[Move, ...], budget: Budget) -> Review:
    chances = [quick_chance(position, budget).share]
    luck = 0.0
    drops = []
    for number, move in enumerate(played, 1):
        if budget.is_over():
            raise Undecided
        # The move answers for the chance until its cards are seen, and luck for what they then do to it.
        shown = position.shown_by(move)
        unnamed, after = position.play(Move(*move)), position.play(move)
        before_seeing = quick_chance(unnamed, budget, len(shown) if UNSEEN in shown else 1).share
        drops.append((chances[-1] - before_seeing, number, position))
        chances.append(before_seeing if after == unnamed else quick_chance(after, budget).share)
        luck += chances[-1] - before_seeing
        position = after

    costs = tuple(
        Cost(number, played[number - 1], drop, advise(before, budget, trials=0).moves)
        for drop, number, before in sorted(drops, key=lambda entry: -entry[0])[:COSTS_NAMED]
        if drop >= LEAST_COST
    )
    return Review(played, chances=tuple(chances), costs=costs, luck=luck)
