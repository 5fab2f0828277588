"""Pools of deals: true shuffles, tried in order and kept if they pass a filter."""

from __future__ import annotations

import math
import time
import weakref
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby
from numbers import Real
from typing import Any, NamedTuple, Unpack

from .. import klondike
from ..cards import DECK
from ..deal import Deal
from ..errors import DealError
from ..formats.header import rules_for
from ..games import Position, Rules, game_of
from ..klondike.analysis.difficulty import DEFAULT_TRIALS, difficulty_within
from ..messages import Message
from ..options import LEVELS, Options, RuleOptions, check_choice, check_whole, checked
from ..result import Result
from ..warning import warn
from .chunks import Feed, Item, Numbered, in_order, workers_for
from .levels import Cuts, band_of, cuts_for, level_of
from .rows import MICROS
from .workers import Worker, Workers

SPAN = 2**32  # a seed's own run of `random:` numbers; there are as many seeds
PATIENCE_SECONDS = 10  # a search that keeps no deal for so long says so


def generate(
    count: int,
    *,
    seed: int = 0,
    verdict: str = "winnable",
    level: str | None = None,
    min_difficulty: float | None = None,
    max_difficulty: float | None = None,
    difficulty: bool = False,
    moves: bool = False,
    max_states: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    **rules: Unpack[RuleOptions],
) -> Pool:
    """The first `count` shuffles of `seed` that have `verdict`, as a lazy iterator of positions.

    The referee replays every win. No two seeds try the same numbered deal. A deal that needs over `max_states` is
    skipped, and counted in the pool's `skipped`. `moves` and `difficulty` add to the results of `with_results`.
    A `level` is a third of the winnable deals of Klondike under these rules: `easy`, `medium` or `hard`.
    """
    count = check_whole("count", count, 0, SPAN)
    seed = check_whole("seed", seed, 0, SPAN - 1)
    if "timeout" in rules:
        raise DealError("a timeout would give another pool on every run: use max_states")
    band = _band(min_difficulty, max_difficulty)
    level = None if level is None else check_choice("level", level, LEVELS)
    if level and band:
        raise DealError("give a level or a band of difficulty, not both")
    is_rated = difficulty or bool(band or level)
    options = checked({"max_states": max_states, "memory": memory, "difficulty": is_rated, **rules})
    candidates = Numbered("random", range(seed * SPAN, (seed + 1) * SPAN), rules_for(options))
    _check_filter(verdict, candidates.rules, options)
    task = _Sifting(options, verdict, band, level, moves)
    return Pool(count, candidates, task, workers_for(options, jobs, scheduler))


def _band(low: float | None, high: float | None) -> tuple[float, float] | None:
    if low is None and high is None:
        return None
    band = (0.0 if low is None else low, 1.0 if high is None else high)
    if not (all(isinstance(end, Real) for end in band) and 0 <= band[0] <= band[1] <= 1):
        raise DealError(f"the difficulty must run upwards between 0 and 1, not from {band[0]!r} to {band[1]!r}")
    if not any(band[0] <= lost / DEFAULT_TRIALS <= band[1] for lost in range(DEFAULT_TRIALS + 1)):
        raise DealError(f"no difficulty lies from {band[0]} to {band[1]}: each is a multiple of {1 / DEFAULT_TRIALS}")
    return band


def _check_filter(verdict: str, rules: Rules, options: Options) -> None:
    """Refuse a filter that nothing passes, as the search for it would never end."""
    possible = ("winnable", "unwinnable", "any", *game_of(rules).verdicts(rules))
    if verdict not in possible:
        raise DealError(f"under these rules the verdict must be one of {', '.join(possible)}, not {verdict!r}")
    if options.get("difficulty"):
        if not isinstance(rules, klondike.Rules) or verdict != "winnable":
            raise DealError("only winnable deals of Klondike have a difficulty")
        rules.require_standard("a difficulty or a level")


class _Sifted(NamedTuple):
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


def _is_kept(sifted: _Sifted) -> bool:
    return bool(sifted.deck)


