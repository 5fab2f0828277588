"""The answer about one deal, of either game, and the answers about many as columns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, NoReturn, TypeAlias

from .odds import Odds
from .plain import FORMAT_VERSION, plain, unpickle

MICROS = 1_000_000  # in a block, a time is kept to the microsecond

_ALWAYS = ("id", "game", "rules", "verdict", "winnable", "states", "seconds")


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """A verdict, what it rests on, and what it cost. A field that doesn't apply is `None`.

    `rules` are the game's `Rules`, and `evidence` is 10-20-30's `Evidence`. Klondike's `moves` are `Move`s, its `proof`
    of a loss is a `Proof`, and the `core` holds the `Card`s that the proof rests on.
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
    most_cards: int | None = None
    cards_dealt: int | None = None
    evidence: Any = None
    odds: Odds | None = None
    states: int = 0
    seconds: float = 0.0
    cross_checked: bool | None = None
    core: tuple[Any, ...] | None = None
    proof: Any = None

    __setstate__ = unpickle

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


Row: TypeAlias = tuple[str | None, Result, int, int, int | None]
"""A block's columns at one deal: its id, its kind, its states, its microseconds and its checksum."""


@dataclass(frozen=True, slots=True)
class Serial:
    """The ids of numbered deals, each made only when it is wanted."""

    scheme: str
    numbers: range

    def __getitem__(self, row: int) -> str:
        return f"{self.scheme}:{self.numbers[row]}"

    def __iter__(self) -> Iterator[str]:
        return (f"{self.scheme}:{number}" for number in self.numbers)


@dataclass(frozen=True, slots=True)
class Block:
    """The results of many deals, in columns, since making a `Result` takes longer than deciding many a deal.

    Bare verdicts that differ only in id and effort share one of the `kinds`, whose index is in `kind_of`. Any other
    result is a kind of its own. A checksum lets a resumed batch see that the deal and the options are the same.
    """

    kinds: Sequence[Result]
    kind_of: list[int]
    states: list[int]
    micros: list[int]
    ids: Sequence[str | None] | Serial
    checksums: list[int | None]
    is_bare: bool

    @classmethod
    def of(cls, results: list[Result], checksums: list[int | None]) -> Block:
        states, ids = [result.states for result in results], [result.id for result in results]
        micros = [round(result.seconds * MICROS) for result in results]
        return cls(results, list(range(len(results))), states, micros, ids, checksums, is_bare=False)

    @classmethod
    def bare(
        cls, rules: Any, verdicts: Iterable[tuple[Any, ...]], kind_of: list[int], states: list[int], micros: list[int]
    ) -> Block:
        """What an engine found. Each of `verdicts` holds a kind's `verdict`, `winnable` and `cards_dealt`."""
        blanks: list[Any] = [None] * len(kind_of)
        kinds = [_bare_kind(rules, *verdict) for verdict in verdicts]
        return cls(kinds, kind_of, states, micros, blanks, blanks, is_bare=True)

    def rows(self) -> Iterator[Row]:
        kinds = map(self.kinds.__getitem__, self.kind_of)
        return zip(self.ids, kinds, self.states, self.micros, self.checksums, strict=True)

    def __iter__(self) -> Iterator[Result]:
        if not self.is_bare:
            return iter(self.kinds)
        # Calling `replace` would take twice as long.
        return (
            Result(
                id=id,
                game=kind.game,
                rules=kind.rules,
                verdict=kind.verdict,
                winnable=kind.winnable,
                cards_dealt=kind.cards_dealt,
                states=states,
                seconds=micros / MICROS,
            )
            for id, kind, states, micros, _ in self.rows()
        )


@lru_cache(4096)
def _bare_kind(rules: Any, verdict: str, winnable: bool | None, cards_dealt: int | None) -> Result:
    return Result(game=rules.game, rules=rules, verdict=verdict, winnable=winnable, cards_dealt=cards_dealt)


class Explanation(NamedTuple):
    """A result in a player's words. The `headline` is the verdict, and `detail` goes on from it in the same line."""

    listing: str  # the moves or the games that show the verdict, as `verify` reads them back
    headline: str
    detail: str
    findings: tuple[str, ...]
