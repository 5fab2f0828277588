from typing import Self, final

from typing_extensions import disjoint_base

@final
class Weights:
    def __new__(cls, packed: bytes) -> Self: ...

@disjoint_base
class Player:
    @property
    def is_exhausted(self) -> bool: ...
