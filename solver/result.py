"""The answer about one deal, of either game."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any, NamedTuple, NoReturn

from .odds import Odds
from .plain import FORMAT_VERSION, plain

_ALWAYS = ("id", "game", "rules", "verdict", "winnable", "states", "seconds")


class Outcome(NamedTuple):
    """A bare verdict, as the kernels give it for each deck of a chunk."""

    verdict: str
    winnable: bool | None
    cards_dealt: int | None
    states: int
    seconds: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """A verdict, what it rests on, and what it cost. A field that doesn't apply is `None`.

    `rules` are the game's `Rules`, `moves` are Klondike's `Move`s, and `evidence` is 10-20-30's `Evidence`.
    """

    id: str | None = None
    game: str | None = None
    rules: Any = None
    verdict: str
    winnable: bool | None = None
    error: str | None = None
    reason: str | None = None
    moves: tuple[Any, ...] | None = None
    optimal: bool | None = None
    lower_bound: int | None = None
    difficulty: float | None = None
    cards_dealt: int | None = None
    evidence: Any = None
    odds: Odds | None = None
    states: int = 0
    seconds: float = 0.0

    @property
    def length(self) -> int | None:
        """How many card moves and draws the solution has."""
        return None if self.moves is None else sum(move.is_counted for move in self.moves)

    def to_dict(self) -> dict[str, Any]:
        """The result as its JSON object."""
        row: dict[str, Any] = {"version": FORMAT_VERSION}
        for field in fields(self):
            value = getattr(self, field.name)
            if value is not None or field.name in _ALWAYS:
                row[field.name] = plain(value)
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


class Explanation(NamedTuple):
    """A result in a player's words. The `headline` is the verdict, and `detail` goes on from it in the same line."""

    listing: str  # the moves or the games that show the verdict, as `verify` reads them back
    headline: str
    detail: str
    findings: tuple[str, ...]
