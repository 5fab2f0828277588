from typing import Any, final

from ..engines.second.engine import SecondEngine
from ..referee.position import Position

@final
class Prover(SecondEngine):
    def prove(self, position: Position, most: int, effort: int) -> list[dict[str, Any]] | None: ...
