"""A game of 10-20-30 written for a player to follow. reading.py reads it back."""

from collections.abc import Iterator

from .evidence import Line
from .position import Position
from .replay import Dealt, Event, Pick, Removal, Shuffle, replay
from .rules import spell


def describe_line(position: Position, line: Line, *, trace: bool = False) -> Iterator[str]:
    """A title, and a row for each pick and shuffle of `line`, which `verify` reads back. `trace` adds every card."""
    record = replay(position, line)
    events = record.trace if trace else record.events
    yield f"A {line.ending} after {line.cards_dealt} card{'' if line.cards_dealt == 1 else 's'}{':' if events else '.'}"
    for event in events:
        label, words = _describe_event(event)
        yield f"  {label:{len(f'card {line.cards_dealt}:')}} {words}"


def _describe_event(event: Event) -> tuple[str, str]:
    match event:
        case Pick(dealt, column, cards, pattern):
            return f"card {dealt}:", f"column {column}, take {spell(cards)} (pattern {pattern})"
        case Shuffle(dealt, order, game):
            return f"card {dealt}:", f"{'stock in the order' if game.hidden else 'shuffle to'} {spell(order)}"
        case Dealt(dealt, column, cards):
            return f"     {dealt}.", f"{spell(cards[-1:])} to column {column}, which makes {spell(cards)}"
        case Removal(cards):
            return "", f"take {spell(cards)}"
