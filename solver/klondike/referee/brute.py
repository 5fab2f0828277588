"""The referee's solver: it tries every legal move and prunes nothing, so it suits only small games."""

from collections.abc import Hashable, Iterator

from .position import Position


def identity(position: Position) -> Hashable:
    """What makes two positions the same: neither the order of the piles, nor redeals that are not limited."""
    return frozenset(position.piles), position.stock, position.waste, position.redeals_left


def reachable(start: Position) -> Iterator[Position]:
    """Every position that play can lead to from `start`, once each, depth first."""
    seen = {identity(start)}
    stack = [start]
    while stack:
        position = stack.pop()
        yield position
        # The order changes only how soon a win is met: the fullest foundations are taken first.
        for after in sorted((after for _, after in position.successors()), key=lambda p: sum(p.foundations)):
            if (key := identity(after)) not in seen:
                seen.add(key)
                stack.append(after)


def is_winnable(start: Position) -> bool:
    return any(position.is_won for position in reachable(start))
