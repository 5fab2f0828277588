"""The house rules of a game of Klondike, and what fits on what."""

import math
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar

from ..cards import DECK, Card
from ..errors import DealError
from ..options import Options, check


def fits_on(card: Card, parent: Card) -> bool:
    """Whether `card` may lie on `parent` in the tableau. Outside the kernels, all else follows from this."""
    return card.rank + 1 == parent.rank and card.is_red != parent.is_red


PARENTS = {card: frozenset(other for other in DECK if fits_on(card, other)) for card in DECK}
"""The cards that each card may lie on."""


def takes(top: Card | None, card: Card, ranks: int) -> bool:
    """Whether `card` may go on a pile whose last card is `top`, or `None` if it is empty, in a game of `ranks`."""
    return top in PARENTS[card] if top else card.rank == ranks


@dataclass(frozen=True, slots=True)
class Rules:
    """Cards turned by a draw, trips through the stock (`None` is unlimited), and whether cards may come back down."""

    draw: int = 1
    passes: int | None = None
    worry_back: bool = True

    game: ClassVar[str] = "klondike"

    def __post_init__(self) -> None:
        passes = math.inf if self.passes is None else check("passes", self.passes)
        object.__setattr__(self, "passes", None if passes == math.inf else passes)
        for name in ("draw", "worry_back"):
            object.__setattr__(self, name, check(name, getattr(self, name)))

    def under(self, options: Options) -> "Rules":
        """These rules, with those among the `options` laid over them."""
        given: dict[str, Any] = {name: options.get(name) for name in _NAMES if name in options}
        rules = replace(self, **given) if given else self
        if not options.get("vegas"):
            return rules
        if rules.draw not in (1, 3):
            raise DealError(f"Vegas is draw 1 with one pass or draw 3 with three, so not draw {rules.draw}")
        if given.get("passes", rules.draw) != rules.draw:
            raise DealError(f"Vegas at draw {rules.draw} sets passes to {rules.draw}: give vegas or passes, not both")
        return replace(rules, passes=rules.draw)

    def __str__(self) -> str:
        passes = "1 pass" if self.passes == 1 else f"{self.passes or 'unlimited'} passes"
        return f"draw {self.draw}, {passes}, {'worrying back allowed' if self.worry_back else 'no worrying back'}"


_NAMES = tuple(field.name for field in fields(Rules))
