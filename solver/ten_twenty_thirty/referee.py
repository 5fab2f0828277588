"""The referee: the rules of play in plain Python. It shares no code with the searches, so it can check them."""

from __future__ import annotations

from typing import NamedTuple

from ..errors import IllegalMove
from .position import Position
from .rules import Values, left, matches, spell, taken


class Play(NamedTuple):
    """A game in play. Its steps are `take` while any pattern matches, then `shuffle` if it `needs_order`, then `deal`.

    `turns` holds the indexes of the columns in play, the one dealt to last at the end. `hidden` holds, sorted, the
    cards that are to be dealt next but whose order is not given yet.
    """

    columns: tuple[Values, ...]
    turns: tuple[int, ...]
    stock: Values
    hidden: Values
    discards: Values
    variant: str

    @classmethod
    def start(cls, position: Position) -> Play:
        stock, hidden = (position.stock, ()) if position.stock_known else ((), position.stock)
        discards = tuple(sorted(position.discards))
        return cls(position.columns, position.turns, stock, hidden, discards, position.rules.variant)

    @property
    def column(self) -> Values:
        """The column dealt to last."""
        return self.columns[self.turns[-1]] if self.turns else ()

    @property
    def patterns(self) -> tuple[int, ...]:
        """The patterns, one of which must be taken now."""
        found = matches(self.column)
        return found[:1] if self.variant == "contest" else found

    @property
    def ending(self) -> str | None:
        """How the game has ended, if it has: "win" or "loss"."""
        if not self.turns:
            return "win"
        return None if self.stock or self.hidden or self.discards or self.patterns else "loss"

    @property
    def needs_order(self) -> Values:
        """The cards that must be put in order before the next one can be dealt, if any."""
        return self.hidden or (() if self.stock else self.discards)

    def take(self, pattern: int) -> Play:
        """Remove the three cards of `pattern` from the column dealt to last."""
        if pattern not in self.patterns:
            raise IllegalMove(f"pattern {pattern} can't be taken from {spell(self.column)}")
        cards, rest = taken(self.column, pattern), left(self.column, pattern)
        game = self._replace(columns=self._with(self.turns[-1], rest), turns=self.turns if rest else self.turns[:-1])
        if self.variant == "shuffle":
            return game._replace(discards=tuple(sorted(self.discards + cards)))
        return game._replace(stock=self.stock + cards)

    def shuffle(self, order: Values) -> Play:
        """Put the cards of `needs_order` in this order, on top of the stock."""
        if tuple(sorted(order)) != self.needs_order:
            raise IllegalMove(f"the cards to shuffle are {spell(self.needs_order)}, not {spell(order)}")
        return self._replace(stock=order + self.stock, hidden=(), discards=self.discards if self.hidden else ())

    def deal(self) -> Play:
        """Deal the stock's first card to the next column."""
        index, *others = self.turns
        columns = self._with(index, self.columns[index] + self.stock[:1])
        return self._replace(columns=columns, turns=(*others, index), stock=self.stock[1:])

    def _with(self, index: int, column: Values) -> tuple[Values, ...]:
        return (*self.columns[:index], column, *self.columns[index + 1 :])
