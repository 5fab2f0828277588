"""The rules that a file's header lines give, and how options are laid over them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from .. import klondike, ten_twenty_thirty
from ..errors import DealError
from ..options import Options
from ..spelling import whole
from ..text import quoted

Rules = klondike.Rules | ten_twenty_thirty.Rules

KLONDIKE = klondike.Position.game
TENS = ten_twenty_thirty.Position.game
VERSION = 1
"""The version of our own formats. It goes unwritten; a later one would say `version: 2`, which is refused here."""

HEADERS = ("version", "game", "draw", "passes", "worry_back", "vegas", "variant", "redeals_used")

_GAMES = {"klondike": KLONDIKE, "102030": TENS, "tentwentythirty": TENS}
_SWITCH = dict.fromkeys(("yes", "true", "on", "allowed", "1"), True) | dict.fromkeys(("no", "false", "off", "0"), False)
_UNLIMITED = ("unlimited", "inf", "infinite", "null", "∞")


@dataclass(frozen=True)
class Header:
    """What the header lines so far have set. A line that couldn't be read leaves its `DealError` as the value."""

    settings: dict[str, Any] = field(default_factory=dict)

    def given(self, **settings: Any) -> Header:
        return Header(self.settings | settings)

    def get(self, name: str, default: Any = None) -> Any:
        value = self.settings.get(name, default)
        if isinstance(value, DealError):
            raise DealError(*value.args)
        return value

    def game(self, options: Options) -> str | None:
        """The game that was asked for by name, if any."""
        game: str | None = options.get("game") or self.get("game")
        return game

    def rules(self, options: Options, game: str | None = None) -> Rules:
        """The rules of a deal that can only be of `game`; without one, of a deck of cards, which suits either."""
        self.get("version")
        self.get("unknown")
        asked = self.game(options)
        if game and asked and game != asked:
            raise DealError(f"this is a deal of {game.title()}, which can't be played as {asked.title()}")
        if (game or self.game_of_deck(options)) == KLONDIKE:
            return self._klondike(options)
        own = "contest" if options.get("format") == "contest" else None
        return ten_twenty_thirty.Rules(options.get("variant") or own or self.get("variant", "shuffle"))

    def game_of_deck(self, options: Options) -> str:
        """The game asked for. A variant asks for 10-20-30, unless rules of Klondike stand beside it."""
        if asked := self.game(options):
            return asked
        if options.get("vegas") or (options.get("draw"), options.get("passes"), options.get("worry_back")) != (
            None,
            None,
            None,
        ):
            return KLONDIKE
        if options.get("variant") or options.get("format") == "contest":
            return TENS
        of_klondike = self.settings.keys() & {"draw", "passes", "worry_back", "vegas"}
        return TENS if "variant" in self.settings and not of_klondike else KLONDIKE

    def _klondike(self, options: Options) -> klondike.Rules:
        names = [name for name in ("draw", "passes", "worry_back") if name not in options]
        if options.get("passes") is None and not options.get("vegas") and self.get("vegas"):
            options = options | {"vegas": True}
        if options.get("vegas") and "passes" in names:
            names.remove("passes")
        own = klondike.Rules(**{name: self.get(name) for name in names if name in self.settings})
        return own.under(options)


def rules_for(options: Options) -> Rules:
    """The rules of a deck that brings none of its own."""
    return Header().rules(options)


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
        return ten_twenty_thirty.Rules(word[:40]).variant
    if name in ("worry_back", "vegas", "small"):
        if word in _SWITCH:
            return _SWITCH[word]
        raise DealError(f"{name} must be yes or no, not {quoted(text)}")
    if name == "passes" and word in _UNLIMITED:
        return None
    number = whole(name, text)
    if name == "version" and number != VERSION:
        raise DealError(f"this is version {number} of the format, and this release reads {VERSION}: upgrade it")
    if name == "draw":
        return klondike.Rules(draw=number).draw
    return klondike.Rules(passes=number).passes if name == "passes" else number


def write_header(rules: Rules) -> list[str]:
    """Every rule, defaults too, so that the text means the same after any other."""
    if isinstance(rules, ten_twenty_thirty.Rules):
        return [f"game: {TENS}", f"variant: {rules.variant}"]
    return [
        f"game: {KLONDIKE}",
        f"draw: {rules.draw}",
        f"passes: {rules.passes or 'unlimited'}",
        f"worry_back: {'yes' if rules.worry_back else 'no'}",
    ]
