"""Plays a line through the referee."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import IllegalMove
from .evidence import Line
from .position import Position
from .referee import Play
from .rules import Values, spell, taken


class Pick(NamedTuple):
    """A pick made after `dealt` cards, in the column with this number, counting from 1."""

    dealt: int
    column: int
    cards: Values
    pattern: int


class Shuffle(NamedTuple):
    """The `order` given to the hidden cards of `game`, after `dealt` cards."""

    dealt: int
    order: Values
    game: Play


class Dealt(NamedTuple):
    """Card number `dealt` has come to this column, which then holds `cards`."""

    dealt: int
    column: int
    cards: Values


class Removal(NamedTuple):
    """Three cards that had to be taken, with no pick to make."""

    cards: Values


Event = Pick | Shuffle | Dealt | Removal


class Record(NamedTuple):
    """A game that the referee has played: how it ended, and each pick and shuffle on the way.

    `trace` has the cards dealt and the forced removals among those `events`.
    """

    ending: str
    cards_dealt: int
    events: list[Pick | Shuffle]
    trace: list[Event]

    @property
    def line(self) -> Line:
        picks = tuple(event.pattern for event in self.events if isinstance(event, Pick))
        shuffles = tuple(event.order for event in self.events if isinstance(event, Shuffle))
        return Line(self.ending, self.cards_dealt, picks, shuffles)


def play(game: Play, picks: Iterable[int], shuffles: Iterable[Values], *, any_repeat: bool = False) -> Record:
    """Play `game` to its end. Raises `IllegalMove` if a pick or a shuffle is wrong or missing.

    A repeated position ends it as a draw, unless a pick or shuffle that is left could still lead elsewhere. With
    `any_repeat` the first one always does.
    """
    patterns, orders = deque(picks), deque(shuffles)
    events: list[Pick | Shuffle] = []
    trace: list[Event] = []
    seen: dict[Play, int] = {}  # each with the count of events when it was last met
    dealt = 0
    try:
        while not (ending := game.ending):
            if len(due := game.patterns) > 1:
                events.append(pick := _pick(game, patterns, dealt))
                trace.append(pick)
                game = game.take(pick.pattern)
            elif due:
                trace.append(Removal(taken(game.column, due[0])))
                game = game.take(due[0])
            elif game in seen and (any_repeat or not (patterns or orders) or seen[game] == len(events)):
                return Record("draw", dealt, events, trace)
            else:
                seen[game] = len(events)
                if game.needs_order:
                    events.append(shuffle := _shuffle(game, orders, dealt))
                    trace.append(shuffle)
                    game = game.shuffle(shuffle.order)
                game, dealt = game.deal(), dealt + 1
                trace.append(Dealt(dealt, game.turns[-1] + 1, game.column))
    except IllegalMove as error:
        raise IllegalMove(f"after card {dealt}, {error}") from None
    return Record(ending, dealt, events, trace)


def replay(position: Position, line: Line) -> Record:
    """Play `line`, and raise `IllegalMove` unless it goes just as it says."""
    record = play(Play.start(position), line.picks, line.shuffles)
    played = record.line
    if (played.ending, played.cards_dealt) != (line.ending, line.cards_dealt):
        raise IllegalMove(
            f"the game is a {played.ending} after card {played.cards_dealt}, "
            f"not a {line.ending} after card {line.cards_dealt}"
        )
    if played != line:
        raise IllegalMove(f"the game ends after card {played.cards_dealt}, with picks or shuffles left over")
    return record


def _pick(game: Play, patterns: deque[int], dealt: int) -> Pick:
    column = game.turns[-1] + 1
    if not patterns:
        raise IllegalMove(f"column {column} ({spell(game.column)}) needs a pick, and none is left")
    if (pattern := patterns.popleft()) not in game.patterns:
        raise IllegalMove(f"pattern {pattern} doesn't match in column {column} ({spell(game.column)})")
    return Pick(dealt, column, taken(game.column, pattern), pattern)


def _shuffle(game: Play, orders: deque[Values], dealt: int) -> Shuffle:
    if not orders:
        raise IllegalMove(f"an order is needed for {spell(game.needs_order)}, and none is left")
    return Shuffle(dealt, orders.popleft(), game)
