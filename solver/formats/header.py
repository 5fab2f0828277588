"""A deal as it was read, and the rules that it gets from the header lines above it and from the options."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from .. import klondike, ten_twenty_thirty
from ..cards import CODES, UNSEEN
from ..errors import DealError
from ..games import Position, Rules, game_of
from ..options import GAMES, KLONDIKE_RULES, Options, check
from ..plain import plain
from ..spelling import whole
from ..text import quoted
from .piles import dealing_order
from .streams import LineError

KLONDIKE, TENS = GAMES
HEADERS = ("version", "game", *KLONDIKE_RULES, "vegas", "variant", "redeals_used")
VERSION = 1
"""The version of our own formats. It goes unwritten; a later one would say `version: 2`, which is refused here."""

_GAMES = {"klondike": KLONDIKE, "102030": TENS, "tentwentythirty": TENS}
_SWITCH = dict.fromkeys(("yes", "true", "on", "allowed", "1"), True) | dict.fromkeys(("no", "false", "off", "0"), False)
_UNLIMITED = ("unlimited", "inf", "infinite", "null", "∞")


class Deal(NamedTuple):
    """A deal and where it came from. A good one has `rules`, and a `deck` of 52 checked card codes or a `layout`.

    A bad one has only its `error`. A saved game's `history` is its first position, and the moves from there to here.
    `moves_played` counts those that the caller gave as `played`, which lead from the deal that `id` names to this one.
    """

    id: str | None
    rules: Rules | None = None
    deck: bytes | None = None
    layout: Position | None = None
    error: str | None = None
    history: tuple[klondike.Position, tuple[klondike.Move, ...]] | None = None
    moves_played: int = 0

    @classmethod
    def bad(cls, id: str, fault: object) -> Deal:
        place = f"{id.rpartition(':')[0]}:{fault.number}" if isinstance(fault, LineError) else id
        return cls(id, error=f"{place}: {fault}")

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
    """The options, and what the header lines so far have set. A line that couldn't be read leaves its `LineError`."""

    options: Options
    settings: dict[str, Any] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    """The line that gave each setting."""
    warnings: list[tuple[int, str]] = field(default_factory=list)
    """What the reader should say about the next deal if that is good, each with its line."""

    def set(self, name: str, text: str, number: int) -> None:
        """Take in a header line. A bad one spoils the deals that it governs, lest they be solved under other rules."""
        self.settings.pop({"passes": "vegas", "vegas": "passes"}.get(name, ""), None)
        self.numbers[name] = number
        try:
            self.settings[name] = read_setting(name, text)
        except DealError as error:
            self.settings[name] = LineError(number, error)

    def start_afresh(self) -> None:
        """What we write leaves the standard ways to build and to fill a pile unsaid, so it must not inherit others."""
        for name in ("build", "empty"):
            self.settings.pop(name, None)

    @property
    def build(self) -> str:
        return str(self.get("build", "alternate"))

    def warn(self, number: int, text: str) -> None:
        self.warnings.append((number, text))

    def given(self, **own: Any) -> Header:
        """This header, for a deal that brings rules of its own."""
        for name, number in self.numbers.items():
            if name in own and name not in self.options and self.settings.get(name, own[name]) != own[name]:
                self.warn(number, f"this {name} line is ignored for a deal below it that says otherwise")
        return replace(self, settings=self.settings | own | ({"vegas": False} if "passes" in own else {}))

    def get(self, name: str, default: Any = None) -> Any:
        """An option, or failing that a header line's value."""
        value = self.options.get(name)
        if value is None or (name == "vegas" and not value):  # a front end passes this switch even when it is off
            value = self.settings.get(name, default)
        if isinstance(value, LineError):
            raise LineError(value.number, value)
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
        names = [name for name in KLONDIKE_RULES if name != "passes" or not options.get("vegas")]
        own = {name: self.get(name) for name in names if name in self.settings}
        return klondike.Rules(**own).under(options)

    def deal(self, cards: bytes | Position, game: str | None = None) -> Deal:
        """The deal of a checked deck, or of a position less its own rules. A deck may suit only one `game`."""
        if isinstance(cards, bytes):
            rules = self.rules(game)
            if self.get("redeals_used") and rules.game == KLONDIKE:
                return self.deal(game_of(rules).deal(cards, rules))
            self._warn_of_other_game(rules.game)
            return Deal(None, rules, cards)
        changes = {}
        if isinstance(cards, klondike.Position):
            deck = dealing_order(cards) if self._game_of_deck() == TENS else None
            if deck and UNSEEN not in deck:
                return self.deal(bytes(CODES[card] for card in deck))
            changes["redeals_used"] = self.get("redeals_used", cards.redeals_used)
        changes["rules"] = self.rules(cards.game)
        self._warn_of_other_game(cards.game)
        if any(getattr(cards, name) != value for name, value in changes.items()):
            cards = replace(cards, **changes)
        return Deal(None, cards.rules, layout=cards)

    def has_klondikes_rules(self) -> bool:
        """Whether an option or a header line gives a rule that only Klondike has."""
        given = self.options.keys() | self.settings.keys()
        return bool(given & {*KLONDIKE_RULES} or self.options.get("vegas") or "vegas" in self.settings)

    def _game_of_deck(self) -> str:
        """The game asked for. A variant asks for 10-20-30, unless rules of Klondike stand beside it."""
        if asked := self.get("game"):
            return str(asked)
        has_variant = "variant" in self.options or "variant" in self.settings or self.get("format") == "contest"
        if has_variant and not self.has_klondikes_rules():
            return TENS
        self.get("titled_game")
        return KLONDIKE

    def _warn_of_other_game(self, game: str) -> None:
        """A rule that can't apply suggests that the other game was meant, unless the game is named."""
        if self.numbers and not self.get("game"):
            for name in ("variant",) if game == KLONDIKE else (*KLONDIKE_RULES, "vegas"):
                if name in self.numbers:
                    self.warn(self.numbers[name], f"this {name} line is ignored for a deal of {game.title()}")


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
