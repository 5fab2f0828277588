"""What a worker does for a pool: it tries a chunk of shuffles, and keeps those that pass the filter."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from .. import klondike
from ..cards import DECK
from ..deal import Deal
from ..games import game_of
from ..klondike.analysis.difficulty import NEVER_WON, Band, difficulty_within, level_of
from ..options import Options
from ..result import Result
from .chunks import Item, Numbered
from .rows import MICROS
from .workers import Worker


class Sifted(NamedTuple):
    """The candidate `number`: kept, skipped at the limit, or neither, to mark how far a chunk got.

    One that is kept has a `deck`. Its deal and its result are made only on request, as that takes long.
    """

    number: int
    deck: bytes = b""
    kind: Any = None
    states: int = 0
    micros: int = 0
    is_skipped: bool = False

    def deal(self) -> Deal:
        return Deal(f"random:{self.number}", self.kind.rules, self.deck)

    def result(self) -> Result:
        kind: Result = self.kind
        return replace(kind, id=f"random:{self.number}", states=self.states, seconds=self.micros / MICROS)


@dataclass(frozen=True)
class Sifting:
    """A filter, and what to add to the result of a deal that passes it.

    A deal gets its difficulty if there is a `band`. The quick advice plays it out, which takes far longer, only if
    the filter needs that or the `options` ask for the difficulty.
    """

    options: Options
    verdict: str
    moves: bool
    band: Band | None
    level: str | None
    fair: bool

    def __call__(self, chunk: list[Item], worker: Worker) -> list[Sifted]:
        (run,) = chunk
        assert isinstance(run, Numbered)
        decks, size = run.decks(), len(DECK)
        candidates = [(number, decks[size * row : size * (row + 1)]) for row, number in enumerate(run.numbers)]
        if self.band and self.band[1] < NEVER_WON:  # the model player must win some games, which rules out most deals
            candidates = [
                each for each in candidates if self._rated(Deal(None, run.rules, each[1]), worker) is not None
            ]
            decks = b"".join(deck for _, deck in candidates)
        # Where there is no quick way to replay a win, only those that are kept are replayed, with their evidence.
        is_quick = bool(game_of(run.rules).replay_decks)
        rows = worker.decide(decks, run.rules, self.options, replay=is_quick)
        passes = [self._passes(kind) for kind in rows.kinds]
        is_plain = is_quick and not (self.moves or self.band)
        sifted = []
        for row, ((number, deck), kind) in enumerate(zip(candidates, rows.kind_of, strict=True)):
            if passes[kind] is None:
                sifted.append(Sifted(number, is_skipped=True))
            elif passes[kind]:
                found = Sifted(number, deck, rows.kinds[kind], rows.states[row], rows.micros[row])
                sifted.append(found if is_plain else self._examined(found, worker))
        return [*sifted, Sifted(run.numbers[-1])]

    def _passes(self, kind: Result) -> bool | None:
        if kind.verdict == "undecided":
            return None
        return self.verdict in ("any", kind.verdict, "winnable" if kind.winnable else "unwinnable")

    def _rated(self, deal: Deal, worker: Worker) -> float | None:
        return difficulty_within(cast(klondike.Position, deal.position), self.band or (0, 1), worker.budget)

    def _examined(self, found: Sifted, worker: Worker) -> Sifted:
        deal, result = found.deal(), found.result()
        if self.band:
            if (rated := self._with_level(deal, result, worker)) is None:
                return Sifted(found.number)
            result = rated
        if self.moves or (result.winnable and not game_of(deal.position).replay_decks):
            solved = worker.solve(deal, self.options | {"difficulty": False}, evidence=True)
            if solved.verdict == "undecided":
                return Sifted(found.number, is_skipped=True)
            result = replace(solved, difficulty=result.difficulty, level=result.level, fair=result.fair, par=result.par)
            if not self.moves:
                result = replace(result, moves=None, evidence=None, reason=None)
            elif result.fair is False:
                result = replace(result, par=result.length)
        return found._replace(kind=result, states=result.states, micros=round(result.seconds * MICROS))

    def _with_level(self, deal: Deal, result: Result, worker: Worker) -> Result | None:
        """`None` if the deal doesn't pass."""
        if (difficulty := self._rated(deal, worker)) is None:
            return None
        if self.fair or self.options.get("difficulty") or self.level in ("hard", "expert"):
            from ..klondike.fairness import with_fair_play  # most pools need no advice

            worker.budget.start()
            result = with_fair_play(result, cast(klondike.Position, deal.position), worker.budget)
        result = replace(result, difficulty=difficulty, level=level_of(difficulty, result.fair))
        return result if self.level in (None, result.level) and (result.fair or not self.fair) else None
