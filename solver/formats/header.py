"""The rules of a deal, from the options and from the header lines above it, such as `draw: 3`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, cast

from .. import klondike, ten_twenty_thirty
from ..errors import DealError
from ..games import Rules
from ..messages import Message
from ..options import GAMES, KLONDIKE_RULES, Options, RuleOptions, check
from ..plain import plain
from ..spelling import whole
from ..text import quoted

KLONDIKE, TENS = GAMES
HEADERS = ("version", "game", *KLONDIKE_RULES, "vegas", "variant", "redeals_used")
VERSION = 1
"""The version of our own formats. It goes unwritten; a later one would say `version: 2`, which is refused here."""

_GAMES = {"klondike": KLONDIKE, "102030": TENS, "tentwentythirty": TENS}
_SWITCH = dict.fromkeys(("yes", "true", "on", "allowed", "1"), True) | dict.fromkeys(("no", "false", "off", "0"), False)
_UNLIMITED = ("unlimited", "inf", "infinite", "null", "∞")


@dataclass(frozen=True)
class Header:
    """The options, and the `settings` of the header lines so far. Parsers may ask it questions, but never change it.

    A line that couldn't be read leaves a `Message` as its setting. Asking for that setting raises the message, so the
    deals below the line are refused, and not solved under other rules than were meant.
    """

    options: Options
    settings: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    """The number of the line that gave each setting."""

    def set(self, name: str, text: str, line: int) -> None:
        """Take in the header line `name: text`."""
        self.settings.pop({"passes": "vegas", "vegas": "passes"}.get(name, ""), None)
        self.lines[name] = line
        try:
            self.settings[name] = read_setting(name, text)
        except DealError as error:
            self.settings[name] = error.message.at(line=line)

    def start_afresh(self) -> None:
        """A written position leaves out `build` and `empty` at their defaults, so it must not inherit other values."""
        for name in ("build", "empty"):
            self.settings.pop(name, None)

    def under(self, own: Mapping[str, Any]) -> Header:
        """A copy of this header, for a deal that brings rules of its `own`."""
        vegas = {"vegas": False} if "passes" in own else {}
        return replace(self, settings={**self.settings, **own, **vegas}) if own else self

    @property
    def build(self) -> str:
        return str(self.get("build", "alternate"))

    def get(self, name: str, default: Any = None) -> Any:
        """An option, or failing that a header line's value."""
        value = self.options.get(name)
        if value is None or (name == "vegas" and not value):  # a front end passes this switch even when it is off
            value = self.settings.get(name, default)
        if isinstance(value, Message):
            raise DealError(value)
        return value

    def rules(self, game: str | None = None) -> Rules:
        """The rules of a deal that can only be of `game`; without one, of a deck of cards, which suits either."""
        for name in ("version", "unknown"):  # these hold no rule, but may hold a refusal
            self.get(name)
        asked, options = self.get("game"), self.options
        if game and asked and game != asked:
            raise DealError(f"this is a deal of {game.title()}, which can't be played as {asked.title()}", kind="rule")
        if (game or self.game_of_deck()) == TENS:
            header = self.under({"variant": "contest"}) if self.get("format") == "contest" else self
            return ten_twenty_thirty.Rules(header.get("variant", "shuffle"))
        if "passes" not in options and self.get("vegas"):
            options = options | {"vegas": True}
        names = [name for name in KLONDIKE_RULES if name != "passes" or not options.get("vegas")]
        own = {name: self.get(name) for name in names if name in self.settings}
        return klondike.Rules(**own).under(options)

    def has_klondikes_rules(self) -> bool:
        """Whether an option or a header line gives a rule that only Klondike has."""
        given = self.options.keys() | self.settings.keys()
        return bool(given & {*KLONDIKE_RULES} or self.options.get("vegas") or "vegas" in self.settings)

    def game_of_deck(self) -> str:
        """The game that a deck of cards is played as. A variant asks for 10-20-30, unless Klondike has rules too."""
        if asked := self.get("game"):
            return str(asked)
        has_variant = "variant" in self.options or "variant" in self.settings or self.get("format") == "contest"
        if has_variant and not self.has_klondikes_rules():
            return TENS
        self.get("titled_game")  # a refusal, if a title names another game than Klondike
        return KLONDIKE


def rules_for(options: Options) -> Rules:
    """The rules of a deck that has no header lines, and no rules of its own."""
    return _rules_for(*[(name, value) for name, value in options.items() if name in RuleOptions.__annotations__])


@lru_cache(256)
def _rules_for(*options: tuple[str, object]) -> Rules:
    return Header(cast(Options, dict(options))).rules()


def game_named(text: str) -> str | None:
    return _GAMES.get(re.sub(r"[-–_ ]", "", text.lower()))


def read_setting(name: str, text: str) -> Any:
    """The value of the header line `name: text`."""
    word = text.lower()
    if name == "game":
        if game := game_named(word):
            return game
        raise DealError(f"game must be klondike or 10-20-30, not {quoted(text)}")
    if name in ("variant", "build", "empty"):
        return check(name, re.sub("[ _]", "-", word[:40]))
    if name in ("worry_back", "vegas", "small"):
        if word in _SWITCH:
            return _SWITCH[word]
        raise DealError(f"{name} must be yes or no, not {quoted(text)}")
    if name == "passes" and word in _UNLIMITED:
        return None
    number = whole(name, text)
    if name == "version" and number != VERSION:
        raise DealError(f"this is version {number} of the format, and this release reads {VERSION}: upgrade it")
    return check(name, number) if name in KLONDIKE_RULES else number


def write_header(rules: Rules) -> list[str]:
    """The rules, in lines that mean the same after any others."""
    if isinstance(rules, ten_twenty_thirty.Rules):
        return [f"game: {rules.game}", f"variant: {rules.variant}"]
    return [
        f"game: {rules.game}",
        f"draw: {rules.draw}",
        f"passes: {rules.passes or 'unlimited'}",
        f"worry_back: {'yes' if rules.worry_back else 'no'}",
        *(f"{name}: {value}" for name, value in plain(rules).items() if name in ("build", "empty")),
    ]
