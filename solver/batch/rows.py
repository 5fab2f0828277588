"""The results of a chunk of deals, held as columns, since making a `Result` takes longer than deciding many a deal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..games import Engine, Rules, game_of
from ..result import Result

MICROS = 1_000_000  # in a second; a row's time is kept to the microsecond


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
class Rows:
    """Iterating gives each row as a `Result`.

    A *bare* row has only a verdict. Bare rows that differ only in their id and their effort share one of the `kinds`,
    and `kind_of` has each row's index among those. A row with more to say, such as a solution, is a kind of its own.
    A row's checksum lets a resumed batch see that the deal and the options are the same as before.
    """

    kinds: Sequence[Result]
    kind_of: list[int]
    states: list[int]
    micros: list[int]
    ids: Sequence[str | None] | Serial
    checksums: list[int | None]
    is_bare: bool

    @classmethod
    def of(cls, results: list[Result], checksums: list[int | None]) -> Rows:
        states, ids = [result.states for result in results], [result.id for result in results]
        micros = [round(result.seconds * MICROS) for result in results]
        return cls(results, list(range(len(results))), states, micros, ids, checksums, is_bare=False)

    @classmethod
    def decided(cls, engine: Engine, decks: bytes, rules: Rules, *, replay: bool = False) -> Rows:
        """The bare verdicts of `decks`, still without ids and checksums. Only Klondike's engines can `replay` wins."""
        replay_decks = game_of(rules).replay_decks if replay else None
        found = replay_decks(engine, decks, rules) if replay_decks else engine.decide_decks(decks, rules)
        kinds, count = [_bare_kind(rules, *kind) for kind in found.kinds], len(found.kind_of)
        return cls(kinds, found.kind_of, found.states, found.micros, [None] * count, [None] * count, is_bare=True)

    def __iter__(self) -> Iterator[Result]:
        if not self.is_bare:
            return iter(self.kinds)
        kinds = map(self.kinds.__getitem__, self.kind_of)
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
            for id, kind, states, micros in zip(self.ids, kinds, self.states, self.micros, strict=True)
        )


@lru_cache(4096)
def _bare_kind(rules: Rules, verdict: str, winnable: bool | None, cards_dealt: int | None) -> Result:
    return Result(game=rules.game, rules=rules, verdict=verdict, winnable=winnable, cards_dealt=cards_dealt)
