"""Advice for a player who may take moves back: how far to go back, and what to play from there.

Every piece of it shows a new card, wins, or proves that the game can't be won from its start. So following it always
ends. How far it goes back affects only how much work that is. docs/inside/advice.md has the argument.
"""

import math
import random
from bisect import bisect_left
from collections.abc import Sequence
from itertools import permutations, takewhile
from operator import eq

from ...cards import Card
from ...kernel.limits import Budget
from ...messages import Message, joined
from ...odds import wilson
from ..engines.choosing import engine_for
from ..proofs.proving import IN_PASSING, prove
from ..reasons import describe_deadlock
from ..referee.moves import Move
from ..referee.position import Position
from ..words.listing import describe_going_back
from .advice import Advice
from .chances import Request, estimate, exactly
from .guided import decided
from .sight import in_filling_order, is_showing
from .to_win import QUICK_PROOF, best_try, plans_to_win

FILLINGS, QUICK_FILLINGS = 120, 24
FILLING_STATES = 8000  # a filling that needs more is left undecided
STATES, QUICK_STATES = 250_000, 50_000  # no more fillings are tried after so many

# What going back to a point is worth, counted in the player's actions.
BOTHER = 12  # finding the place again costs this much besides the Undos
REPLAY = 0.8  # each move that stands saves about this many on the way to the win
WASTED_HERE, WASTED_THERE = 4, 40  # are spent before a loss comes to light: by going on, and after going back

Order = Sequence[Card]
Choice = tuple[int, tuple[Move, ...]]
"""How many of the moves played are left standing, and the moves to play after them."""


def advise(
    positions: list[Position], played: Sequence[Move], budget: Budget, trials: int | None, seed: int, top_only: bool
) -> Advice:
    """`positions` has the start and where each of the moves `played` leads, all with every card that has been seen."""
    request = Request(budget, trials, seed, top_only and positions[0].rules.draw > 1)
    played = [Move(*move) for move in played]  # the cards that they named are in the positions
    sample = _Sample(positions, request)
    choice = _choose(positions, sample, request)
    point, moves = choice or (len(played), ())
    # The plan may begin with moves that were played from there before. Those needn't be taken back.
    same = len(list(takewhile(bool, map(eq, moves[:-1], played[point:]))))
    if _undos(positions, point + same) < _undos(positions, point) + same:
        point, moves = point + same, moves[same:]
    return Advice(
        undo=True,
        back=len(played) - point,
        back_to=describe_going_back(positions[point], played[point:]) if point < len(played) else None,
        moves=moves,
        chance=sample.chance if choice else exactly(0, len(positions[0].unseen)),
        alternatives=(),
        stuck=not choice,
        reason=None if choice else _why_not(positions[0]),
        cut_short=bool(choice) and budget.is_over(),
        position=positions[point],
        top_only=request.top_only,
        states=budget.states,
        seconds=budget.seconds,
    )


def _undos(positions: list[Position], point: int) -> int:
    """The actions that lead back to a point. Starting the deal again is a single one."""
    count = len(positions) - 1 - point
    return min(count, 1) if positions[point].is_new else count


def _why_not(start: Position) -> Message:
    if start.is_new:
        verdict = "This deal can't be won, even from its start, so no Undo can help."
    else:
        verdict = (
            "This game can't be won from where its record starts. It may have been lost before that: if you can, start "
            "the deal again, and enter it from its first move."
        )
    why = describe_deadlock(start)
    return joined([verdict, *["This is why, as the cards lay at that start:"] * bool(why), *why])


class _Sample:
    """Some fillings, or all if they are few, and the `chance` that they give of a win from the game's start.

    For each that can be won from there, `lasts` has the last point at which it still can.
    """

    def __init__(self, positions: list[Position], request: Request) -> None:
        self._positions, self._engine = positions, engine_for(positions[0].rules, request.budget)
        most, effort = (QUICK_FILLINGS, QUICK_STATES) if request.trials == 0 else (FILLINGS, STATES)
        unseen, rng = positions[0].unseen, random.Random(request.seed)
        ways = math.factorial(len(unseen))
        orders = [*permutations(unseen)] if ways <= most else [rng.sample(unseen, len(unseen)) for _ in range(most)]
        self.lasts: list[int] = []
        count = unknown = 0
        for order in rng.sample(orders, len(orders)):
            verdict = self._try(order)
            count, unknown = count + 1, unknown + (verdict is None)
            if request.budget.states > effort:
                break
        if count == ways and not unknown:
            self.chance = exactly(len(self.lasts), len(unseen))
        else:  # half a win and half a loss join the sample, and an undecided filling counts as half of each
            share = (len(self.lasts) + (unknown + 1) / 2) / (count + 1)
            self.chance = estimate(share, *wilson(len(self.lasts), count, unknown), count)

    def _try(self, order: Order) -> bool | None:
        """The verdict at the start. A game that is lost stays lost, so a binary search finds the last point."""
        now = len(self._positions) - 1
        if (at_present := self._verdict(now, order)) or not now:
            self.lasts += [now] * bool(at_present)
            return at_present
        if at_first := self._verdict(0, order):
            self.lasts.append(bisect_left(range(1, now + 1), True, key=lambda at: self._verdict(at, order) is False))
        return at_first

    def _verdict(self, point: int, order: Order) -> bool | None:
        position = self._positions[point]
        if len(order) <= 1:
            return decided(self._engine.decide(position.filled(order)))
        wins, losses, _ = self._engine.count_fillings(position, [in_filling_order(position, order)], FILLING_STATES)
        return bool(wins) if wins or losses else None


def _choose(positions: list[Position], sample: _Sample, request: Request) -> Choice | None:
    """`None` only if it is proved that no filling can be won from the start."""
    now = len(positions) - 1
    if sample.chance.high == 0:
        return None
    if positions[now].is_won or is_showing(positions[now]):
        return now, ()
    if not (lasts := sample.lasts):
        if prove(positions[0], request.budget, QUICK_PROOF if request.trials == 0 else IN_PASSING):
            return None
        return next(((point, moves) for point in (now, 0) for moves in best_try(positions[point], request)), None)

    def worth(point: int) -> float:
        share = sum(last >= point for last in lasts) / len(lasts)
        if point == now:
            return share * REPLAY * point - (1 - share) * WASTED_HERE
        return share * REPLAY * point - (1 - share) * WASTED_THERE - _undos(positions, point) - BOTHER

    for point in sorted({0, *lasts}, key=worth, reverse=True):
        if plans := plans_to_win(positions[point], request):
            return point, plans[0].moves
    return None
