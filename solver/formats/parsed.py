"""What the parser of every format gives."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..deal import History
from ..games import Position
from ..messages import Message


class Parsed(NamedTuple):
    """The cards of one deal, before the options and the header lines have been applied to them."""

    cards: bytes | Position
    """A checked deck of card codes, or a position, whose own `rules` attribute is not used."""
    game: str | None = None
    """The only game that a deck can be played as. Bare values, for example, are no use for Klondike."""
    rules: Mapping[str, Any] = {}
    """The rules that the deal's own text gives, by the names of the header lines."""
    history: History | None = None
    warnings: tuple[Message, ...] = ()
