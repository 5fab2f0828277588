"""A position as text."""

from .. import klondike
from ..cards import UNSEEN
from ..errors import DealError
from ..games import Position
from . import layout
from .deck import write_deck, write_digits
from .position import write_position
from .pysol import write_pysol
from .rules import write_header
from .solvitaire import write_solvitaire

_OWN = {"position": write_position, "deck": write_deck}
_OTHERS = {"pysol": write_pysol, "digits": write_digits, "solvitaire": write_solvitaire}

WRITABLE = (*_OWN, *_OTHERS)


def write(position: Position, format: str = "position", *, with_rules: bool = True) -> str:
    """`position` as lines of text. Raises `DealError` if `format` can't hold it. Only our own formats have rules."""
    if format not in WRITABLE:
        raise DealError(f"the format to write must be one of {', '.join(WRITABLE)}, not {format!r}")
    if format != "position" and isinstance(position, klondike.Position):
        _check_plain(position, format)
    if format in _OWN:
        lines = (write_header(position.rules) if with_rules else []) + _OWN[format](position)
    elif isinstance(position, klondike.Position):
        lines = _OTHERS[format](position)
    else:
        raise DealError(f"the {format} format holds only Klondike: write 10-20-30 as a deck or a position")
    return "\n".join(lines) + "\n"


def _check_plain(position: klondike.Position, format: str) -> None:
    """Refuse what only the position format can say."""
    piles = position.piles
    faults = {
        "the redeals used": position.redeals_used and position.rules.passes is not None,
        "unseen cards": format != "deck" and UNSEEN in position.cards(),
        "a small game": position.ranks != 13 or len(piles) != layout.PILES,
        "piles of 1 to 7 cards that are all face up": layout.looks_dealt(piles, position.stock + position.waste)
        and not any(pile.down for pile in piles),
    }
    for what, is_there in faults.items():
        if is_there:
            raise DealError(f"the {format} format can't hold {what}: write this as a position")
