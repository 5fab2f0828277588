"""Measures the figures in solver/klondike/advice/calibration.py: `python -m benchmarks.calibrate_advice --help`.

`play` adds games to a log, with the estimates as they are before any correction. `replay` adds positions, each played
out in many ways that its cards could lie. Run them under each set of rules that matters. `fit` then prints the figures.
"""

import argparse
import json
import math
import random
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

import solver
from solver.klondike.advice import calibration
from solver.klondike.advice.chances import log_odds
from solver.odds import Z

from .play import add_game_options, play_from, rules_of, start_of
from .tune_advice import FIRST_DEAL

REPLAYS = 20
# A prior of no correction, which keeps a kind with few games from being fitted to their luck: the standard deviations
# of the shift from 0, and of the slope from 1.
DOUBTS = (0.3, 0.2)
CALLS_A_RESULT = 8  # the calls of a game share its result, so about this many tell as much as one independent call


def advised(number, options, start=None):
    """The end of a game; and for each estimate given in it, its kind and the advice, with no correction made."""
    kinds, given = [], []

    def uncorrected(share, kind):
        kinds.append(kind)
        return share

    def player(position):
        kinds.clear()
        advice = solver.advise(position, trials=options.trials, goal=options.goal, top_only=options.top_only)
        if kinds and advice.chance.low < advice.chance.share:
            given.append((kinds[-1], advice))
        return advice

    start = start or start_of(options.start, number, rules_of(options), options.stock_seen, options.top_only)
    with patch.object(calibration, "corrected", uncorrected), patch.object(calibration, "MODEL_ERROR", 0):
        return play_from(player, *start, options.top_only)[0], given


def play(number, options):
    end, given = advised(number, options)
    return {"won": end.is_won, "estimates": [(kind, advice.chance.share) for kind, advice in given]}


def replay(number, options):
    """One of a game's sampled estimates, and how often the advice wins from there."""
    rng = random.Random(number)
    if not (sampled := [each for each in advised(number, options)[1] if each[1].chance.trials]):
        return {}
    kind, advice = rng.choice(sampled)
    chance, unseen = advice.chance, advice.position.unseen
    deals = [advice.position.filled(rng.sample(unseen, len(unseen))) for _ in range(REPLAYS)]
    wins = sum(advised(number, options, (deal, set(unseen)))[0].is_won for deal in deals)
    return {"kind": kind, "chance": [chance.share, chance.low, chance.high], "wins": wins}


def fit_correction(calls):
    """The shift and slope for pairs of an estimate and a result: a logistic regression, by coordinate descent."""
    rows, weights = [((1, log_odds(share)), won) for share, won in calls], [0.0, 1.0]
    for _ in range(25):
        for at, doubt in enumerate(DOUBTS):
            curve = CALLS_A_RESULT / doubt**2
            gradient = curve * (at - weights[at])
            for terms, won in rows:
                chance = 1 / (1 + math.exp(-weights[0] - weights[1] * terms[1]))
                gradient += (won - chance) * terms[at]
                curve += chance * (1 - chance) * terms[at] ** 2
            weights[at] += gradient / curve
    return tuple(round(weight, 2) for weight in weights)


def model_error(replays):
    """The scatter of the shares won about the chances, less what the luck of the trials and the replays explains."""
    excess = spread = 0
    for each in replays:
        share, low, high = (calibration.corrected(figure, each["kind"]) for figure in each["chance"])
        won = each["wins"] / REPLAYS
        excess += (won - share) ** 2 - won * (1 - won) / (REPLAYS - 1) - ((high - low) / (2 * Z)) ** 2
        spread += share * (1 - share)
    return math.sqrt(max(excess, 0) / spread)


def fit(lines):
    calls, games = defaultdict(list), defaultdict(set)
    for number, line in enumerate(lines):
        for kind, share in line.get("estimates", ()):
            calls[kind].append((share, line["won"]))
            games[kind].add(number)
    for kind in sorted(calls):
        calibration.CORRECTIONS[kind] = fit_correction(calls[kind])
        print(f'    "{kind}": {calibration.CORRECTIONS[kind]},  # {len(games[kind]):,} games')
    if replays := [line for line in lines if "wins" in line]:
        print(f"MODEL_ERROR = {model_error(replays):.2f}  # {len(replays):,} positions")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["play", "replay", "fit"])
    parser.add_argument("log", type=Path)
    add_game_options(parser)
    parser.add_argument("--trials", type=int)
    parser.add_argument("--goal")
    parser.set_defaults(first=FIRST_DEAL)
    options = parser.parse_args()
    if options.job == "fit":
        fit([json.loads(line) for line in options.log.read_text().splitlines()])
        return
    for number in range(options.first, options.first + options.games):
        line = (play if options.job == "play" else replay)(number, options)
        with options.log.open("a") as log:
            print(json.dumps(line), file=log)


if __name__ == "__main__":
    main()
