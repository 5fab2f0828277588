"""A deal as it was read, and the rules that it gets from the header lines above it and from the options."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from .. import klondike, ten_twenty_thirty
from ..cards import CODES, UNSEEN
from ..errors import DealError
from ..games import Position, Rules, game_of
from ..options import GAMES, Options, check
from ..spelling import whole
from ..text import quoted
from .piles import dealing_order

KLONDIKE, TENS = GAMES
HEADERS = ("version", "game", "draw", "passes", "worry_back", "vegas", "variant", "redeals_used")
VERSION = 1
"""The version of our own formats. It goes unwritten; a later one would say `version: 2`, which is refused here."""

_KLONDIKE_RULES = ("draw", "passes", "worry_back")
_GAMES = {"klondike": KLONDIKE, "102030": TENS, "tentwentythirty": TENS}
_SWITCH = dict.fromkeys(("yes", "true", "on", "allowed", "1"), True) | dict.fromkeys(("no", "false", "off", "0"), False)
_UNLIMITED = ("unlimited", "inf", "infinite", "null", "∞")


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


@dataclass(frozen=True)
class Header:
    """The options, and what the header lines so far have set. A line that couldn't be read leaves its `DealError`."""

    options: Options
    settings: dict[str, Any] = field(default_factory=dict)

    def set(self, name: str, text: str, number: int) -> None:
        """Take in a header line. A bad one spoils the deals that it governs, lest they be solved under other rules."""
        self.settings.pop({"passes": "vegas", "vegas": "passes"}.get(name, ""), None)
        try:
            self.settings[name] = read_setting(name, text)
        except DealError as error:
            self.settings[name] = DealError(f"{error} (line {number})")

    def given(self, **settings: Any) -> Header:
        return Header(self.options, self.settings | settings)

    def get(self, name: str, default: Any = None) -> Any:
        """An option, or failing that a header line's value."""
        value = self.options.get(name)
        if value is None or (name == "vegas" and not value):  # a front end passes this switch even when it is off
            value = self.settings.get(name, default)
        if isinstance(value, DealError):
            raise DealError(*value.args)
        return value

    def rules(self, game: str | None = None) -> Rules:
        """The rules of a deal that can only be of `game`; without one, of a deck of cards, which suits either."""
        self.get("version")
        self.get("unknown")
        asked, options = self.get("game"), self.options
        if game and asked and game != asked:
            raise DealError(f"this is a deal of {game.title()}, which can't be played as {asked.title()}")
        if (game or self._game_of_deck()) == TENS:
            header = self.given(variant="contest") if self.get("format") == "contest" else self
            return ten_twenty_thirty.Rules(header.get("variant", "shuffle"))
        if "passes" not in options and self.get("vegas"):
            options = options | {"vegas": True}
        names = [name for name in _KLONDIKE_RULES if name != "passes" or not options.get("vegas")]
        own = {name: self.get(name) for name in names if name in self.settings}
        return klondike.Rules(**own).under(options)

    def deal(self, cards: bytes | Position, game: str | None = None) -> Deal:
        """The deal of a checked deck, or of a position less its own rules. A deck may suit only one `game`."""
        if isinstance(cards, bytes):
            deal = Deal(None, self.rules(game), cards)
            return self.deal(deal.position) if self.get("redeals_used") and deal.position.game == KLONDIKE else deal
        changes = {}
        if isinstance(cards, klondike.Position):
            deck = dealing_order(cards) if self._game_of_deck() == TENS else None
            if deck and UNSEEN not in deck:
                return self.deal(bytes(CODES[card] for card in deck))
            changes["redeals_used"] = self.get("redeals_used", cards.redeals_used)
        changes["rules"] = self.rules(cards.game)
        if any(getattr(cards, name) != value for name, value in changes.items()):
            cards = replace(cards, **changes)
        return Deal(None, cards.rules, layout=cards)

    def _game_of_deck(self) -> str:
        """The game asked for. A variant asks for 10-20-30, unless rules of Klondike stand beside it."""
        if asked := self.get("game"):
            return str(asked)
        if self.options.get("vegas") or self.options.keys() & _KLONDIKE_RULES:
            return KLONDIKE
        if "variant" in self.options or self.get("format") == "contest":
            return TENS
        of_klondike = self.settings.keys() & {*_KLONDIKE_RULES, "vegas"}
        return TENS if "variant" in self.settings and not of_klondike else KLONDIKE


def game_named(text: str) -> str | None:
    return _GAMES.get(re.sub(r"[-–_ ]", "", text.lower()))


def read_setting(name: str, text: str) -> Any:
    """The value of the header line `name: text`."""
    word = text.lower()
    if name == "game":
        if game := game_named(word):
            return game
        raise DealError(f"game must be klondike or 10-20-30, not {quoted(text)}")
    if name == "variant":
        return check(name, word[:40])
    if name in ("worry_back", "vegas", "small"):
        if word in _SWITCH:
            return _SWITCH[word]
        raise DealError(f"{name} must be yes or no, not {quoted(text)}")
    if name == "passes" and word in _UNLIMITED:
        return None
    number = whole(name, text)
    if name == "version" and number != VERSION:
        raise DealError(f"this is version {number} of the format, and this release reads {VERSION}: upgrade it")
    return check(name, number) if name in _KLONDIKE_RULES else number


def write_header(rules: Rules) -> list[str]:
    """Every rule, defaults too, so that the text means the same after any other."""
    if isinstance(rules, ten_twenty_thirty.Rules):
        return [f"game: {rules.game}", f"variant: {rules.variant}"]
    return [
        f"game: {rules.game}",
        f"draw: {rules.draw}",
        f"passes: {rules.passes or 'unlimited'}",
        f"worry_back: {'yes' if rules.worry_back else 'no'}",
    ]
