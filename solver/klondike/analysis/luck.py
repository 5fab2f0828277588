"""The review of a game that has unseen cards: what each move cost in chance, and what each card brought."""

from functools import cache

from ...cards import UNSEEN
from ...errors import Undecided
from ...kernel.limits import Budget
from ..advice.advising import advise, quick_chance
from ..referee.moves import Move
from ..referee.position import Position
from .findings import Analysis, Cost, Review

COSTS_NAMED = 3
TRIFLE = 0.005
LEAST_COST = 0.03  # a smaller drop may be no more than the estimate's own error


def review_unseen(deal: Position, played: tuple[Move, ...], budget: Budget) -> Analysis:
    """Each move is judged by what the player had seen when making it."""
    try:
        review = _review(deal, played, budget)
    except Undecided:
        return Analysis(deal=deal, position=deal, review=Review(played), undecided=("review",))
    return Analysis(deal=deal, position=deal.replay(played), review=review)


def _review(position: Position, played: tuple[Move, ...], budget: Budget) -> Review:
    @cache
    def advised(start: Position, trials: int | None) -> tuple[Move, ...]:
        return advise(start, budget, trials).moves

    def follows_advice(start: Position, moves: tuple[Move, ...]) -> bool:
        return any(advised(start, trials)[: len(moves)] == moves for trials in (0, None))

    chances = [quick_chance(position, budget).share]
    lost, costs = 0.0, []
    last_look, since = position, 0  # where a card last showed, and so where a plan would have started
    for number, move in enumerate(played, 1):
        if budget.is_over():
            raise Undecided
        # The move answers for the chance until its cards are seen, and luck for what they then do to it.
        shown = position.shown_by(move)
        unnamed, after = position.play(Move(*move)), position.play(move)
        before_seeing = quick_chance(unnamed, budget, len(shown) if UNSEEN in shown else 1).share
        drop = chances[-1] - before_seeing
        # The quick chance may doubt a move that the full advice gave. That is its own error, and not the player's.
        if abs(drop) > TRIFLE and not (
            follows_advice(last_look, played[since:number]) or follows_advice(position, (move,))
        ):
            lost += drop
            if drop >= LEAST_COST:
                costs.append(Cost(number, move, drop, advised(position, None)))
        chances.append(before_seeing if after == unnamed else quick_chance(after, budget).share)
        position = after
        if UNSEEN in shown:
            last_look, since = position, number

    greatest = sorted(costs, key=lambda cost: -cost.cost)[:COSTS_NAMED]
    return Review(played, chances=tuple(chances), costs=tuple(greatest), luck=chances[-1] - chances[0] + lost)
