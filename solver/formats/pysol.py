"""The text of PySol and of fc-solve's board generator, which Klondike-Solver and KSolve read too."""

from functools import partial

from ..cards import RANKS, SUITS, Card, names
from ..errors import DealError
from ..klondike import Pile, Position
from . import piles
from .block import Block, read_line
from .header import Header
from .parsed import Parsed

_FOUNDATION_ORDER = "HCDS"


def recognises(block: Block, _header: Header) -> bool:
    return block.talon is not None


def read(block: Block, header: Header) -> Parsed:
    label = block.talon
    assert label
    block.check_labels([label, "foundations"], "PySol's text")
    waste, stock = block.read(label, _read_talon)
    table = [read_line(line, partial(_read_pile, top_first=label == "nalot")) for line in block.piles]
    if len(table) != piles.PILES:
        raise DealError(f"the talon is followed by {len(table)} piles instead of 7; an empty pile is a lone colon")
    heights = block.read("foundations", piles.read_foundations)
    return Parsed(piles.assemble(table, stock, waste, heights, build=header.build))


def write(position: Position) -> list[str]:
    table = [" ".join([*(f"<{card}>" for card in down), *map(str, up)]) for down, up in position.piles]
    if piles.dealing_order(position):
        return [f"Talon: {names(position.stock)}", *table]
    tops = (f"{suit}-{('0' + RANKS)[position.foundations[SUITS.index(suit)]]}" for suit in _FOUNDATION_ORDER)
    talon = ["Talon:", *map(str, reversed(position.waste)), "==>", *map(str, position.stock), "<=="]
    return [f"Foundations: {' '.join(tops)}", " ".join(talon), *(f": {pile}".rstrip() for pile in table)]


def _read_talon(text: str) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The waste, top card last, and the stock."""
    waste, _, stock = text.removesuffix("<==").rpartition("==>")
    return piles.read_cards(waste.strip())[::-1], piles.read_cards(stock.strip())


def _read_pile(text: str, top_first: bool) -> Pile:
    return piles.read_pile(text.removeprefix(":").strip(), top_first=top_first)
