"""Pools of deals: true shuffles, tried in order and kept if they pass a filter."""

from __future__ import annotations

import math
import time
import warnings
import weakref
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from numbers import Real
from typing import NamedTuple, Unpack

from .. import klondike
from ..errors import DealError, DealWarning
from ..formats import Deal, numbered
from ..games import Position, Rules, game_of
from ..klondike.analysis.difficulty import DEFAULT_TRIALS
from ..options import LEVELS, Options, RuleOptions, check_choice, check_whole, checked
from ..result import MICROS, Result
from .chunks import Feed, Item, Numbered, in_order, workers_for
from .levels import Cuts, cuts_for, level_of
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
    candidates = Numbered("random", range(seed * SPAN, (seed + 1) * SPAN), numbered.rules_for(options))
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
    if options.get("difficulty") and not (rules.game == "klondike" and verdict == "winnable"):
        raise DealError("only winnable deals of Klondike have a difficulty")
    if options.get("difficulty") and isinstance(rules, klondike.Rules):
        rules.require_standard("a difficulty or a level")


class _Sifted(NamedTuple):
    """The candidate `number`: kept with its result, skipped at the limit, or neither, to mark how far a chunk got."""

    number: int
    kept: tuple[Deal, Result] | None = None
    is_skipped: bool = False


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
        sifted = []
        block = worker.decide(run.decks(), run.rules, self.options)
        for at, (_, kind, states, micros, _) in enumerate(block.rows()):
            if kind.verdict == "undecided":
                sifted.append(_Sifted(run.numbers[at], is_skipped=True))
            elif self.verdict in ("any", kind.verdict, "winnable" if kind.winnable else "unwinnable"):
                (deal,) = run[at : at + 1].deals()
                bare = replace(kind, id=deal.id, states=states, seconds=micros / MICROS)
                sifted.append(self._examine(worker, run.numbers[at], deal, bare))
        return [*sifted, _Sifted(run.numbers[-1])]

    def _examine(self, worker: Worker, number: int, deal: Deal, bare: Result) -> _Sifted:
        if not (bare.winnable or self.moves):  # there is nothing to replay or explain
            return _Sifted(number, (deal, bare))
        result = worker.solve(deal, self.options, evidence=True)
        if result.verdict == "undecided":
            return _Sifted(number, is_skipped=True)
        if self.band and not (result.difficulty is not None and self.band[0] <= result.difficulty <= self.band[1]):
            return _Sifted(number)
        if self.cuts and level_of(result, self.cuts) != self.level:
            return _Sifted(number)
        bare = replace(result, moves=None, evidence=None, reason=None)
        return _Sifted(number, (deal, result if self.moves else bare))


class Pool:
    """An iterator of generated positions. It counts the shuffles `tried`, `kept` and `skipped` so far."""

    def __init__(self, count: int, candidates: Numbered, task: _Sifting, start: Callable[[], closing[Workers]]) -> None:
        self.rules = candidates.rules
        self.tried = self.kept = self.skipped = 0
        # The search has only a weak hold on its pool, so that it stops once the pool is dropped.
        self._found = _search(weakref.proxy(self), count, candidates, task, start)

    def with_results(self) -> Iterator[tuple[Position, Result]]:
        """The positions still to come, each with its result, whose `id` is its `random:` number."""
        for deal, result in self._found:
            yield deal.position, result

    def close(self) -> None:
        """Stop searching."""
        self._found.close()

    def __iter__(self) -> Pool:
        return self

    def __next__(self) -> Position:
        return next(self._found)[0].position

    def __repr__(self) -> str:
        return f"<Pool: {self.kept:,} kept and {self.skipped:,} skipped of {self.tried:,} tried>"


def _search(
    pool: Pool, count: int, candidates: Numbered, task: _Sifting, start: Callable[[], closing[Workers]]
) -> Generator[tuple[Deal, Result], None, None]:
    if not count:
        return
    if task.level:
        task = replace(task, cuts=cuts_for(candidates.rules, start))
    with start() as workers:
        due = time.monotonic() + PATIENCE_SECONDS
        for number, kept, is_skipped in in_order(task, Feed([candidates]), workers):
            pool.tried = number - candidates.numbers.start + 1
            pool.skipped += is_skipped
            if kept:
                pool.kept += 1
                if pool.kept == count:
                    break
                yield kept
                due = max(due, time.monotonic() + PATIENCE_SECONDS)
            elif time.monotonic() > due:
                due = math.inf
                found = f"{pool.kept:,} of {pool.tried:,} shuffles have passed the filter"
                warnings.warn(DealWarning(f"{found}, so the search may go on for very long, or for ever"), stacklevel=1)
        else:
            raise DealError(f"only {pool.kept:,} of this seed's {SPAN:,} shuffles pass the filter")
    assert kept is not None
    yield kept  # after the threads have stopped, as a caller who has all it asked for may not ask again
