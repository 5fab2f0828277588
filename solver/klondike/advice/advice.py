"""What a player is told."""

from dataclasses import dataclass
from typing import Any

from ...odds import Odds
from ...plain import FORMAT_VERSION, plain
from ..moves import Move


@dataclass(frozen=True, slots=True)
class Plan:
    """Moves up to and including the one that shows an unseen card, and the chance of winning after them."""

    moves: tuple[Move, ...]
    chance: Odds


@dataclass(frozen=True, slots=True)
class Advice:
    """The `moves` to make now, up to the next unseen card or the win, and the `chance` of winning by such advice.

    An exact chance has `low == high`. A quick one has no `trials`, and so the interval 0 to 1. `stuck` is true only
    when it is proved that no play shows another card or wins.
    """

    moves: tuple[Move, ...]
    chance: Odds
    alternatives: tuple[Plan, ...] = ()
    stuck: bool = False

    def to_dict(self) -> dict[str, Any]:
        """The advice as its JSON object."""
        return {"version": FORMAT_VERSION, **plain(self)}
