"""The answer about one deal, of either game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from .odds import Odds
from .plain import FORMAT_VERSION, plain

if TYPE_CHECKING:  # the games make results, so this module can't import them when it runs
    from . import klondike, ten_twenty_thirty
    from .cards import Card

_ALWAYS = ("id", "game", "rules", "verdict", "winnable", "states", "seconds")


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """A verdict, what it rests on, and what it cost. A field that doesn't apply is `None`."""

    id: str | None = None
    game: str | None = None
    rules: klondike.Rules | ten_twenty_thirty.Rules | None = None
    verdict: str
    winnable: bool | None = None
    error: str | None = None
    reason: str | None = None
    moves: tuple[klondike.Move, ...] | None = None
    optimal: bool | None = None
    lower_bound: int | None = None
    difficulty: float | None = None
    level: str | None = None
    fair: bool | None = None
    par: int | None = None
    most_cards: int | None = None
    cards_dealt: int | None = None
    evidence: ten_twenty_thirty.Evidence | None = None
    odds: ten_twenty_thirty.PlayOuts | Odds | None = None
    states: int = 0
    seconds: float = 0.0
    cross_checked: bool | None = None
    core: tuple[Card, ...] | None = None
    proof: klondike.Proof | None = None

    @property
    def length(self) -> int | None:
        """How many card moves and draws the solution has."""
        return None if self.moves is None else sum(map(attrgetter("is_counted"), self.moves))

    def to_dict(self) -> dict[str, Any]:
        """The result as its JSON object."""
        row: dict[str, Any] = {"version": FORMAT_VERSION}
        for name in self.__dataclass_fields__:
            value = getattr(self, name)
            if value is not None or name in _ALWAYS:
                row[name] = list(map(attrgetter("notation"), value)) if name == "moves" else plain(value)
        if self.moves is not None:
            row["length"] = self.length
        return row

    def __bool__(self) -> NoReturn:
        raise TypeError("a result is not true or false, as it may be undecided: use .winnable or .verdict")

    def __str__(self) -> str:
        detail = self.error or self.rules
        return (f"{self.id}: " if self.id else "") + self.verdict + (f" ({detail})" if detail else "")

    def __repr__(self) -> str:
        return f"<Result {self}>"


class Verdicts(NamedTuple):
    """What an engine found about many decks. Each list but `kinds` has an entry for each deck."""

    kinds: Sequence[tuple[str, bool | None, int | None]]
    """Each different `verdict`, `winnable` and `cards_dealt` that a deck may have."""
    kind_of: list[int]
    """The index of a deck's entry in `kinds`."""
    states: list[int]
    micros: list[int]


class Explanation(NamedTuple):
    """A result in a player's words. The `headline` is the verdict, and `detail` goes on from it in the same line."""

    listing: str  # the moves or the games that show the verdict, as `verify` reads them back
    headline: str
    detail: str
    findings: tuple[str, ...]
