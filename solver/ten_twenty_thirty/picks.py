"""Which picks differ, and when games on the same shuffles show that one is better."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from .evidence import PlayOuts
from .referee import Play
from .search.engine import Engine

SHOWN = 2.576  # standard errors: of two picks that are as good as each other, one passes for better once in 100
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
    engine: Engine, games: Mapping[int, Play], trials: int, seed: int, policy: str, effort: int = _NO_END
) -> Trial:
    """Play out the game after each pattern. Only the shuffles that one wins and another doesn't can tell them apart."""
    played = engine.play_outs(list(games.values()), trials, seed, policy, effort) if games else []
    odds: dict[int, PlayOuts] = {}
    beats: dict[tuple[int, int], int] = {}
    for pattern, (outs, counts) in zip(games, played, strict=False):
        odds[pattern] = outs
        beats |= {(pattern, other): count for other, count in zip(games, counts, strict=True)}
    better = {(a, b) for (a, b), count in beats.items() if count - beats[b, a] > SHOWN * math.sqrt(count + beats[b, a])}
    return Trial(odds, better)
