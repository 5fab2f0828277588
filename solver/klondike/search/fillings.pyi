from collections.abc import Iterable, Sequence
from typing import final

from ...cards import Card
from ...kernel.limits import Budget
from ..position import Position
from .engine import Engine

@final
class Fillings(Engine):
    def __init__(self, position: Position, budget: Budget) -> None: ...
    def count(self, orders: Iterable[Sequence[Card]]) -> tuple[int, int, int]: ...
