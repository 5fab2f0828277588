"""Which picks differ, and when games on the same shuffles show that one is better."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from .evidence import PlayOuts
from .referee import Play
from .search.engine import Engine

SHOWN = 2.576  # standard errors: of two picks that are as good as each other, one passes for better once in 100
POLICY = "look-ahead"
EFFORT = 14_000_000  # in cards dealt; looking ahead is counted in cards too
TRIALS, TRIALS_TO_COMPARE = 10_000, 100_000  # at most: it takes far more games to tell picks apart than to rate one
_NO_END = 2**64 - 1


class Trial(NamedTuple):
    """The odds of each pattern that was played out, and each pair whose first was shown to win more than its second."""

    odds: dict[int, PlayOuts]
    better: set[tuple[int, int]]


def distinct_picks(game: Play) -> list[int]:
    """The patterns that match, less those that come to the same as an earlier one after the removals that follow."""
    firsts: dict[Play, int] = {}
    for pattern in game.patterns:
        after = game.take(pattern)
        while len(after.patterns) == 1:
            after = after.take(*after.patterns)
        firsts.setdefault(after, pattern)
    return list(firsts.values())


def try_out(
    engine: Engine, games: Mapping[int, Play], trials: int | None, seed: int, policy: str = POLICY, effort: int = EFFORT
) -> Trial:
    """Play out the game after each pattern. Only the shuffles that one wins and another doesn't can tell them apart.

    Without a number of `trials`, there are as many as the `effort` allows.
    """
    trials, effort = (trials, _NO_END) if trials else (TRIALS_TO_COMPARE if len(games) > 1 else TRIALS, effort)
    played = engine.play_outs(list(games.values()), trials, seed, policy, effort) if games else []
    odds: dict[int, PlayOuts] = {}
    beats: dict[tuple[int, int], int] = {}
    for pattern, (outs, counts) in zip(games, played, strict=False):
        odds[pattern] = outs
        beats |= {(pattern, other): count for other, count in zip(games, counts, strict=True)}
    better = {(a, b) for (a, b), count in beats.items() if count - beats[b, a] > SHOWN * math.sqrt(count + beats[b, a])}
    return Trial(odds, better)
