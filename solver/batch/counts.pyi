from collections.abc import Iterable
from typing import Any, final

from typing_extensions import disjoint_base

from ..result import Result
from .rows import Rows

@final
class Efforts:
    by_bits: list[int]

@disjoint_base
class Counts:
    efforts: dict[tuple[Any, str, bool | None], Efforts]
    rows: int
    wins: int
    errors: int
    most_micros: int
    states: int
    micros: int
    hard: int
    mark: int
    def add(self, results: Iterable[Result]) -> None: ...
    def add_rows(self, rows: Rows) -> None: ...
    def times(self) -> dict[int, int]: ...
