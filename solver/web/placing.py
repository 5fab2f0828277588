"""Where each card lies on the table. Lengths are in card widths, from the table's top left corner."""

import math
from collections.abc import Container, Iterator, Sequence
from typing import Any, NamedTuple

from .. import games, klondike, ten_twenty_thirty
from ..cards import SUITS, UNSEEN, Card
from ..klondike.referee.moves import FOUNDATION, PILES, STOCK, WASTE
from ..spelling import SUIT_WORDS, SYMBOLS
from ..text import counted

CARD_HEIGHT = 1.4
LAID_OUT = "L"  # the row under the piles, for cards that the stock or the waste would hide

_MARGIN = 0.15
_PITCH = 1.12  # from one pile to the next; seven piles and the margins make the 8.02 widths of table.css
_LABEL = 0.36  # the height of a caption
_FACE_UP, _FACE_DOWN, _PEEKED = 0.4, 0.13, 0.28  # how much shows of a covered card
_WASTE_SHIFT, _STOCK_SHIFT = 0.46, 0.39  # and of one covered from the right
_LONGEST_FAN = 4.2  # longer piles are squeezed
_WASTE_FAN = 3
_STOCK_ROW = 18
_FIRST_FOUNDATION = 3
_TOP = _LABEL + _MARGIN / 2
_BELOW = _TOP + CARD_HEIGHT + _TOP  # where the piles start
_SUIT_WORDS = {suit: word for word, suit in SUIT_WORDS.items()}
_RANK_WORDS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}

# The site draws a table that is being entered before the solver has loaded, so its build hands these to sketch.js.
LENGTHS = {
    "TOP": _TOP,
    "BELOW": _BELOW,
    "CARD_HEIGHT": CARD_HEIGHT,
    "MARGIN": _MARGIN,
    "PITCH": _PITCH,
    "FACE_UP": _FACE_UP,
    "FACE_DOWN": _FACE_DOWN,
    "WASTE_SHIFT": _WASTE_SHIFT,
    "LONGEST_FAN": _LONGEST_FAN,
}


class Face(NamedTuple):
    """What is printed on a card. A 10-20-30 card has no suit, and so needs a `tag` to be told from its equals."""

    rank: str
    suit: str = ""
    tag: str = ""

    @property
    def code(self) -> str:
        return self.rank.replace("10", "T") + self.suit

    def __str__(self) -> str:
        return self.rank + SYMBOLS.get(self.suit, "")


UNKNOWN = Face("?")


class Spot(NamedTuple):
    """A card in the slot named `place`, on top of `layer` others."""

    face: Face
    x: float
    y: float
    layer: int
    is_up: bool
    place: str

    @property
    def key(self) -> str:
        """What stays the same as the card moves. One that can't be told from others is known by where it lies."""
        return self.face.code if self.face.suit else self.face.tag or f"{self.place}.{self.layer}"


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

    def to_dict(self) -> dict[str, Any]:
        """The scene that static/board.js draws."""
        cards = [(at.key, at.face.code, round(at.x, 2), round(at.y, 2), *at[3:]) for at in self.spots]
        slots = [slot._replace(x=round(slot.x, 2), y=round(slot.y, 2)) for slot in self.slots]
        return {"height": self.height, "cards": cards, "slots": slots}


class Cards(NamedTuple):
    """The cards of a Klondike table that is still being entered, and so may not be a position yet."""

    piles: Sequence[klondike.Pile]
    stock: Sequence[Card]
    waste: Sequence[Card]
    foundations: Sequence[int]
    rules: klondike.Rules


def face_of(card: Card) -> Face:
    return UNKNOWN if card == UNSEEN else Face(card.face[:-1], card.suit)


def lay_out(position: games.Position | Cards, peek: bool = True) -> Layout:
    """With `peek`, the known face-down cards of the piles are spread far enough to show their faces."""
    if isinstance(position, ten_twenty_thirty.Position):
        return _ten_twenty_thirty(position)

    def backs(cards: Sequence[Card]) -> list[Face]:
        return [face_of(card if peek else UNSEEN) for card in cards]

    waste, stock = [face_of(card) for card in position.waste], len(position.stock)
    flat = max(0, len(waste) - min(position.rules.draw, _WASTE_FAN))
    may_redeal = isinstance(position, klondike.Position) and waste and position.redeals_left != 0
    spots = [
        *_heap(backs(position.stock[::-1]), _x(0), STOCK),
        *(Spot(face, _x(1) + _WASTE_SHIFT * max(0, n - flat), _TOP, n, True, WASTE) for n, face in enumerate(waste)),
    ]
    slots = [
        Slot(STOCK, _x(0), _TOP, f"stock {stock}", f"Stock: {counted(stock, 'card')}", "↻" if may_redeal else ""),
        Slot(WASTE, _x(1), _TOP, f"waste {len(waste)}", f"Waste: {_spoken(waste[flat:])}"),
    ]
    for column, (suit, height) in enumerate(zip(SUITS, position.foundations, strict=True), _FIRST_FOUNDATION):
        faces = [face_of(Card(rank + 1, suit)) for rank in range(height)]
        spots += _heap(faces, _x(column), FOUNDATION + suit)
        spoken = f"Foundation of {_SUIT_WORDS[suit]}: {_spoken(faces[-1:])}"
        slots.append(Slot(FOUNDATION + suit, _x(column), _TOP, "", spoken, SYMBOLS[suit]))
    for column, (name, (down, up)) in enumerate(zip(PILES, position.piles, strict=False)):
        faces = [face_of(card) for card in up]
        spots += _fan(backs(down), faces, column, _BELOW, _LONGEST_FAN)
        hidden = f"{len(down)} face down, then " if down else ""
        slots.append(Slot(name, _x(column), _BELOW, name, f"Pile {name}: {hidden}{_spoken(faces)}"))
    return Layout(spots, slots)


