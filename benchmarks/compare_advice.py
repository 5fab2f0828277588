"""What fewer or more trials would gain at draw 3: `python -m benchmarks.compare_advice`.

Whole games are too noisy to show half a point. So this plays by the default advice, and asks the others at each
turn. Where they disagree, the quick player finishes the game from each plan on the same fillings. A setting's gain is
the sum of those differences over a game.
"""

import argparse
import math
import statistics
import time
from collections import Counter

import solver
from solver.kernel.limits import Budget
from solver.klondike.advice import chances

from .tune_advice import FIRST_DEAL

FINISHES = 630
SETTINGS = {"default": None, "quick": 0, "slow": 800}  # trials


def finished(position):
    """The share of games that the quick player wins from a position in which a card is about to show."""
    adviser = chances.adviser_for(position, Budget())
    adviser.survey(position)
    [(trials, _, (wins, _), _)] = adviser.roll_out(chances.WHOLE_GAME, FINISHES, FINISHES, 0, 0, 2**64 - 1, 1)
    return wins / trials


def gains(number, seconds):
    gained = Counter()

    def player(position):
        advice = solver.advise(position, trials=0)
        if not advice.alternatives or advice.chance.low == advice.chance.high:
            return advice
        plans = {}
        for name, trials in SETTINGS.items():
            began = time.process_time()
            plans[name] = solver.advise(position, trials=trials).moves
            seconds[name] += time.process_time() - began
        ours = plans["default"]
        if len(set(plans.values())) > 1:
            shares = {moves: finished(position.replay(moves)) for moves in set(plans.values())}
            gained.update({name: shares[moves] - shares[ours] for name, moves in plans.items()})
        return ours

    list(solver.play(f"random:{number}", player, draw=3))
    return gained


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    count, seconds = parser.parse_args().games, Counter()
    games = [gains(FIRST_DEAL + number, seconds) for number in range(count)]
    for name in SETTINGS:
        points = [100 * game[name] for game in games]
        margin = 1.96 * statistics.stdev(points) / math.sqrt(count)
        print(f"{name:20} {statistics.fmean(points):+.2f} ± {margin:.2f} points, {seconds[name] / count:.2f} s a game")


if __name__ == "__main__":
    main()
