"""What the compiled searches hand back, and how a route becomes a game that the referee has played."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import NamedTuple

from ..referee import Play
from ..replay import Record, play
from ..rules import COLUMNS, UNSEEN, Values, left, matches

# A search's cycle may come back with the columns in other places, and may start between two shuffles. This many laps
# bring the very same position back.
_LAPS = COLUMNS + 1


class Leg(NamedTuple):
    """A `pattern` picked or, under `shuffle`, a `card` dealt (0 for none) and the run that is left of its column."""

    card: int
    start: int
    length: int
    pattern: int


class Route(NamedTuple):
    """A line as a search found it. A draw repeats its `legs` from number `loop` on.

    Under `choice` and `contest`, `order` is that of the hidden cards.
    """

    ending: str
    legs: tuple[Leg, ...]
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


def transcribe(game: Play, route: Route) -> Record:
    """Play `route` from `game`. If the referee finds another ending, the search is at fault, and this raises."""
    legs = route.legs + route.legs[route.loop :] * _LAPS
    if game.variant == "shuffle":
        picks, shuffles = _picks_and_shuffles(game, legs)
    else:
        picks, shuffles = [leg.pattern for leg in legs], [route.order] if route.order else []
    record = play(game, picks, shuffles, any_repeat=route.ending == "draw")
    if record.ending != route.ending:
        raise AssertionError(f"the search found a {route.ending}, but the referee plays it to a {record.ending}")
    return record


def _picks_and_shuffles(game: Play, legs: Sequence[Leg]) -> tuple[list[int], list[Values]]:
    columns = deque(game.columns[index] for index in game.turns)
    columns.rotate(bool(game.patterns))
    stock, hidden, discards = deque(game.stock), Counter(game.hidden), Counter(game.discards)
    picks: list[int] = []
    orders: list[list[int]] = [[]] if hidden else []
    for card, start, length, _ in legs:
        column = columns.popleft() + ((card,) if card else ())
        if card and (not stock or stock.popleft() == UNSEEN):
            if not hidden.total():
                hidden, discards = discards, Counter()
                orders.append([])
            hidden[card] -= 1
            orders[-1].append(card)
        rest = column[start : start + length]
        picks += _picks_that_leave(column, rest)
        discards.update(column[:start] + column[start + length :])
        columns += [rest] if rest else []
    if orders:
        orders[-1] += hidden.elements()  # the game ended before these were dealt
    return picks, list(map(tuple, orders))


def _picks_that_leave(column: Values, rest: Values) -> Values:
    picks_to: dict[Values, Values] = {column: ()}
    while picks_to and rest not in picks_to:
        shorter: dict[Values, Values] = {}
        for run, picks in picks_to.items():
            for pattern in (due := matches(run)):
                shorter.setdefault(left(run, pattern), (*picks, pattern) if len(due) > 1 else picks)
        picks_to = shorter
    return picks_to[rest]
