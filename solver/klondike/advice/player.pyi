from typing import Self, final

from typing_extensions import disjoint_base

@final
class Weights:
    def __new__(cls, packed: bytes | None = None) -> Self: ...
    def numbers(self) -> memoryview[float]: ...

@disjoint_base
class Player: ...
