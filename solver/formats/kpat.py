"""KPatience's saved games: a layout, and then the changes that each move made."""

from dataclasses import replace
from typing import Any

from .. import spelling
from ..cards import Card
from ..errors import DealError
from ..klondike import Position
from ..text import quoted
from . import piles
from .header import Deal, Header, read_setting
from .lines import Kind, Line, Lines

Element = Any  # of the XML parser, which is slow to import

_STOCK = "talon"
_WASTE = "pile"
_PILES = [f"play{index}" for index in range(7)]
_FOUNDATIONS = [f"target{index}" for index in range(4)]


class _Table:
    """The cards of each pile, bottom first, as the states of a save move them."""

    def __init__(self) -> None:
        self.piles: dict[str, list[Card]] = {name: [] for name in (_STOCK, _WASTE, *_PILES, *_FOUNDATIONS)}
        self.face_up: set[Card] = set()
        self.redeals = 0

    def apply(self, state: Element) -> None:
        was_spent = bool(self.piles[_WASTE]) and not self.piles[_STOCK]
        moves = [(move, [self._turn(card) for card in move.iter("card")]) for move in state.iter("move")]
        moved = {card for _, cards in moves for card in cards}
        for pile in self.piles.values():
            pile[:] = [card for card in pile if card not in moved]
        for move, cards in sorted(moves, key=lambda entry: _position(entry[0])):
            name, start = move.get("pile", ""), _position(move)
            if name not in self.piles:
                raise DealError(f"Klondike has no pile {quoted(name)}")
            if start > len(self.piles[name]):
                raise DealError(f"the save puts a card at position {start} of {name}, which is not that high")
            self.piles[name][start:start] = cards
        self.redeals += was_spent and bool(self.piles[_STOCK])

    def position(self) -> Position:
        table = [piles.pile_of([(card, card not in self.face_up) for card in self.piles[name]]) for name in _PILES]
        played = piles.heights(card for name in _FOUNDATIONS for card in self.piles[name])
        return piles.assemble(table, self.piles[_STOCK][::-1], self.piles[_WASTE], played, marked=True)

    def _turn(self, element: Element) -> Card:
        rank, suit, turn = (element.get(name, "").lower() for name in ("rank", "suit", "turn"))
        if rank not in spelling.RANK_WORDS or suit not in spelling.SUIT_WORDS:
            raise DealError(f"{quoted(f'{rank} of {suit}')} is not a card")
        card = Card(spelling.RANK_WORDS.index(rank) + 1, spelling.SUIT_WORDS[suit])
        if turn == "face-up":
            self.face_up.add(card)
        elif turn == "face-down":
            self.face_up.discard(card)
        elif turn:
            raise DealError(f"{card} is turned {quoted(turn)}, not face-up or face-down")
        return card


def take(first: Line, lines: Lines, _header: Header) -> list[Line]:
    def goes_on(raw: str) -> bool:
        return not raw.startswith("<?xml") and any(mark in raw for mark in "<=>")

    return [lines.document(lambda raw: "</kpat-game>" in raw, goes_on)] if first.kind == Kind.XML else []


def read(document: Line, header: Header) -> Deal:
    """The current position, with the draw if the save gives one. Its deal number is ignored: the cards count."""
    from defusedxml import ElementTree

    try:
        root = ElementTree.fromstring(document.raw)
    except (ElementTree.ParseError, ValueError) as error:  # the safe parser's refusals are `ValueError`s
        raise DealError(f"broken or unsafe XML: {error}") from None
    if root.tag != "kpat-game":
        raise DealError(f"this XML starts with {quoted(root.tag)}, and a KPatience save with 'kpat-game'")
    if (game := root.get("game-type", "")) != "klondike":
        raise DealError(f"this KPatience save is of {quoted(game)}, not of Klondike")
    if draw := root.get("game-type-options"):
        header = header.given(draw=read_setting("draw", draw))
    table = _Table()
    for state in _states_played(root):
        table.apply(state)
    return header.deal(replace(table.position(), redeals_used=table.redeals))


def _states_played(root: Element) -> list[Element]:
    """The states up to the current one. Those after it were undone."""
    states: list[Element] = root.findall("state")
    current = [index for index, state in enumerate(states) if state.get("current") == "true"]
    if len(current) != 1 and len(states) != 1:
        raise DealError(f'the save has {len(current)} states with current="true", where it needs one')
    return states[: max(current, default=0) + 1]


def _position(move: Element) -> int:
    return spelling.whole("a move's position", move.get("position", ""))
