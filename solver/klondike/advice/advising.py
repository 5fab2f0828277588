"""From a position to advice."""

from collections.abc import Iterator
from itertools import pairwise

from ...cards import UNSEEN, Card
from ...errors import Undecided
from ...kernel.limits import Budget
from ...odds import Odds
from ..engines import engine_for
from ..position import Position
from ..shortest.lines import solution
from ..winning import moves_of
from .advice import Advice, Plan
from .chances import adviser_for, chances, exactly
from .lines import blinded, is_showing, until_shown

ALTERNATIVES = 3


def advise(position: Position, budget: Budget, trials: int | None = None, seed: int = 0) -> Advice:
    """What to play in `position`, within `budget`, which has been started.

    `trials` is the most roll-outs for a plan: 0 gives the quick answer, and `None` the default. A limit ends them
    early. It raises `Undecided` only if it comes before any plan is found, or before the verdict with all cards known.
    There are no moves if the game is won or stuck, or if a `??` lies face up, so that the player must look at it first.
    """
    unseen = len(position.unseen)
    plans = _by_plans(position, trials, seed, budget) if unseen > 1 else _by_verdict(position, budget)
    if not plans and ((hopeful := blinded(position)) is not position or unseen == 1):
        # The game is lost. The best try is what a player would do who didn't know the face-down cards.
        plans = [Plan(plan.moves, exactly(0.0, unseen)) for plan in _by_plans(hopeful, 0, seed, budget)[:1]]
    best, *others = plans or [Plan((), exactly(0.0, unseen))]
    return Advice(
        moves=best.moves,
        chance=best.chance,
        alternatives=tuple(others),
        stuck=not plans,
        position=position,
        states=budget.states,
        seconds=budget.seconds,
    )


def quick_chance(position: Position, budget: Budget, showing: int = 1) -> Odds:
    """The chance that `advise` gives with no trials, without the work of turning plans into moves.

    A `??` may lie face up, just before it is seen. After a draw, `showing` is how many cards that turned.
    """
    unseen = position.unseen
    if len(unseen) <= 1:
        return exactly(float(_decided(engine_for(position.rules, budget).decide(position.filled(unseen)))), len(unseen))
    adviser = adviser_for(position, budget)
    values = [value for value, _ in adviser.survey(position, showing)]
    if values and (is_showing(position) or showing > 1 or adviser.line(0)):
        return next(iter(chances(adviser, position, values, 0, 0).values()))
    return advise(position, budget, trials=0).chance


def _by_verdict(position: Position, budget: Budget) -> list[Plan]:
    """A sure win where every card is known or can be deduced; nothing if there is none."""
    unseen, engine = position.unseen, engine_for(position.rules, budget)
    known = position.filled(unseen) if unseen else position
    if not _decided(engine.decide(known)):
        return []
    moves = () if position.is_won or is_showing(position) else solution(known, engine.line())
    return [Plan(until_shown(position, moves) if unseen and moves else moves, exactly(1.0, len(unseen)))]


def _by_plans(position: Position, trials: int | None, seed: int, budget: Budget) -> list[Plan]:
    """The best plan first; none if it is proved that no play shows a card."""
    adviser = adviser_for(position, budget)
    surveyed = adviser.survey(position)
    if not surveyed:
        return _by_long_search(position, budget)
    if not is_showing(position) and not adviser.line(0):
        return []
    odds = chances(adviser, position, [value for value, _ in surveyed], trials, seed)
    best, *others = odds
    if is_showing(position):
        return [Plan((), odds[best])]

    # Plans that end with another card differ most, so they are the first to be offered.
    endings = {plan: card for plan, (_, card) in enumerate(surveyed)}
    firsts = {endings.get(plan): plan for plan in reversed(odds)}.values()
    offered = sorted(others, key=lambda plan: plan not in firsts)[:ALTERNATIVES]
    return [
        Plan(until_shown(position, moves_of(adviser.line(plan), position)), odds[plan])
        for plan in odds
        if plan == best or plan in offered
    ]


def _by_long_search(position: Position, budget: Budget) -> list[Plan]:
    """Where plans are too far to list, ask the verdict search to move a card that lies on an unseen one.

    Until a card shows, every filling has the same moves, so any one will do.
    """
    engine, filled = engine_for(position.rules, budget), position.filled(position.unseen)
    for card in _covers(position):
        if _decided(engine.can_release(filled, [card])):
            moves = until_shown(position, moves_of(engine.line(), filled))
            return [Plan(moves, quick_chance(position.replay(moves), budget))]
    return []


def _covers(position: Position) -> Iterator[Card]:
    """The known cards that lie right on an unseen one."""
    for row in [*(down + up[:1] for down, up in position.piles), position.waste]:
        yield from (card for under, card in pairwise(row) if under == UNSEEN != card)


def _decided(answer: bool | None) -> bool:
    if answer is None:
        raise Undecided("a limit ended the search before it had any advice")
    return answer
