"""How many cards can reach the foundations, which is what Vegas pays for."""

from ..kernel.limits import Budget
from .position import Position
from .search.engine import Engine


def most_cards(position: Position, budget: Budget) -> int | None:
    """The most cards that any play can have on the foundations at once, or `None` if a limit came first."""
    engine = Engine(budget)
    winnable = engine.decide(position)
    if winnable is not False:
        return 4 * position.ranks if winnable else None
    most = sum(position.foundations)
    while more := engine.reach(position, most + 1):
        most = more
    return None if more is None else most