def with_shown(layout: Layout, cards: Container[Card]) -> Layout:
    """A table of Klondike on which all of `cards` show. Those that lay hidden in the stock or the waste get a row."""
    fan = {spot.x: spot for spot in layout.spots if spot.place == WASTE}.values()  # the top card at each offset
    waste = [spot for spot in layout.spots if spot.place == WASTE and spot not in fan]
    stock = [spot for spot in reversed(layout.spots) if spot.place == STOCK]
    hidden = [spot for spot in waste + stock if spot.face != UNKNOWN and Card.parse(spot.face.code) in cards]
    if not hidden:
        return layout
    # The row starts at the left, where the piles are short, and lies under those that it reaches.
    shift = min(_WASTE_SHIFT, 6 * _PITCH / max(len(hidden) - 1, 1))
    right = max(_x(0) + shift * (len(hidden) - 1) + 1, _x(3))  # Its caption needs room too.
    y = max(y for _, x, y, *_ in [*layout.spots, *layout.slots] if x < right) + CARD_HEIGHT + _TOP + _MARGIN
    row = [Spot(spot.face, _x(0) + shift * n, y, n, True, LAID_OUT) for n, spot in enumerate(hidden)]
    places = dict.fromkeys("the stock" if spot.place == STOCK else "the waste" for spot in hidden)
    caption = f"hidden in {' and '.join(places)}"
    slot = Slot(LAID_OUT, _x(0), y, caption, f"{caption.capitalize()}: {_spoken([spot.face for spot in row])}")
    # A card's back stands in for each of them, so that no heap looks empty.
    spots = [spot._replace(face=UNKNOWN, is_up=False) if spot in hidden else spot for spot in layout.spots]
    return Layout(spots + row, [*layout.slots, slot])


def lay_out_table(columns: Sequence[Sequence[Face]], turn: int | None) -> Layout:
    """The columns of 10-20-30 alone. `turn` is the index of the one that gets the next card."""
    spots, slots = _with_columns(Layout([], []), columns, turn)
    # While the columns are short, more of each card shows, so that a finger can tell it from the next.
    top, stretch = slots[0].y, min(max(8 / max(*map(len, columns), 1), 1), 1.5)
    return Layout([spot._replace(y=top + (spot.y - top) * stretch) for spot in spots], slots)


def _ten_twenty_thirty(position: ten_twenty_thirty.Position) -> Layout:
    spots = []
    for n, value in enumerate(position.stock):
        row, place = divmod(n, _STOCK_ROW) if position.stock_known else (0, 0)
        face = Face(str(value)) if position.stock_known else UNKNOWN
        spots.append(Spot(face, _x(0) + _STOCK_SHIFT * place, _TOP + _FACE_UP * row, n, position.stock_known, STOCK))
    order = "next card first" if position.stock_known else "order unknown"
    caption = f"stock {len(position.stock)}, {order}; discards {len(position.discards)}"
    columns = [[Face(str(value)) for value in column] for column in position.columns]
    top = Layout(spots, [Slot(STOCK, _x(0), _TOP, caption, caption)])
    return _with_columns(top, columns, next(iter(position.turns), None))


def _with_columns(top: Layout, columns: Sequence[Sequence[Face]], turn: int | None) -> Layout:
    (spots, slots), below = top, (top.height if top.slots else _TOP + _MARGIN) + _LABEL
    for column, (name, faces) in enumerate(zip(PILES, columns, strict=False)):
        spots += _fan([], faces, column, below, math.inf)
        caption = f"{name} next" if column == turn else name
        slots.append(Slot(name, _x(column), below, caption, f"Column {caption}: {_spoken(faces)}"))
    return Layout(spots, slots)


def _spoken(faces: Sequence[Face]) -> str:
    words = (f"{_RANK_WORDS.get(rank, rank)} of {_SUIT_WORDS[suit]}" if suit else rank for rank, suit, _ in faces)
    return ", ".join(words).replace("?", "an unknown card") or "empty"


def _x(column: int) -> float:
    return _MARGIN + _PITCH * column


def _heap(faces: Sequence[Face], x: float, place: str) -> Iterator[Spot]:
    return (Spot(face, x, _TOP, layer, place != STOCK, place) for layer, face in enumerate(faces))


def _fan(down: Sequence[Face], up: Sequence[Face], column: int, y: float, longest: float) -> Iterator[Spot]:
    gaps = [_FACE_DOWN if face == UNKNOWN else _PEEKED for face in down] + [_FACE_UP] * len(up)
    squeeze = min(1, longest / (sum(gaps[:-1]) or 1))
    for layer, (face, gap) in enumerate(zip([*down, *up], gaps, strict=True)):
        yield Spot(face, _x(column), y, layer, layer >= len(down), PILES[column])
        y += gap * squeeze
