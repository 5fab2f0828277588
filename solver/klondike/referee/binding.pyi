from collections.abc import Sequence

from .moves import Move
from .position import Position

def wins(position: Position, line: Sequence[Move]) -> bool: ...
def count_legal(position: Position, line: Sequence[Move]) -> int: ...
