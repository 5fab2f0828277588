from typing import TypeAlias

from ..referee.moves import Move
from ..referee.position import Position

_Line: TypeAlias = list[tuple[int, bool, int]]

def moves_of(line: _Line, position: Position) -> tuple[Move, ...]: ...
def winning_moves(line: _Line, position: Position) -> tuple[Move, ...]: ...
