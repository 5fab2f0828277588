"""The solution that a caller gets: a short one by default, or the shortest, from sweeps with rising ceilings."""

from collections.abc import Sequence
from typing import NamedTuple

from ...kernel.limits import Budget
from ..engines.decider import winning_moves
from ..referee.binding import count_legal, wins
from ..referee.moves import Move, length
from ..referee.position import Position
from .search import MAX_CEILING, Search, shorten

STRIDE = 8  # moves from one ceiling to the next
STATES_PER_WIDTH = 40  # a beam this much narrower than a sweep has states costs about as much


class Shortest(NamedTuple):
    """The shortest win found, a length that no win is below, and whether the two meet."""

    moves: tuple[Move, ...]
    lower_bound: int
    optimal: bool


def solution(position: Position, line: list[tuple[int, bool, int]]) -> tuple[Move, ...]:
    """The win that an engine has found for `position`, replayed by the referee. A standard game's is shortened."""
    moves = winning_moves(line, position)
    return _replayed(position, shorten(position, moves) if position.rules.is_standard else moves)


def find_shortest(position: Position, moves: Sequence[Move], budget: Budget) -> Shortest:
    """The shortest win, given any win; or, at a limit of `budget`, the best found and what has been proved."""
    search = Search(position, budget)
    best, lower, width = tuple(moves), search.bound, 0
    too_high = MAX_CEILING + 1  # or the lowest ceiling that has needed more memory than there is
    while lower < length(best) and not budget.spent:
        if width and (found := search.sweep(length(best), width)):
            _, best = found
        ceiling = _next_ceiling(lower, length(best), too_high)
        if ceiling <= lower:
            break
        before = budget.states
        if found := search.sweep(ceiling):
            ceiling, best = found
        if search.complete:
            lower = ceiling
        else:
            too_high = ceiling
        width = max(width, (budget.states - before) // STATES_PER_WIDTH)
    return Shortest(_replayed(position, best), lower, lower == length(best))


def _next_ceiling(lower: int, upper: int, too_high: int) -> int:
    """Ceilings rise in strides that end at `upper`, so that the last sweep, the proof, is most of the work."""
    least = lower + STRIDE // 2
    ceiling = min(least + (upper - least) % STRIDE, upper)
    return ceiling if ceiling < too_high else (lower + too_high) // 2


def _replayed(position: Position, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """`moves`, once the referee has seen them win. A failure is our fault, so it must not pass for bad input."""
    if wins(position, moves):
        return moves
    fault = f"{count_legal(position, moves)} of its {len(moves)} moves are legal, and they don't win"
    raise RuntimeError(f"the referee rejects the solver's solution ({fault}). Please report this deal:\n{position}")