@dataclass(frozen=True)
class _Sifting:
    """What a worker does with a chunk of candidates."""

    options: Options
    verdict: str
    band: tuple[float, float] | None
    level: str | None
    moves: bool
    cuts: Cuts | None = None

    def __call__(self, chunk: list[Item], worker: Worker) -> list[_Sifted]:
        (run,) = chunk
        assert isinstance(run, Numbered)
        decks, size = run.decks(), len(DECK)
        # Where there is no quick way to replay a win, only those that are kept are replayed, with their evidence.
        is_quick = bool(game_of(run.rules).replay_decks)
        rows = worker.decide(decks, run.rules, self.options, replay=is_quick)
        passes = [self._passes(kind) for kind in rows.kinds]
        is_plain = is_quick and not (self.moves or self.options.get("difficulty"))
        sifted = []
        for row, (number, kind) in enumerate(zip(run.numbers, rows.kind_of, strict=True)):
            if passes[kind] is None:
                sifted.append(_Sifted(number, is_skipped=True))
            elif passes[kind]:
                deck = decks[size * row : size * (row + 1)]
                found = _Sifted(number, deck, rows.kinds[kind], rows.states[row], rows.micros[row])
                sifted.append(found if is_plain else self._examined(found, worker))
        return [*sifted, _Sifted(run.numbers[-1])]

    def _passes(self, kind: Result) -> bool | None:
        if kind.verdict == "undecided":
            return None
        return self.verdict in ("any", kind.verdict, "winnable" if kind.winnable else "unwinnable")

    def _examined(self, found: _Sifted, worker: Worker) -> _Sifted:
        deal, difficulty = found.deal(), None
        if self.options.get("difficulty"):
            position, band = deal.position, band_of(self.level, self.cuts) if self.level and self.cuts else self.band
            assert isinstance(position, klondike.Position)
            if (difficulty := difficulty_within(position, band or (0, 1), worker.budget)) is None:
                return _Sifted(found.number)
        result = replace(found.result(), difficulty=difficulty)
        if self.cuts and level_of(result, self.cuts) != self.level:
            return _Sifted(found.number)
        if self.moves or (result.winnable and not game_of(deal.position).replay_decks):
            result = worker.solve(deal, self.options | {"difficulty": False}, evidence=True)
            result = replace(result, difficulty=difficulty)
            if result.verdict == "undecided":
                return _Sifted(found.number, is_skipped=True)
            if not self.moves:
                result = replace(result, moves=None, evidence=None, reason=None)
        return found._replace(kind=result, states=result.states, micros=round(result.seconds * MICROS))


class Pool:
    """An iterator of generated positions. It counts the shuffles `tried`, `kept` and `skipped` so far."""

    def __init__(self, count: int, candidates: Numbered, task: _Sifting, start: Callable[[], closing[Workers]]) -> None:
        self.rules = candidates.rules
        self.tried = self.kept = self.skipped = 0
        # The search has only a weak hold on its pool, so that it stops once the pool is dropped.
        self._found = _search(weakref.proxy(self), count, candidates, task, start)

    def with_results(self) -> Iterator[tuple[Position, Result]]:
        """The positions still to come, each with its result, whose `id` is its `random:` number."""
        for found in filter(_is_kept, self._found):
            yield found.deal().position, found.result()

    def deals(self) -> Iterator[list[Deal]]:
        """The deals still to come, as many at a time as are ready. It is the quickest way to give a pool to `write`."""
        for is_kept, run in groupby(self._found, _is_kept):
            if is_kept:
                yield list(map(_Sifted.deal, run))

    def close(self) -> None:
        """Stop searching."""
        self._found.close()

    def __iter__(self) -> Pool:
        return self

    def __next__(self) -> Position:
        return next(filter(_is_kept, self._found)).deal().position

    def __repr__(self) -> str:
        return f"<Pool: {self.kept:,} kept and {self.skipped:,} skipped of {self.tried:,} tried>"


def _search(
    pool: Pool, count: int, candidates: Numbered, task: _Sifting, start: Callable[[], closing[Workers]]
) -> Generator[_Sifted, None, None]:
    if not count:
        return
    if task.level:
        task = replace(task, cuts=cuts_for(candidates.rules, start))
    with start() as workers:
        due = time.monotonic() + PATIENCE_SECONDS
        for sifted in in_order(task, Feed([candidates]), workers):
            pool.tried = sifted.number - candidates.numbers.start + 1
            pool.skipped += sifted.is_skipped
            if sifted.deck:
                pool.kept += 1
                if pool.kept == count:
                    break
                due = max(due, time.monotonic() + PATIENCE_SECONDS)
            elif time.monotonic() > due:
                due = math.inf
                found = f"{pool.kept:,} of {pool.tried:,} shuffles have passed the filter"
                warn(Message(f"{found}, so the search may go on for very long, or for ever", kind="rare-deals"))
            yield sifted
        else:
            raise DealError(f"only {pool.kept:,} of this seed's {SPAN:,} shuffles pass the filter")
    yield sifted  # after the threads have stopped, as a caller who has all it asked for may not ask again
