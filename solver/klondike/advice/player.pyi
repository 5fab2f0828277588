from typing import final

from typing_extensions import disjoint_base

@final
class Weights:
    def __init__(self, packed: bytes | None = None) -> None: ...
    def numbers(self) -> memoryview[float]: ...

@disjoint_base
class Player: ...
