"""One deal of a source, good or bad."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from .. import klondike
from ..cards import CODES, UNSEEN
from ..errors import DealError
from ..games import Position, game_of
from ..options import Options
from .layout import dealing_order
from .rules import KLONDIKE, TENS, Header, Rules


class Deal(NamedTuple):
    """A deal and where it came from. A good one has `rules`, and a `deck` of 52 checked card codes or a `layout`.

    A bad one has only its `error`.
    """

    id: str | None
    rules: Rules | None = None
    deck: bytes | None = None
    layout: Position | None = None
    error: str | None = None

    @classmethod
    def bad(cls, id: str, fault: object) -> Deal:
        return cls(id, error=f"{id}: {fault}")

    @property
    def position(self) -> Position:
        """The deal as it lies on the table, with a lone `??` filled in. A bad deal raises its error."""
        if isinstance(self.layout, klondike.Position) and len(unseen := self.layout.unseen) == 1:
            return self.layout.filled(unseen)
        if self.layout is not None:
            return self.layout
        if self.deck is None or self.rules is None:
            raise DealError(self.error)
        return game_of(self.rules).deal(self.deck, self.rules)


def of_deck(id: str | None, deck: bytes, header: Header, options: Options, game: str | None = None) -> Deal:
    """The deal of a checked deck. `game` is the only one that it suits, if it doesn't suit both."""
    deal = Deal(id, header.rules(options, game), deck)
    if header.get("redeals_used") and isinstance(deal.rules, klondike.Rules):
        return of_layout(id, deal.position, header, options)
    return deal


def of_layout(id: str | None, layout: Position, header: Header, options: Options) -> Deal:
    """The deal of `layout`, under the header's rules and the options in place of its own."""
    if isinstance(layout, klondike.Position):
        cards = dealing_order(layout) if header.game_of_deck(options) == TENS else None
        if cards and UNSEEN not in cards:
            return of_deck(id, bytes(CODES[card] for card in cards), header, options)
        rules = header.rules(options, KLONDIKE)
        changes = {"rules": rules, "redeals_used": header.get("redeals_used", layout.redeals_used)}
    else:
        rules = header.rules(options, TENS)
        changes = {"rules": rules}
    if any(getattr(layout, name) != value for name, value in changes.items()):
        layout = replace(layout, **changes)
    return Deal(id, rules, layout=layout)
