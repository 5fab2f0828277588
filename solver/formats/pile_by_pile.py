"""Lines that look just like a deck, but give each pile whole, bottom card first, and then the stock."""

from collections.abc import Sequence

from ..cards import Card
from . import deck
from .header import Header
from .lines import Kind, TextLine
from .parsed import Parsed
from .piles import OPENING, PILES

_DEALT = sum(OPENING)


def recognises(row: TextLine, header: Header) -> bool:
    return row.kind == Kind.CARDS and not deck.has_values(row, header)


def read(row: TextLine, _header: Header) -> Parsed:
    cards = deck.read_cards(row)
    return deck.parsed([*_row_by_row(cards), *cards[_DEALT:]])


def read_minimal_klondike(row: TextLine, _header: Header) -> Parsed:
    """MinimalKlondike's letters end with the stock card that is drawn first."""
    cards = deck.read_cards(row)
    return deck.parsed([*_row_by_row(cards), *reversed(cards[_DEALT:])])


def _row_by_row(cards: Sequence[Card]) -> list[Card]:
    starts = [sum(OPENING[:pile]) for pile in range(PILES)]
    return [cards[start + row] for row in range(PILES) for start in starts[row:]]
