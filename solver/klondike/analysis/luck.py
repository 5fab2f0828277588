"""The review of a game that has unseen cards: what each move cost in chance, and what each card brought."""

from functools import cache

from ...cards import UNSEEN
from ...errors import Undecided
from ...kernel.limits import Budget
from ...odds import Odds
from ..advice.advice import Advice
from ..advice.advising import advise
from ..advice.chances import Request, log_odds, raised
from ..advice.sight import sees_top_only, shown_by
from ..advice.to_win import quick_chance
from ..referee.moves import UNDO, Move
from ..referee.position import Position
from ..referee.trail import Trail
from .findings import Analysis, Cost, Review

COSTS_NAMED = 3
TRIFLE = 0.005
LEAST_COST = 0.03  # a smaller drop may be no more than the estimate's own error


def review_unseen(
    deal: Position, played: tuple[Move, ...], budget: Budget, trials: int | None, seed: int, top_only: bool = False
) -> Analysis:
    """Each move is judged by what the player had seen when making it, and by advice with these `trials`."""
    trail, request = Trail(deal, played), Request(budget, trials, seed, top_only or sees_top_only(deal, played))
    if UNDO in played:  # the moves that are left may play cards that only the others named
        deal, played = trail.in_hindsight()[0], tuple(Move(*move) for move in trail.moves)
    try:
        review = _review(trail.positions, played, request)
    except Undecided:
        return Analysis(deal=deal, position=deal, review=Review(played), undecided=("review",))
    return Analysis(deal=deal, position=trail.now, review=review)


def _review(positions: list[Position], played: tuple[Move, ...], request: Request) -> Review:
    """What the player learnt from moves that they took back counts as luck, at the position that they went back to."""
    (budget, trials, seed, top_only, _), position = request, positions[0]

    @cache
    def advised(start: Position, trials: int | None) -> Advice:
        return advise(start, budget, trials, seed, top_only=top_only)

    def follows_advice(start: Position, moves: tuple[Move, ...]) -> bool:
        return any(advised(start, each).moves[: len(moves)] == moves for each in (0, trials))

    def moved_on(quick: Odds) -> float:
        """The chance that the advice last gave, changed by as much as the quick chance has since."""
        given, then = advised(last_look, trials).chance, advised(last_look, 0).chance
        if quick.low == quick.high or given.low == given.high:
            return quick.share if quick.low == quick.high else min(quick.share, given.share)
        return raised(quick, log_odds(given.share) - log_odds(then.share)).share

    chances = [advised(position, trials).chance.share]
    lost, costs = 0.0, []
    last_look, since = position, 0  # where a card last showed, and so where a plan would have started
    for number, move in enumerate(played, 1):
        if budget.is_over():
            raise Undecided
        # The move answers for the chance until its cards are seen, and luck for what they then do to it.
        shown, line = shown_by(position, move, top_only), played[since:number]
        unnamed, after = position.play(Move(*move)), positions[number]
        if advised(last_look, trials).moves[: len(line)] == line:
            before_seeing = chances[-1]
        else:
            before_seeing = moved_on(quick_chance(unnamed, budget, len(shown) if UNSEEN in shown else 1, top_only))
        drop = chances[-1] - before_seeing
        # The quick chance may doubt a move that the full advice gave. That is its own error, and not the player's.
        if abs(drop) > TRIFLE and not (follows_advice(last_look, line) or follows_advice(position, (move,))):
            lost += drop
            if drop >= LEAST_COST:
                costs.append(Cost(number, move, drop, advised(position, trials).moves))
        chances.append(before_seeing if after == unnamed else advised(after, trials).chance.share)
        position = after
        if UNSEEN in shown or after != unnamed:
            last_look, since = position, number

    greatest = sorted(costs, key=lambda cost: -cost.cost)[:COSTS_NAMED]
    return Review(played, chances=tuple(chances), costs=tuple(greatest), luck=chances[-1] - chances[0] + lost)
