"""From a position to advice."""

import math
from contextlib import suppress

from ...cards import UNSEEN
from ...errors import Undecided
from ...kernel.limits import Budget
from ...odds import Odds
from ..engines.choosing import engine_for, most_cards
from ..engines.winning import moves_of
from ..proofs.proving import IN_PASSING, prove
from ..referee.moves import Move
from ..referee.position import Position
from ..shortest.solutions import solution
from ..unseen import is_stuck
from .advice import Advice, Plan
from .adviser import Adviser
from .chances import adviser_for, counted, estimate, estimated, exactly
from .guided import Guide, decided
from .sight import blinded, is_showing, until_shown

ALTERNATIVES = 3
FEW_UNSEEN, QUICK_FEW_UNSEEN = 6, 4  # up to here the exact chance is tried
EXACT_STATES, QUICK_EXACT_STATES = 100_000, 10_000
GUIDED_UNSEEN = 4  # and up to here the verdict search takes over if that needs more
QUICK_PROOF = 2000  # the states that the quick answer spends on a proof that the game is lost
LAST_STATES = 1_000_000  # for a sure win that both have missed; it grows as cards show, so that none is lost again


def advise(position: Position, budget: Budget, trials: int | None = None, seed: int = 0) -> Advice:
    """What to play in `position`, within `budget`, which has been started.

    `trials` is the most roll-outs for a plan: 0 gives the quick answer, and `None` the default. A limit ends them
    early. It raises `Undecided` only if it comes before any plan is found, or before the verdict with all cards known.
    There are no moves if the game is won or stuck, or if a `??` lies face up, so that the player must look at it first.
    """
    lost = exactly(0, len(position.unseen))
    plans = _plans(position, budget, trials, seed)
    if not plans and (hopeful := blinded(position)).unseen:
        # The best try is what a player would do who didn't know the face-down cards.
        plans = [Plan(moves, lost) for moves in _best_try(hopeful, budget)]
    best, *others = plans or [Plan((), lost)]
    return Advice(
        moves=best.moves,
        chance=best.chance,
        alternatives=tuple(others),
        stuck=not plans,
        last_moves=() if plans else most_cards(position, engine_for(position.rules, budget))[0],
        position=position,
        states=budget.states,
        seconds=budget.seconds,
    )


def quick_chance(position: Position, budget: Budget, turned: int = 1) -> Odds:
    """The chance that `advise` gives with no trials.

    A `??` may lie face up, just before it is seen. After a draw, `turned` is how many cards that turned.
    """
    plans = _plans(position, budget, 0, 0, turned)
    return plans[0].chance if plans else exactly(0, len(position.unseen))


def _plans(position: Position, budget: Budget, trials: int | None, seed: int, turned: int = 1) -> list[Plan]:
    """The best plan first. There is none only if it is proved that no filling can be won."""
    unseen, is_due = len(position.unseen), is_showing(position, turned)
    if unseen <= 1:
        return _by_verdict(position, budget)
    if _only_looks(position, budget) or prove(position, budget, QUICK_PROOF if trials == 0 else IN_PASSING):
        return []
    adviser = adviser_for(position, budget)
    surveyed = adviser.survey(position, turned)
    if surveyed and not is_due and not adviser.line(0):
        return []

    few, effort = (QUICK_FEW_UNSEEN, QUICK_EXACT_STATES) if trials == 0 else (FEW_UNSEEN, EXACT_STATES)
    odds = counted(adviser, unseen, effort) if unseen <= few else {}
    if not odds and unseen <= GUIDED_UNSEEN:
        with suppress(Undecided):
            moves, least, most = Guide(position, budget).count(position, turned)
            if not most:
                return []
            if least < most == math.factorial(unseen):
                odds = counted(adviser, unseen, LAST_STATES * (FEW_UNSEEN - unseen))
            if least and not odds:
                return [Plan(moves, exactly(least, unseen, most))]
    if not odds and not surveyed:
        return _by_far_plan(position, budget, seed)
    odds = odds or estimated(adviser, position, [value for value, _ in surveyed], trials, seed)
    if is_due:
        return [Plan((), next(iter(odds.values())))]

    # Plans that end with another card differ most, so they are the first to be offered.
    best, *others = odds
    endings = {plan: card for plan, (_, card) in enumerate(surveyed)}
    firsts = {endings.get(plan): plan for plan in reversed(odds)}.values()
    offered = sorted(others, key=lambda plan: plan not in firsts)[:ALTERNATIVES]
    return [Plan(_moves(adviser, plan, position), odds[plan]) for plan in odds if plan == best or plan in offered]


def _by_verdict(position: Position, budget: Budget) -> list[Plan]:
    """A sure win where every card is known or can be deduced; nothing if there is none."""
    unseen, engine = position.unseen, engine_for(position.rules, budget)
    known = position.filled(unseen) if unseen else position
    if not decided(engine.decide(known)):
        return []
    moves = () if position.is_won or is_showing(position) else solution(known, engine.line())
    return [Plan(until_shown(position, moves) if unseen and moves else moves, exactly(1, len(unseen)))]


def _by_far_plan(position: Position, budget: Budget, seed: int) -> list[Plan]:
    """Where plans are too far to list. Another line may do better, so a loss on this one proves nothing."""
    if not (found := Guide(position, budget).far_plan(position, seed)):
        return []
    moves, winnable = found
    chance = quick_chance(position.replay(moves), budget)
    return [Plan(moves, chance if chance.low == 1 else estimate(min(chance.share, winnable)))]


def _best_try(position: Position, budget: Budget) -> list[tuple[Move, ...]]:
    """The moves of one plan, whatever its chance; nothing if it is proved that none brings a card into play."""
    if _only_looks(position, budget):
        return []
    adviser = adviser_for(position, budget)
    if not adviser.survey(position):
        return [found[0]] if (found := Guide(position, budget).far_plan(position, 0)) else []
    return [()] if is_showing(position) else [_moves(adviser, 0, position)] if adviser.line(0) else []


def _only_looks(position: Position, budget: Budget) -> bool:
    """Whether it is proved that the only unseen cards that play can show are those that a draw covers at once."""
    return position.rules.draw > 1 and UNSEEN in position.stock + position.waste and is_stuck(position, budget.is_over)


def _moves(adviser: Adviser, plan: int, position: Position) -> tuple[Move, ...]:
    return until_shown(position, moves_of(adviser.line(plan), position))
