"""A position for a player to fill in."""

from typing import Unpack

from ..options import RuleOptions, checked
from .header import KLONDIKE, Header, write_header

_KLONDIKE = """\
# Cards are written like AS, 7H or 10D. A card that you haven't seen is ??, and an empty place is -.

# How many times you have turned the waste back over:
redeals_used: 0
# The top card of each suit that you have played up, as in AH 3C:
foundations: -
# The cards that you have turned from the stock, with the one that you can play last, as in ?? ?? 9C:
waste: -
# The cards still to be turned, the next one first. If you don't know them, leave this as it is.
stock: unknown

# Replace each ... with that pile's face-up cards, the highest first, as in 9S 8H 7C.
# Leave one ?? for each card that is still face down. If a pile is empty, put - after its colon and nothing else.
"""
_TENS = """\
# Cards are written as their values: 1 for an ace, and 10 for a ten, jack, queen or king. An empty place is -.

# The cards still to be dealt, the next one first. If you don't know their order, leave this as it is.
stock: unknown
"""
_DISCARDS = "# The cards that you have taken out in threes and put aside, in any order:\ndiscards: -\n"
_COLUMNS = "\n# Replace each ... with its column's cards, oldest first, as in 5 8 10, or with - if it has none.\n"


def template(**options: Unpack[RuleOptions]) -> str:
    """The text of a position under these rules, with `...` where the player must add cards."""
    rules = Header(checked(options)).rules()
    header = "\n".join(["# Change these rules if yours differ.", *write_header(rules), "", ""])
    if rules.game == KLONDIKE:
        return header + _KLONDIKE + "".join(f"pile {down + 1}: {'?? ' * down}| ...\n" for down in range(7))
    discards = _DISCARDS if getattr(rules, "variant", None) == "shuffle" else ""
    return header + _TENS + discards + _COLUMNS + "".join(f"column {number}: ...\n" for number in range(1, 8))
