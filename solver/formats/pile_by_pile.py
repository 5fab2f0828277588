"""Lines that look just like a deck, but give each pile whole, bottom card first, and then the stock."""

from collections.abc import Sequence

from ..cards import Card
from . import deck
from .header import Deal, Header
from .lines import Kind, Line
from .piles import OPENING, PILES

_DEALT = sum(OPENING)


def recognises(row: Line, header: Header) -> bool:
    return row.kind == Kind.CARDS and not deck.has_values(row, header)


def read(row: Line, header: Header) -> Deal:
    cards = deck.read_cards(row)
    return deck.deal([*_row_by_row(cards), *cards[_DEALT:]], header)


def read_minimal_klondike(row: Line, header: Header) -> Deal:
    """MinimalKlondike's letters end with the stock card that is drawn first."""
    cards = deck.read_cards(row)
    return deck.deal([*_row_by_row(cards), *reversed(cards[_DEALT:])], header)


def _row_by_row(cards: Sequence[Card]) -> list[Card]:
    starts = [sum(OPENING[:pile]) for pile in range(PILES)]
    return [cards[start + row] for row in range(PILES) for start in starts[row:]]
