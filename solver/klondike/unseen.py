"""Positions with `??`: each way to fill in the unseen cards is a game of its own, solved with every card known."""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, permutations

from ..cards import UNSEEN, Card
from ..odds import Odds, wilson
from ..options import Options
from ..result import Result
from .referee.brute import reachable
from .referee.position import Position

DEFAULT_TRIALS = 1000
FEW_WAYS = math.factorial(7)  # up to here, every way is solved, whatever the number of trials
MOST_WAYS = math.factorial(8)  # and up to here if the trials are as many; a longer list would strain the memory limit
STUCK_POSITIONS = 5000  # how far the referee looks to prove that no unseen card can come into play

Count = Callable[[Iterable[Sequence[Card]]], tuple[int, int, int]]
"""Decides orders of the unseen cards, and says how many are won, lost, and cut short by a limit."""

_KNOWING = "by a player who knows every card"


def solve_unseen(position: Position, options: Options, count: Count, must_stop: Callable[[], bool]) -> Result:
    """The verdict, reason and odds of a position with `??`.

    `winnable` and `unwinnable` are proved of every way. `open` says that the ways differ, or that a full sample is all
    we have. `undecided` says that a limit came before either.
    """
    unseen = position.unseen
    ways = math.factorial(len(unseen))
    trials = options.get("trials", DEFAULT_TRIALS) or 0
    exhaustive = ways <= min(max(trials, FEW_WAYS), MOST_WAYS)
    rng = random.Random(options.get("seed", 0))

    orders = iter(_every_order(unseen, rng) if exhaustive else _random_orders(unseen, rng, trials))
    # A way may be settled with no search at all, so each counts against the limit on states too.
    wins, losses, unfinished = count(islice(orders, options.get("max_states")))
    unfinished = unfinished or int(next(orders, None) is not None)

    if not wins and is_stuck(position, must_stop):
        reason = "You are stuck: no play reaches a card that you haven't seen, so it doesn't matter which is which."
        return Result(verdict="unwinnable", winnable=False, reason=reason)
    subject = f"ways that the {len(unseen)} unseen cards could lie"
    if exhaustive and not unfinished:
        return _from_every_way(wins, ways, subject)
    return _from_sample(wins, losses, unfinished, subject)


def _every_order(cards: Sequence[Card], rng: random.Random) -> list[tuple[Card, ...]]:
    """Shuffled, so that those which are solved before a limit are a fair sample."""
    orders = list(permutations(cards))
    rng.shuffle(orders)
    return orders


def _random_orders(cards: Sequence[Card], rng: random.Random, count: int) -> Iterator[Sequence[Card]]:
    return (rng.sample(cards, len(cards)) for _ in range(count))


def is_stuck(start: Position, must_stop: Callable[[], bool]) -> bool:
    """Whether it is proved that no `??` ever gets to where it could be played.

    Until one does, every way to fill them in has the same legal moves; and a win must play them all.
    """
    positions = reachable(start)
    for position in islice(positions, STUCK_POSITIONS):
        if UNSEEN in position.waste[-1:] or any(UNSEEN in pile.up for pile in position.piles) or must_stop():
            return False
    return next(positions, None) is None


def _from_every_way(wins: int, ways: int, subject: str) -> Result:
    if wins == ways:
        reason = f"All {ways:,} {subject} can be won {_KNOWING}. The moves may differ."
        return Result(verdict="winnable", winnable=True, reason=reason)
    if not wins:
        return Result(verdict="unwinnable", winnable=False, reason=f"None of the {ways:,} {subject} can be won.")
    share = wins / ways
    reason = f"Of the {ways:,} {subject}, {wins:,} can be won {_KNOWING}."
    return Result(verdict="open", reason=reason, odds=Odds(share, share, share, ways))


def _from_sample(wins: int, losses: int, unfinished: int, subject: str) -> Result:
    solved = wins + losses
    if not solved:
        cause = "The limits left" if unfinished else "A sample of 0 trials leaves"
        return Result(verdict="undecided", reason=f"{cause} none of the {subject} solved.")
    reason = f"Of {solved:,} random {subject}, {wins:,} can be won {_KNOWING}."
    if unfinished:
        reason += " A limit cut the sample short."
    if not (wins and losses):
        reason += " That proves nothing of the other ways."
        if unfinished:
            return Result(verdict="undecided", reason=reason)
    # The way that met the limit is likely to be a hard one, so leaving it out would bias the interval.
    trials = solved + unfinished
    return Result(verdict="open", reason=reason, odds=Odds(wins / trials, *wilson(wins, trials, unfinished), trials))
