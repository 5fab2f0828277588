"""Pools of deals: true shuffles, tried in order and kept if they pass a filter."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, Unpack

from .. import klondike
from ..errors import DealError
from ..formats import Deal, numbered
from ..options import Options, RuleOptions, check_whole, checked
from ..result import Outcome, Result
from .feed import Feed, Item, Numbered, Rules
from .lanes import check_lanes, open_lanes
from .pipeline import in_order
from .rows import Ending
from .worker import Worker, without_evidence

if TYPE_CHECKING:
    from ..games import Position

SPAN = 2**32  # a seed's own run of `random:` numbers; there are as many seeds

_ANY_GAME = ("winnable", "unwinnable", "any")
_FORCED = ("forced-win", "forced-loss")
_OF_VARIANT = {
    "shuffle": (*_FORCED, "open"),
    "choice": (*_FORCED, "forced-draw", "open"),
    "contest": (*_FORCED, "forced-draw"),
}
FILTERS = (*_ANY_GAME, *_OF_VARIANT["choice"])


def generate(
    count: int,
    *,
    seed: int = 0,
    verdict: str = "winnable",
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
    """
    check_whole("count", count, 0, SPAN)
    check_whole("seed", seed, 0, SPAN - 1)
    check_lanes(jobs, scheduler)
    if "timeout" in rules:
        raise DealError("a timeout would give another pool on every run: use max_states")
    band = _band(min_difficulty, max_difficulty)
    options = checked(
        {"max_states": max_states, "memory": memory, "difficulty": difficulty or band is not None, **rules}
    )
    candidates = Numbered("random", range(seed * SPAN, (seed + 1) * SPAN), numbered.rules_for(options))
    _check_filter(verdict, candidates.rules, options)
    return Pool(count, candidates, _Sifting(options, verdict, band, moves), jobs, scheduler)


def _band(low: float | None, high: float | None) -> tuple[float, float] | None:
    if low is None and high is None:
        return None
    band = (0.0 if low is None else low, 1.0 if high is None else high)
    if not (all(isinstance(end, int | float) for end in band) and 0 <= band[0] <= band[1] <= 1):
        raise DealError(f"the difficulty must run upwards between 0 and 1, not from {band[0]!r} to {band[1]!r}")
    return band


def _check_filter(verdict: str, rules: Rules, options: Options) -> None:
    """Refuse a filter that nothing passes, as the search for it would never end."""
    possible = _ANY_GAME if isinstance(rules, klondike.Rules) else _ANY_GAME + _OF_VARIANT[rules.variant]
    if verdict not in possible:
        raise DealError(f"under these rules the verdict must be one of {', '.join(possible)}, not {verdict!r}")
    if options.get("difficulty") and not (isinstance(rules, klondike.Rules) and verdict == "winnable"):
        raise DealError("only winnable deals of Klondike have a difficulty")


class _Sifted(NamedTuple):
    """The candidate `number`: kept with its result, skipped at the limit, or neither, to mark how far a chunk got."""

    number: int
    kept: tuple[Deal, Result] | None = None
    is_skipped: bool = False


@dataclass(frozen=True)
class _Sifting:
    options: Options
    verdict: str
    band: tuple[float, float] | None
    moves: bool

    def __call__(self, worker: Worker, chunk: list[Item]) -> list[_Sifted]:
        (run,) = chunk
        assert isinstance(run, Numbered)
        sifted = []
        for at, outcome in enumerate(worker.decide(run.decks(), run.rules)):
            if worker.budget.stopped:
                break
            if outcome.verdict == "undecided":
                sifted.append(_Sifted(run.numbers[at], is_skipped=True))
            elif self._has_verdict(outcome):
                sifted.append(self._examine(worker, run[at : at + 1], outcome))
        return [*sifted, _Sifted(run.numbers[-1])]

    def _has_verdict(self, outcome: Outcome) -> bool:
        return self.verdict in ("any", outcome.verdict, "winnable" if outcome.winnable else "unwinnable")

    def _examine(self, worker: Worker, candidate: Numbered, outcome: Outcome) -> _Sifted:
        (deal,), number = candidate.deals(), candidate.numbers.start
        if not (outcome.winnable or self.moves):  # there is nothing to replay or explain
            return _Sifted(number, (deal, Ending(candidate.rules, *outcome[:3]).result(deal.id, *outcome[3:])))
        result = worker.solve(deal, self.options, evidence=True)
        if result.verdict == "undecided":
            return _Sifted(number, is_skipped=True)
        if self.band and not (result.difficulty is not None and self.band[0] <= result.difficulty <= self.band[1]):
            return _Sifted(number)
        return _Sifted(number, (deal, result if self.moves else without_evidence(result)))


class Pool:
    """An iterator of generated positions. It counts the shuffles `tried`, `kept` and `skipped` so far."""

    def __init__(self, count: int, candidates: Numbered, task: _Sifting, jobs: int | None, scheduler: str | None):
        self._counts = _Counts()
        self._found = _search(count, candidates, task, jobs, scheduler, self._counts)

    @property
    def tried(self) -> int:
        return self._counts.tried

    @property
    def kept(self) -> int:
        return self._counts.kept

    @property
    def skipped(self) -> int:
        return self._counts.skipped

    def with_results(self) -> Iterator[tuple[Position, Result]]:
        """The positions still to come, each with its result, whose `id` is its `random:` number."""
        return ((deal.position, result) for deal, result in self._found)

    def close(self) -> None:
        """Stop searching."""
        self._found.close()

    def __iter__(self) -> Pool:
        return self

    def __next__(self) -> Position:
        return next(self._found)[0].position

    def __repr__(self) -> str:
        return f"<Pool: {self.kept:,} kept and {self.skipped:,} skipped of {self.tried:,} tried>"


@dataclass
class _Counts:
    """Kept apart from the pool, so that its search holds no reference to it and stops once it is dropped."""

    tried: int = 0
    kept: int = 0
    skipped: int = 0


def _search(
    count: int, candidates: Numbered, task: _Sifting, jobs: int | None, scheduler: str | None, counts: _Counts
) -> Generator[tuple[Deal, Result], None, None]:
    if not count:
        return
    with closing(open_lanes(task, task.options, jobs, scheduler)) as lanes:
        for number, kept, is_skipped in chain.from_iterable(in_order(Feed([candidates]), lanes)):
            counts.tried = number - candidates.numbers.start + 1
            counts.skipped += is_skipped
            if kept:
                counts.kept += 1
                if counts.kept == count:
                    break
                yield kept
        else:
            raise DealError(f"only {counts.kept:,} of this seed's {SPAN:,} shuffles pass the filter")
    assert kept is not None
    yield kept  # after the threads have stopped, as a caller who has all it asked for may not ask again
