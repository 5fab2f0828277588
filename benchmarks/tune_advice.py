"""Measures the advice with each game's luck taken out, and fits its `EDGES`: `python -m benchmarks.tune_advice`.

A card's luck is the quick chance once it has shown, less the mean for some cards that could have shown instead. Its
mean is 0, so a result less its luck is an unbiased score with a fraction of the variance.
"""

import argparse
import math
import random
import statistics
from dataclasses import replace
from itertools import accumulate, pairwise

from solver.formats.numbered import decks
from solver.kernel.limits import Budget
from solver.klondike import Pile, Rules
from solver.klondike.advice.advising import advise, quick_chance
from solver.klondike.advice.chances import FACE_DOWN
from solver.klondike.referee.position import dealt

from .play import play

FIRST_DEAL = 5 * 10**11  # apart from the deals of training, and from those of the published figures
OTHER_CARDS = 6


def luck(before, after, rng):
    """That of the cards which showed between two of the player's views."""
    unseen = before.unseen
    shown = sorted(set(unseen) - set(after.unseen))

    def chance(cards):
        names = dict(zip(shown, cards, strict=True))
        piles = tuple(Pile(down, tuple(names.get(card, card) for card in up)) for down, up in after.piles)
        waste = tuple(names.get(card, card) for card in after.waste)
        return quick_chance(replace(after, piles=piles, waste=waste), Budget()).share

    return chance(shown) - statistics.fmean(chance(rng.sample(unseen, len(shown))) for _ in range(OTHER_CARDS))


def play_deal(number, rules, trials):
    """The result, and for each call: the chance given, the unseen cards, and the result less the luck still to come."""
    views, rng = [], random.Random(number)

    def player(position):
        views.append(position)
        return advise(position, Budget(), trials)

    deal = dealt(decks("random", number, 1), rules)
    won, calls = play(player, deal, stock_seen=rules.passes is None)
    lucks = [luck(before, after, rng) for before, after in pairwise(views)]
    to_come = reversed([0, *accumulate(reversed(lucks))])
    return won, [(chance, unseen, won - rest) for (_, chance, unseen), rest in zip(calls, to_come, strict=True)]


def fit_edge(calls):
    """What to add to the log odds for each unseen card so that the chances are right on average, by bisection."""
    low, high = -0.1, 0.1
    while high - low > 1e-5:
        edge = (low + high) / 2
        excess = sum(p / (p + (1 - p) * math.exp(-edge * min(unseen, FACE_DOWN))) - score for p, unseen, score in calls)
        low, high = (low, edge) if excess > 0 else (edge, high)
    return edge


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--draw", type=int, default=3)
    parser.add_argument("--passes", type=int, help="with a limit, the stock is unseen")
    parser.add_argument("--trials", type=int)
    options = parser.parse_args()
    rules = Rules(options.draw, options.passes)
    games = [play_deal(FIRST_DEAL + i, rules, options.trials) for i in range(options.games)]
    scores = [calls[0][2] for _, calls in games]
    margin = 1.96 * statistics.stdev(scores) / math.sqrt(len(scores))
    print(f"{rules}, trials {options.trials}: won {sum(won for won, _ in games):,} of {len(games):,}")
    print(f"less luck: {statistics.fmean(scores):.1%} ± {margin:.1%}")
    print(f"add {fit_edge([call for _, calls in games for call in calls]):.4f} to the edge")


if __name__ == "__main__":
    main()
