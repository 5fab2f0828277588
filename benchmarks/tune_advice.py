"""Measures the advice with each game's luck taken out, and fits its `EDGES`: `python -m benchmarks.tune_advice`.

A card's luck is the value once it has shown, less the mean for some cards that could have shown instead. Its
mean is 0, so a result less its luck is an unbiased score with a fraction of the variance.
"""

import argparse
import math
import random
import statistics
from dataclasses import replace
from itertools import accumulate, pairwise

from solver.kernel.limits import Budget
from solver.klondike import Pile
from solver.klondike.advice.advising import advise
from solver.klondike.advice.chances import FACE_DOWN, FEW_LEFT, adviser_for

from .starts import add_game_options, play_from, rules_of, start_of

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
        position = replace(after, piles=piles, waste=waste)
        if len(position.unseen) <= 1:
            return advise(position, Budget(), 0).chance.share
        return max((value for value, _, _ in adviser_for(position, Budget()).survey(position)), default=0)

    return chance(shown) - statistics.fmean(chance(rng.sample(unseen, len(shown))) for _ in range(OTHER_CARDS))


def play_deal(number, options):
    """The result, and for each call: the chance given, the unseen cards, and the result less the luck still to come."""
    views, rng = [], random.Random(number)

    def player(position):
        views.append(position)
        return advise(position, Budget(), options.trials)

    game = play_from(player, *start_of(options.start, number, rules_of(options), options.stock_seen))
    won = game.trail.now.is_won
    lucks = [luck(before, after, rng) for before, after in pairwise(views)]
    to_come = reversed([0, *accumulate(reversed(lucks))]) if views else ()
    return won, [
        (chance, len(view.unseen), won - rest) for chance, view, rest in zip(game.chances, views, to_come, strict=True)
    ]


def fit_edge(calls):
    """What to add to the log odds so that the chances are right on average, by bisection."""
    low, high = -2, 2
    while high - low > 1e-4:
        edge = (low + high) / 2
        excess = sum(p / (p + (1 - p) * math.exp(-edge)) - score for p, _, score in calls)
        low, high = (low, edge) if excess > 0 else (edge, high)
    return edge


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_game_options(parser)
    parser.add_argument("--trials", type=int)
    parser.set_defaults(first=FIRST_DEAL)
    options = parser.parse_args()
    games = [play_deal(options.first + i, options) for i in range(options.games)]
    scores, calls = [calls[0][2] for _, calls in games if calls], [call for _, calls in games for call in calls]
    margin = 1.96 * statistics.stdev(scores) / math.sqrt(len(scores))
    print(f"{rules_of(options)}, {options.start}, trials {options.trials}: won {sum(won for won, _ in games):,}")
    print(f"of {len(games):,}; less luck, {statistics.fmean(scores):.1%} ± {margin:.1%}")
    for fifth in range(5):
        if found := [(p, score) for p, _, score in calls if 0 < p < 1 and int(5 * p) == fifth]:
            said, won = map(statistics.fmean, zip(*found, strict=True))
            print(f"said {said:.1%}, won {won:.1%} less luck, in {len(found):,} calls")
    for unseen in (FEW_LEFT, FACE_DOWN):
        if near := [call for call in calls if abs(min(call[1], FACE_DOWN) - unseen) <= 2]:
            print(f"add {fit_edge(near):.2f} to the edge for {unseen} unseen cards")


if __name__ == "__main__":
    main()
