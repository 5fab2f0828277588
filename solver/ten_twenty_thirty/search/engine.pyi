from typing import Self, final

from ...kernel.limits import Budget
from ...result import Block
from ..evidence import PlayOuts
from ..referee import Play
from ..rules import Rules, Values
from .routes import Finding

__all__ = ["Engine", "stuck_column"]

@final
class Engine:
    def __new__(cls, budget: Budget, table_memory: int | None = None) -> Self: ...
    @property
    def evictions(self) -> int: ...
    def decide_decks(self, decks: bytes, rules: Rules) -> Block: ...
    def decide(self, game: Play) -> Finding: ...
    def play_outs(self, game: Play, trials: int, seed: int, policy: str) -> PlayOuts | None: ...

def stuck_column(game: Play) -> tuple[int, Values] | None: ...
