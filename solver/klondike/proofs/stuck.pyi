from collections.abc import Iterator

from ...cards import Card
from ..referee.position import Position

def stuck_sets(position: Position) -> Iterator[list[tuple[set[Card], tuple[Card, Card] | None]]]: ...
