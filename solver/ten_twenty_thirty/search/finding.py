"""What the compiled searches hand back."""

from typing import NamedTuple

from ..rules import Values


class Step(NamedTuple):
    """A `pattern` picked or, under `shuffle`, a `card` dealt (0 for none) and the run that is left of its column."""

    card: int
    start: int
    length: int
    pattern: int


class Route(NamedTuple):
    """A line as a search found it. A draw repeats its `steps` from number `loop` on.

    Under `choice` and `contest`, `order` is that of the hidden cards.
    """

    ending: str
    steps: tuple[Step, ...]
    loop: int
    order: Values


class Finding(NamedTuple):
    """A verdict with the routes that show it.

    Under `choice` and `contest` with hidden cards, `orders` of them were tried, and `winnable_orders` can be won.
    """

    verdict: str
    winnable: bool | None
    cards_dealt: int | None
    routes: tuple[Route, ...]
    orders: int
    winnable_orders: int
    has_too_many_orders: bool
