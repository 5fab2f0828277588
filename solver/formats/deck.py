"""A deck in dealing order: as cards, as 10-20-30 values, and as the digits and letters of other solvers."""

from collections.abc import Sequence

from .. import klondike, spelling, ten_twenty_thirty
from ..cards import SUITS, UNSEEN, Card, check_deck, names
from ..errors import DealError
from ..options import MAX_STOCK
from ..ten_twenty_thirty.position import check_values
from ..ten_twenty_thirty.rules import spell
from ..text import quoted
from . import layout, quick

_FEWEST_TO_NAME = 26  # of a shorter deck, it doesn't help to hear what is missing
_DIGITS = {f"{rank:02}{index}": Card(rank, suit) for rank in range(1, 14) for index, suit in enumerate(SUITS, 1)}
_GROUPS = {card: group for group, card in _DIGITS.items()}


def read_cards(items: Sequence[str]) -> Sequence[Card]:
    return _checked(tuple(map(Card.parse, items)))


def read_digits(groups: Sequence[str]) -> Sequence[Card]:
    digits = "".join(groups)
    if len(digits) % 3 and digits.isdigit():
        raise DealError(f"{len(digits)} digits instead of {3 * len(_DIGITS)}: a card takes three")
    for number, group in enumerate(groups, 1):
        if group not in _DIGITS:
            raise DealError(f"card {number} is {quoted(group)}, not a rank from 01 to 13 and a suit from 1 to 4")
    return _checked([_DIGITS[group] for group in groups])


def read_minimal_klondike(items: Sequence[str]) -> Sequence[Card]:
    """MinimalKlondike's letters go pile by pile, each bottom first, and end with the stock card drawn first."""
    cards = read_cards(items)
    starts = [sum(layout.OPENING[:pile]) for pile in range(layout.PILES)]
    tableau = [cards[start + row] for row in range(layout.PILES) for start in starts[row:]]
    return [*tableau, *reversed(cards[len(tableau) :])]


def read_values(items: Sequence[str]) -> bytes:
    """Card codes for a deck of 10-20-30 values."""
    if deck := quick.deck_of_values(quick.values_of_line(" ".join(items)) or b""):
        return deck
    values = list(map(spelling.value, items))
    if len(values) < _FEWEST_TO_NAME and all(1 <= value <= 10 for value in values):
        raise DealError(f"wrong deck: {len(values)} of 52 values")
    check_values(values)
    deck = quick.deck_of_values(bytes(values))
    assert deck
    return deck


def write_deck(position: klondike.Position | ten_twenty_thirty.Position) -> list[str]:
    if isinstance(position, klondike.Position):
        return [names(_dealt(position, "deck"))]
    if not position.is_new or not position.stock_known or position.small:
        raise DealError("the deck format holds only a new deal in known order: write this one as a position")
    return [spell(position.stock)]


def write_digits(position: klondike.Position) -> list[str]:
    return ["".join(_GROUPS[card] for card in _dealt(position, "digits"))]


def _checked(cards: Sequence[Card]) -> Sequence[Card]:
    if len(cards) == layout.PILES + MAX_STOCK and UNSEEN not in cards:
        raise DealError(layout.VISIBLE_ONLY)
    if len(cards) < _FEWEST_TO_NAME:
        raise DealError(f"wrong deck: {len(cards)} of 52 cards")
    check_deck(cards)
    return cards


def _dealt(position: klondike.Position, format: str) -> list[Card]:
    cards = layout.dealing_order(position)
    if cards is None:
        raise DealError(f"the {format} format holds only a new deal, not a game in play: write this one as a position")
    return cards
