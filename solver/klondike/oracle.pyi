from typing_extensions import disjoint_base

from .position import Position

@disjoint_base
class Oracle:
    def __init__(self, position: Position, most: int) -> None: ...
    def is_winnable(self) -> bool | None: ...
