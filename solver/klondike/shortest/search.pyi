from collections.abc import Iterable
from typing import Self, final

from ...kernel.limits import Budget
from ..referee.moves import Move
from ..referee.position import Position

MAX_CEILING: int

@final
class Search:
    def __new__(cls, position: Position, budget: Budget, is_rough: bool = False) -> Self: ...
    @property
    def bound(self) -> int: ...
    @property
    def complete(self) -> bool: ...
    def sweep(
        self, ceiling: int, width: int = 0, worry_backs: int = ..., guide: Iterable[Move] = ()
    ) -> tuple[int, tuple[Move, ...]] | None: ...
