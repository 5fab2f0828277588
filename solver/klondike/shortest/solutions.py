"""Which sweeps to make: a few narrow ones for a short win, and rising ceilings for the shortest."""

from collections.abc import Sequence
from typing import NamedTuple

from ...kernel.limits import Budget
from ..engines.winning import winning_moves
from ..referee.moves import FOUNDATION, Move, length
from ..referee.position import Position
from ..referee.replay import count_legal, wins
from ..referee.rules import Rules
from .search import MAX_CEILING, Search

BEAM_WORRY_BACKS = 2
LAST_BEAM = 1024
POLISHING_BEAM = 8
SHORTEN_STATES = 200_000  # a count, not a time, so that the result is the same on every run
SHORTEN_MEMORY = 8 << 20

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


def shorten(position: Position, moves: Sequence[Move]) -> tuple[Move, ...]:
    """A short win, given any win. It takes about a millisecond, and is the same on every run."""
    search = Search(position, Budget(max_states=SHORTEN_STATES, memory=SHORTEN_MEMORY), is_rough=True)
    ceiling = length(moves) + 1
    beams = (
        search.sweep(ceiling, width, BEAM_WORRY_BACKS, moves[: int(share * len(moves))])
        for width, share in _beams(position.rules)
    )
    found = next(filter(None, beams), None) or search.sweep(ceiling, LAST_BEAM, guide=moves)
    if found is None:
        return tuple(moves)
    ceiling, short = found
    if any(move.source == FOUNDATION for move in short):  # perhaps the card need not have gone up
        _, short = search.sweep(ceiling, POLISHING_BEAM, BEAM_WORRY_BACKS, short) or found
    return short


def _beams(rules: Rules) -> list[tuple[int, float]]:
    """A beam can run into dead ends, so these are tried in turn: a width, and the share of the given win to follow."""
    narrow = [(7, 0.0)] if rules.draw == 1 and rules.passes is None else []  # few dead ends go unseen there
    return [*narrow, (24, 0.0), (192, 0.0), (128, 0.2), (64, 0.4), (32, 0.6), (16, 1.0)]


def find_shortest(position: Position, moves: Sequence[Move], budget: Budget) -> Shortest:
    """The shortest win, given any win; or, at a limit of `budget`, the best found and what has been proved."""
    search = Search(position, budget)
    best, lower, width = tuple(moves), search.bound, 0
    too_high = MAX_CEILING + 1  # or the lowest ceiling that has needed more memory than there is
    while lower < length(best) and not budget.spent:
        if width and (found := search.sweep(length(best), width, BEAM_WORRY_BACKS)):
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
