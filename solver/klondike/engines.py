"""Which engine plays which rules, and the second opinion on a verdict."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from ..cards import Card
from ..kernel.limits import Budget
from .position import Position
from .rules import Rules
from .search.engine import Engine

if TYPE_CHECKING:
    from .general.engine import GeneralEngine

AnyEngine: TypeAlias = "Engine | GeneralEngine"


def engine_for(rules: Rules, budget: Budget) -> AnyEngine:
    return Engine(budget) if rules.is_standard else _second(budget, checker=False)


def _second(budget: Budget, *, checker: bool) -> GeneralEngine:
    from .general.engine import GeneralEngine  # most runs never need it

    return GeneralEngine(budget, checker)


def decide(position: Position, engine: AnyEngine, budget: Budget, *, cross_check: bool) -> bool | None:
    """The verdict of `engine`. With `cross_check` it is `None` unless a second search has given the same."""
    if not cross_check:
        return engine.decide(position)
    engine.release()  # each search may take all the memory
    opinion = _second(budget, checker=not position.rules.is_standard).decide(position)
    verdict = None if opinion is None else engine.decide(position)
    if verdict not in (None, opinion):
        raise RuntimeError(
            f"the cross-check failed: one search wins this deal, and the other loses it. Please report it:\n{position}"
        )
    return verdict


def count_wins(
    position: Position, budget: Budget, cross_check: bool, orders: Iterable[Sequence[Card]]
) -> tuple[int, int, int]:
    """How many `orders` of the unseen cards are won, lost, and (0 or 1) cut short by a limit."""
    if position.rules.is_standard and not cross_check:
        from .search.fillings import Fillings  # only positions with ?? need it

        return Fillings(position, budget).count(orders)
    engine, wins, losses = engine_for(position.rules, budget), 0, 0
    for order in orders:
        verdict = None if budget.is_over() else decide(position.filled(order), engine, budget, cross_check=cross_check)
        if verdict is None:
            return wins, losses, 1
        wins, losses = wins + verdict, losses + (not verdict)
    return wins, losses, 0
