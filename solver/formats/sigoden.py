"""The text of sigoden/klondike, which captures Windows Solitaire."""

import re
from functools import partial

from ..cards import Card
from ..errors import DealError
from . import piles
from .block import Block
from .header import Header, read_setting
from .parsed import Parsed

_TABLEAUS = [f"tableau {number}" for number in range(1, 8)]
_FOUNDATIONS = [f"foundation {number}" for number in range(1, 5)]
_LABELS = ["stock", "waste", "drawcount", *_TABLEAUS, *_FOUNDATIONS]


def recognises(block: Block, header: Header) -> bool:
    """Whether the block is sigoden's. Its stock runs the other way from ours, so a doubtful one is refused."""
    asked = header.get("format")
    if block.talon or asked in ("sigoden", "position") or not block.places.keys() & _LABELS[2:]:
        return asked == "sigoden" and not block.talon
    table = [block.places[label].raw for label in _TABLEAUS if label in block.places]
    as_it_writes = "drawcount" in block.places or all(re.match(r"\W*tableau[0-9].*\|", pile, re.I) for pile in table)
    if as_it_writes and block.places.keys() <= set(_LABELS):
        return True
    raise DealError(
        "these labels are close to sigoden's format, whose stock ends with the card drawn first, and to a position, "
        "whose stock starts with it",
        remedy=": give {option:format=sigoden} or {option:format=position}",
        places=["stock"],
    )


def read(block: Block, header: Header) -> Parsed:
    rules = {"draw": block.read("drawcount", partial(read_setting, "draw"))} if "drawcount" in block.places else {}
    block.check_labels(_LABELS, "sigoden's format")
    table = [block.read(label, piles.read_pile) for label in _TABLEAUS]
    stock, waste = (block.read(label, _read_cards) for label in ("stock", "waste"))
    tops = [card for label in _FOUNDATIONS for card in block.read(label, _read_cards)]
    marked = any("|" in block.text(label) for label in _TABLEAUS)
    return Parsed(
        piles.assemble(table, stock[::-1], waste, piles.heights(tops), build=header.build, marked=marked), rules=rules
    )


def _read_cards(text: str) -> tuple[Card, ...]:
    return piles.read_cards(text.replace("|", " ").strip())
