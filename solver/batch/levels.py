"""Easy, medium and hard: the thirds of the winnable deals of Klondike, by their difficulty."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from contextlib import closing
from itertools import chain, islice
from typing import NamedTuple
from zlib import crc32

from .. import klondike
from ..games import Rules
from ..kernel.limits import Budget
from ..options import LEVELS, Options
from ..result import Result
from .chunks import Feed, Item, Numbered, in_order
from .rows import Rows
from .solving import Solving
from .workers import Worker, Workers

# The sample that sets the cuts.
SAMPLE = 1000  # winnable deals
SHUFFLES = 10_000  # at most


class Cut(NamedTuple):
    """Where one level ends and the next begins. Of the deals of just this `difficulty`, a `share` fall below it."""

    difficulty: float
    share: float


Cuts = tuple[Cut, Cut]

KNOWN_CUTS: dict[Rules, Cuts] = {
    klondike.Rules(draw=1, passes=None, worry_back=True): (Cut(0.015, 0.958), Cut(0.57, 0.833)),
    klondike.Rules(draw=1, passes=None, worry_back=False): (Cut(0.075, 0.926), Cut(0.645, 0.133)),
    klondike.Rules(draw=3, passes=None, worry_back=True): (Cut(0.775, 0.926), Cut(0.985, 0.627)),
    klondike.Rules(draw=3, passes=None, worry_back=False): (Cut(0.815, 0.704), Cut(0.99, 0.708)),
    klondike.Rules(draw=3, passes=3, worry_back=True): (Cut(0.985, 0.773), Cut(1.0, 0.444)),
    klondike.Rules(draw=3, passes=3, worry_back=False): (Cut(0.99, 0.936), Cut(1.0, 0.47)),
    klondike.Rules(draw=1, passes=1, worry_back=True): (Cut(1.0, 0.103), Cut(1.0, 0.551)),
    klondike.Rules(draw=1, passes=1, worry_back=False): (Cut(1.0, 0.123), Cut(1.0, 0.561)),
}
"""The cuts of the common rules, which save the time of `measure_cuts`."""


def level_of(result: Result, cuts: Cuts) -> str:
    """Deals of equal difficulty are put in order by a hash of their ids, which has nothing to do with their cards."""
    place = result.difficulty, crc32(str(result.id).encode()) / 2**32
    return LEVELS[sum(place >= cut for cut in cuts)]


def band_of(level: str, cuts: Cuts) -> tuple[float, float]:
    """The least and the most difficulty that a deal of this level can have."""
    ends = (0, cuts[0].difficulty, cuts[1].difficulty, 1)
    return ends[LEVELS.index(level)], ends[LEVELS.index(level) + 1]


def cuts_for(rules: Rules, start_workers: Callable[[], closing[Workers]]) -> Cuts:
    if rules in KNOWN_CUTS:
        return KNOWN_CUTS[rules]
    with start_workers() as workers:
        return measure_cuts(rules, workers)


def measure_cuts(rules: Rules, workers: Workers) -> Cuts:
    """The cuts that part a fixed sample of winnable deals into thirds."""
    shuffles = Feed([Numbered("random", range(SHUFFLES), rules)])
    results = chain.from_iterable(in_order(_rate, shuffles, workers))
    rated = (result.difficulty for result in results if result.difficulty is not None)
    scores = sorted(islice(rated, SAMPLE))
    # Under rules that hardly a deal survives, the model player wins none.
    return _cut(scores or [1.0], 1 / 3), _cut(scores or [1.0], 2 / 3)


def _rate(chunk: list[Item], worker: Worker) -> list[Rows]:
    """With no limit but memory, since those of the run must not move the cuts."""

    def stop_with_the_run(_states: int) -> None:
        if worker.budget.stopped:
            budget.stop()

    budget = Budget(memory=worker.budget.memory, progress=stop_with_the_run)
    return Solving(Options(difficulty=True))(chunk, Worker(budget))


def _cut(scores: list[float], part: float) -> Cut:
    rank = part * len(scores)
    score = scores[int(rank)]
    first, beyond = bisect_left(scores, score), bisect_right(scores, score)
    return Cut(score, round((rank - first) / (beyond - first), 3))
