"""The table of formats. A new format is a module with the functions that `Format` names, and a line here."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from .. import klondike
from ..cards import UNSEEN
from ..errors import DealError
from ..games import Position
from . import block, deck, kpat, piles, position, pysol, sigoden, solvitaire
from .header import Deal, Header, write_header
from .lines import Kind, Line, Lines

Take = Callable[[Line, Lines, Header], Iterable[Any]]


class Format(NamedTuple):
    """Each `Any` is a passage: the lines of one deal in the shape that `take` gives, with the first one's `number`."""

    name: str
    take: Take
    """Given the next line, cut out the passages that start there, or give `()`. Formats that look alike share it."""
    recognises: Callable[[Any, Header], bool] | None
    """Whether such a passage could be in this format. `None` if any could."""
    read: Callable[[Any, Header], Deal]
    write: Callable[[Any], list[str]] | None = None


# A passage is in the first format that recognises it, unless the `format` option names a later one that does too.
FORMATS = (
    Format("deck", deck.take, deck.recognises, deck.read, deck.write),
    Format("contest", deck.take, deck.has_values, deck.read),
    Format("digits", deck.take, deck.has_digits, deck.read, deck.write_digits),
    Format("minimal-klondike", deck.take, deck.has_cards, deck.read_minimal_klondike),
    Format("pysol", block.take, pysol.recognises, pysol.read, pysol.write),
    Format("sigoden", block.take, sigoden.recognises, sigoden.read),
    Format("position", block.take, position.recognises, position.read, position.write),
    Format("solvitaire", solvitaire.take, None, solvitaire.read, solvitaire.write),
    Format("kpat", kpat.take, None, kpat.read),
)

_WRITERS = {format.name: format.write for format in FORMATS if format.write}
_OWN = ("position", "deck")  # these hold either game, and its rules

READABLE = tuple(format.name for format in FORMATS)
WRITABLE = tuple(_WRITERS)
TAKES = tuple(dict.fromkeys(format.take for format in FORMATS))


def read_passage(take: Take, passage: object, header: Header) -> Deal:
    """The deal in a passage that `take` cut out."""
    if isinstance(passage, Line) and passage.kind == Kind.FAULT:
        raise DealError(passage.body)
    asked = header.get("format")
    alike = [format for format in FORMATS if format.take is take]
    fitting = [format for format in alike if not format.recognises or format.recognises(passage, header)]
    for format in fitting:
        if asked in (None, format.name):
            return format.read(passage, header)
    raise DealError(f"this is in the {fitting[0].name} format, not {asked}")


def write(position: Position, format: str = "position", *, with_rules: bool = True) -> str:
    """`position` as lines of text. Raises `DealError` if `format` can't hold it. Only our own formats have rules."""
    if format not in WRITABLE:
        raise DealError(f"the format to write must be one of {', '.join(WRITABLE)}, not {format!r}")
    if format != "position" and isinstance(position, klondike.Position):
        _check_plain(position, format)
    elif format not in _OWN:
        raise DealError(f"the {format} format holds only Klondike: write 10-20-30 as a deck or a position")
    header = write_header(position.rules) if with_rules and format in _OWN else []
    return "\n".join(header + _WRITERS[format](position)) + "\n"


def _check_plain(position: klondike.Position, format: str) -> None:
    """Refuse what only the position format can say."""
    is_dealt = piles.looks_dealt(position.piles, position.stock + position.waste)
    faults = {
        "the redeals used": position.redeals_used and position.rules.passes is not None,
        "unseen cards": format != "deck" and UNSEEN in position.cards(),
        "a small game": position.ranks != 13 or len(position.piles) != piles.PILES,
        "piles of 1 to 7 cards that are all face up": is_dealt and not any(pile.down for pile in position.piles),
    }
    for what, is_there in faults.items():
        if is_there:
            raise DealError(f"the {format} format can't hold {what}: write this as a position")
