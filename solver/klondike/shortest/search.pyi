from collections.abc import Sequence
from typing import Self, final

from ...kernel.limits import Budget
from ..referee.moves import Move
from ..referee.position import Position

MAX_CEILING: int

def shorten(
    position: Position, moves: Sequence[Move], max_states: int = ..., first_beam: int = 0
) -> tuple[Move, ...]: ...

@final
class Search:
    def __new__(cls, position: Position, budget: Budget) -> Self: ...
    @property
    def bound(self) -> int: ...
    @property
    def complete(self) -> bool: ...
    def sweep(self, ceiling: int, width: int = 0) -> tuple[int, tuple[Move, ...]] | None: ...
