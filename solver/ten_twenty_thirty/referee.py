"""The referee: the rules of play in plain Python. It shares no code with the searches, so it can check them."""

from __future__ import annotations

from typing import NamedTuple

from ..errors import IllegalMove
from .position import Position
from .rules import UNSEEN, Values, left, matches, spell, taken


class Play(NamedTuple):
    """A game in play. Its steps are `take` while any pattern matches, then `shuffle` if it `needs_order`, then `deal`.

    `turns` holds the indexes of the columns in play, the one dealt to last at the end. The `stock` has `UNSEEN`
    at each place whose card is not given yet, and `hidden` holds those cards, sorted.
    """

    columns: tuple[Values, ...]
    turns: tuple[int, ...]
    stock: Values
    hidden: Values
    discards: Values
    variant: str

    @classmethod
    def start(cls, position: Position) -> Play:
        stock = position.seen_stock
        hidden = tuple(card for card, seen in zip(position.stock, stock, strict=True) if seen == UNSEEN)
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
        return None if self.stock or self.discards or self.patterns else "loss"

    @property
    def needs_order(self) -> Values:
        """The cards that must be put in order before the next one can be dealt, if any."""
        if not self.stock:
            return self.discards
        return self.hidden if self.stock[0] == UNSEEN else ()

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
        """Put the hidden cards in this order or, if the stock is empty, the discards."""
        game = self._restocked()
        if tuple(sorted(order)) != game.hidden:
            raise IllegalMove(f"the cards to shuffle are {spell(game.hidden)}, not {spell(order)}")
        for value in order:
            game = game.reveal(value)
        return game

    def reveal(self, value: int) -> Play:
        """Learn that the first card of unknown value is `value`. The others stay hidden."""
        game = self._restocked()
        place, at = game.stock.index(UNSEEN), game.hidden.index(value)
        stock = (*game.stock[:place], game.hidden[at], *game.stock[place + 1 :])
        return game._replace(stock=stock, hidden=game.hidden[:at] + game.hidden[at + 1 :])

    def deal(self) -> Play:
        """Deal the stock's first card to the next column."""
        index, *others = self.turns
        columns = self._with(index, self.columns[index] + self.stock[:1])
        return self._replace(columns=columns, turns=(*others, index), stock=self.stock[1:])

    def _restocked(self) -> Play:
        if self.stock:
            return self
        return self._replace(stock=(UNSEEN,) * len(self.discards), hidden=self.discards, discards=())

    def _with(self, index: int, column: Values) -> tuple[Values, ...]:
        return (*self.columns[:index], column, *self.columns[index + 1 :])
