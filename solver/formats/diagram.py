"""Klondike-Solver's and KSolve's diagrams: a line a place, top card first, and `-` before a face-down one."""

from ..cards import Card
from ..errors import DealError
from ..klondike import Pile
from . import piles
from .block import Block
from .header import Header
from .parsed import Parsed

_PILES = [f"pile {number}" for number in range(1, 8)]
_SUITS = ["clubs", "diamonds", "spades", "hearts"]
# Klondike-Solver numbers the places that KSolve names.
_NAMES = dict(zip((f"pile {number}" for number in range(13)), ["waste", *_PILES, "stock", *_SUITS], strict=True))
_NAMES |= {pile.replace("pile", "tableau"): pile for pile in _PILES}


def recognises(block: Block, _header: Header) -> bool:
    labels = block.places.keys()
    is_named = "tableau 7" in labels and (labels & _SUITS or block.text("tableau 7").count(" -") == 1)
    return bool(is_named) or labels >= {"pile 0", "pile 8"}


def read(block: Block, header: Header) -> Parsed:
    block.check_labels([*_NAMES, *_NAMES.values()], "a solver's diagram")
    block.places = {_NAMES.get(label, label): line for label, line in block.places.items()}
    table = [block.read(label, _read_pile) for label in _PILES]
    stock, waste, *played = (block.read(label, _read_cards) for label in ("stock", "waste", *_SUITS))
    heights = piles.heights(card for suit in played for card in suit)
    return Parsed(piles.assemble(table, stock, waste[::-1], heights, build=header.build, marked=True))


def _read_pile(text: str) -> Pile:
    up, _, down = text.partition("-")
    if len(_read_cards(down)) != text.count("-"):
        raise DealError("in a solver's diagram the face-down cards come last, each after a dash")
    return Pile(_read_cards(down)[::-1], _read_cards(up)[::-1])


def _read_cards(text: str) -> tuple[Card, ...]:
    return piles.read_cards(text.replace("-", " ").strip())
