"""Where each card lies on the table. Lengths are in card widths, from the table's top left corner."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import games, klondike, ten_twenty_thirty
from ..cards import SUITS, UNSEEN, Card
from ..klondike.referee.moves import FOUNDATION, PILES, STOCK, WASTE
from ..spelling import SUIT_WORDS, SYMBOLS
from ..text import counted

CARD_HEIGHT = 1.4

_MARGIN = 0.15
_PITCH = 1.12  # from one pile to the next; seven piles and the margins make the 8.02 widths of table.css
_LABEL = 0.36  # the height of a caption
_FACE_UP, _FACE_DOWN, _PEEKED = 0.4, 0.13, 0.28  # how much shows of a covered card
_WASTE_SHIFT, _STOCK_SHIFT = 0.54, 0.39  # and of one covered from the right
_LONGEST_FAN = 4.2  # longer piles are squeezed
_WASTE_FAN = 3
_STOCK_ROW = 18
_FIRST_FOUNDATION = 3
_SUIT_WORDS = {suit: word for word, suit in SUIT_WORDS.items()}
_RANK_WORDS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


class Face(NamedTuple):
    """What is printed on a card. A 10-20-30 card has no suit."""

    rank: str
    suit: str = ""

    def __str__(self) -> str:
        return self.rank + SYMBOLS.get(self.suit, "")


UNKNOWN = Face("?")


class Spot(NamedTuple):
    """A card in its place, on top of `layer` others. `place` tells the stock, the waste and the piles apart."""

    face: Face
    x: float
    y: float
    layer: int
    is_up: bool
    place: str


class Slot(NamedTuple):
    """A place for cards, with a caption above it and a sign that shows when it is empty.

    `spoken` says what lies there, for a screen reader.
    """

    place: str
    x: float
    y: float
    caption: str
    spoken: str
    sign: str = ""


class Layout(NamedTuple):
    spots: list[Spot]
    slots: list[Slot]

    @property
    def height(self) -> float:
        return round(max([spot.y for spot in self.spots] + [slot.y for slot in self.slots]) + CARD_HEIGHT + _MARGIN, 2)


def face_of(card: Card) -> Face:
    return UNKNOWN if card == UNSEEN else Face(card.face[:-1], card.suit)


def lay_out(position: games.Position, peek: bool) -> Layout:
    """With `peek`, the known face-down cards of the piles are spread far enough to show their faces."""
    return _klondike(position, peek) if isinstance(position, klondike.Position) else _ten_twenty_thirty(position)


def _klondike(position: klondike.Position, peek: bool) -> Layout:
    top = _LABEL + _MARGIN / 2
    below = top + CARD_HEIGHT + _LABEL + _MARGIN / 2

    def backs(cards: Sequence[Card]) -> list[Face]:
        return [face_of(card if peek else UNSEEN) for card in cards]

    waste = [face_of(card) for card in position.waste]
    flat = max(0, len(waste) - min(position.rules.draw, _WASTE_FAN))
    spots = [
        *_heap(backs(position.stock[::-1]), _x(0), top, STOCK),
        *(Spot(face, _x(1) + _WASTE_SHIFT * max(0, n - flat), top, n, True, WASTE) for n, face in enumerate(waste)),
    ]
    slots = [
        Slot(STOCK, _x(0), top, f"stock {len(position.stock)}", f"Stock: {counted(len(position.stock), 'card')}"),
        Slot(WASTE, _x(1), top, f"waste {len(waste)}", f"Waste: {_spoken(waste[flat:])}"),
    ]
    for column, (suit, height) in enumerate(zip(SUITS, position.foundations, strict=True), _FIRST_FOUNDATION):
        faces = [face_of(Card(rank + 1, suit)) for rank in range(height)]
        spots += _heap(faces, _x(column), top, FOUNDATION)
        spoken = f"Foundation of {_SUIT_WORDS[suit]}: {_spoken(faces[-1:])}"
        slots.append(Slot(FOUNDATION + suit, _x(column), top, "", spoken, SYMBOLS[suit]))
    for column, (name, (down, up)) in enumerate(zip(PILES, position.piles, strict=False)):
        faces = [face_of(card) for card in up]
        spots += _fan(backs(down), faces, column, below, _LONGEST_FAN)
        hidden = f"{len(down)} face down, then " if down else ""
        slots.append(Slot(name, _x(column), below, name, f"Pile {name}: {hidden}{_spoken(faces)}"))
    return Layout(spots, slots)


def _ten_twenty_thirty(position: ten_twenty_thirty.Position) -> Layout:
    top = _LABEL + _MARGIN / 2
    spots = []
    for n, value in enumerate(position.stock):
        row, place = divmod(n, _STOCK_ROW) if position.stock_known else (0, 0)
        face = Face(str(value)) if position.stock_known else UNKNOWN
        spots.append(Spot(face, _x(0) + _STOCK_SHIFT * place, top + _FACE_UP * row, n, position.stock_known, STOCK))
    order = "next card first" if position.stock_known else "order unknown"
    caption = f"stock {len(position.stock)}, {order}; discards {len(position.discards)}"
    slots = [Slot(STOCK, _x(0), top, caption, caption)]
    below = Layout(spots, slots).height + _LABEL
    for column, (name, values) in enumerate(zip(PILES, position.columns, strict=False)):
        faces = [Face(str(value)) for value in values]
        spots += _fan([], faces, column, below, math.inf)
        caption = f"{name} next" if column in position.turns[:1] else name
        slots.append(Slot(name, _x(column), below, caption, f"Column {caption}: {_spoken(faces)}"))
    return Layout(spots, slots)


def _spoken(faces: Sequence[Face]) -> str:
    words = (f"{_RANK_WORDS.get(rank, rank)} of {_SUIT_WORDS[suit]}" if suit else rank for rank, suit in faces)
    return ", ".join(words) or "empty"


def _x(column: int) -> float:
    return _MARGIN + _PITCH * column


def _heap(faces: Sequence[Face], x: float, y: float, place: str) -> Iterator[Spot]:
    return (Spot(face, x, y, layer, place != STOCK, place) for layer, face in enumerate(faces))


def _fan(down: Sequence[Face], up: Sequence[Face], column: int, y: float, longest: float) -> Iterator[Spot]:
    gaps = [_FACE_DOWN if face == UNKNOWN else _PEEKED for face in down] + [_FACE_UP] * len(up)
    squeeze = min(1, longest / (sum(gaps[:-1]) or 1))
    for layer, (face, gap) in enumerate(zip([*down, *up], gaps, strict=True)):
        yield Spot(face, _x(column), y, layer, layer >= len(down), PILES[column])
        y += gap * squeeze
