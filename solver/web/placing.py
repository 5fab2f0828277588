"""Where each card lies on the table. Lengths are in card widths, from the table's top left corner."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import klondike, ten_twenty_thirty
from ..cards import SUITS, UNSEEN, Card
from ..klondike.moves import FOUNDATION, PILES, STOCK, WASTE
from ..spelling import SYMBOLS

CARD_HEIGHT = 1.4

_MARGIN = 0.15
_PITCH = 1.12  # from one pile to the next; seven piles and the margins make the 8.02 widths of table.css
_LABEL = 0.36  # the height of a caption
_FACE_UP, _FACE_DOWN = 0.4, 0.13  # how much shows of a covered card
_WASTE_SHIFT, _STOCK_SHIFT = 0.54, 0.39  # and of one covered from the right
_LONGEST_FAN = 3.9  # longer piles are squeezed
_WASTE_FAN = 3
_STOCK_ROW = 18
_FIRST_FOUNDATION = 3


class Face(NamedTuple):
    """What is printed on a card. A 10-20-30 card has no suit."""

    rank: str
    suit: str = ""

    def __str__(self) -> str:
        return self.rank + SYMBOLS.get(self.suit, "")


class Spot(NamedTuple):
    """A card in its place, on top of `layer` others. `place` tells the stock, the waste and the piles apart."""

    face: Face
    x: float
    y: float
    layer: int
    is_up: bool
    place: str


class Slot(NamedTuple):
    """A place for cards, with a caption above it and a sign that shows when it is empty."""

    x: float
    y: float
    caption: str = ""
    sign: str = ""


class Layout(NamedTuple):
    spots: list[Spot]
    slots: list[Slot]

    @property
    def height(self) -> float:
        return round(max([spot.y for spot in self.spots] + [slot.y for slot in self.slots]) + CARD_HEIGHT + _MARGIN, 2)


def face_of(card: Card) -> Face:
    return Face("?") if card == UNSEEN else Face(card.face[:-1], card.suit)


def lay_out(position: klondike.Position | ten_twenty_thirty.Position) -> Layout:
    return _klondike(position) if isinstance(position, klondike.Position) else _ten_twenty_thirty(position)


def _klondike(position: klondike.Position) -> Layout:
    top = _LABEL + _MARGIN / 2
    below = top + CARD_HEIGHT + _LABEL + _MARGIN / 2
    stock, waste = ([face_of(card) for card in cards] for cards in (position.stock, position.waste))
    flat = max(0, len(waste) - min(position.rules.draw, _WASTE_FAN))
    spots = [
        *_heap(stock[::-1], _x(0), top, STOCK),
        *(Spot(face, _x(1) + _WASTE_SHIFT * max(0, n - flat), top, n, True, WASTE) for n, face in enumerate(waste)),
    ]
    slots = [Slot(_x(0), top, f"stock {len(stock)}"), Slot(_x(1), top, f"waste {len(waste)}")]
    for column, (suit, height) in enumerate(zip(SUITS, position.foundations, strict=True), _FIRST_FOUNDATION):
        spots += _heap([face_of(Card(rank + 1, suit)) for rank in range(height)], _x(column), top, FOUNDATION)
        slots.append(Slot(_x(column), top, sign=SYMBOLS[suit]))
    for column, (down, up) in enumerate(position.piles):
        spots += _fan([face_of(card) for card in down + up], column, below, hidden=len(down))
        slots.append(Slot(_x(column), below, str(column + 1)))
    # In the order of their faces, so that a card has the same index in every position of a game.
    return Layout(sorted(spots), slots)


def _ten_twenty_thirty(position: ten_twenty_thirty.Position) -> Layout:
    top = _LABEL + _MARGIN / 2
    spots = []
    for n, value in enumerate(position.stock):
        row, place = divmod(n, _STOCK_ROW) if position.stock_known else (0, 0)
        face = Face(str(value) if position.stock_known else "?")
        spots.append(Spot(face, _x(0) + _STOCK_SHIFT * place, top + _FACE_UP * row, n, position.stock_known, STOCK))
    order = "next card first" if position.stock_known else "order unknown"
    slots = [Slot(_x(0), top, f"stock {len(position.stock)}, {order}; discards {len(position.discards)}")]
    below = Layout(spots, slots).height + _LABEL
    for column, values in enumerate(position.columns):
        spots += _fan([Face(str(value)) for value in values], column, below, longest=None)
        slots.append(Slot(_x(column), below, f"{column + 1}{' next' if column in position.turns[:1] else ''}"))
    return Layout(spots, slots)


def _x(column: int) -> float:
    return _MARGIN + _PITCH * column


def _heap(faces: Sequence[Face], x: float, y: float, place: str) -> Iterator[Spot]:
    return (Spot(face, x, y, layer, place != STOCK, place) for layer, face in enumerate(faces))


def _fan(
    faces: Sequence[Face], column: int, y: float, *, hidden: int = 0, longest: float | None = _LONGEST_FAN
) -> Iterator[Spot]:
    covered = len(faces) - hidden - 1
    gap = min(_FACE_UP, (longest - hidden * _FACE_DOWN) / covered) if longest and covered > 0 else _FACE_UP
    for layer, face in enumerate(faces):
        yield Spot(face, _x(column), y, layer, layer >= hidden, PILES[column])
        y += gap if layer >= hidden else _FACE_DOWN
