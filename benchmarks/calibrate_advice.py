"""Measures the figures in solver/klondike/advice/calibration.py: `python -m benchmarks.calibrate_advice --help`.

`play` adds games to a log, with the estimates as they are before any correction. `replay` adds positions, each played
out in many ways that its cards could lie. Run them under each set of rules that matters. `fit` then prints the figures.
`check` compares the chances with the results in a file of games from `solve play`.
"""

import argparse
import json
import math
import random
import statistics
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path
from unittest.mock import patch

import solver
from solver.klondike.advice import calibration
from solver.klondike.advice.chances import log_odds
from solver.odds import Z

from .starts import add_game_options, play_from, rules_of, start_of
from .tune_advice import FIRST_DEAL

REPLAYS = 20
# A prior of no correction, which keeps a kind with few games from being fitted to their luck. It has a standard
# deviation for each of the shift, the slope and the floor.
NONE, DOUBTS = (0.0, 1.0, 0.0), (0.3, 0.2, 0.03)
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
        return play_from(player, *start, options.top_only).trail.now, given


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


def fit_correction(calls, highest_floor=1):
    """The likeliest correction for pairs of an estimate and a result, by hill climbing in steps of 0.01."""
    counts = Counter((round(log_odds(share), 1), won) for share, won in calls)

    def log_likelihood(correction):
        chances = {odds: calibration.scaled(odds, *correction) for odds, _ in counts}
        fit = sum(
            times * math.log(chances[odds] if won else 1 - chances[odds]) for (odds, won), times in counts.items()
        )
        prior = sum(((each - usual) / doubt) ** 2 for each, usual, doubt in zip(correction, NONE, DOUBTS, strict=True))
        return fit / CALLS_A_RESULT - prior / 2

    best, before = NONE, None
    while best != before:
        near = product(*((each, round(each - 0.01, 2), round(each + 0.01, 2)) for each in best))
        best, before = max((each for each in near if 0 <= each[2] <= highest_floor), key=log_likelihood), best
    return best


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
        # A floor would lift a capped estimate over its ceiling.
        calibration.CORRECTIONS[kind] = fit_correction(calls[kind], highest_floor=kind != "capped")
        print(f'    "{kind}": {calibration.CORRECTIONS[kind]},  # {len(games[kind]):,} games')
    if replays := [line for line in lines if "wins" in line]:
        print(f"MODEL_ERROR = {model_error(replays):.2f}  # {len(replays):,} positions")


def compared(calls):
    """The mean chance, the share won, and the 95% margin of their difference, with each game as one observation."""
    chances, results, _ = zip(*calls, strict=True)
    said, won, errors = statistics.fmean(chances), statistics.fmean(results), defaultdict(float)
    for chance, result, number in calls:
        errors[number] += result - chance - (won - said)
    return said, won, Z * math.hypot(*errors.values()) / len(calls)


def check(games):
    tenths = defaultdict(list)
    for number, game in enumerate(games):
        for chance in game.get("chances", ()):
            tenths[min(int(chance * 10), 9)].append((chance, game["won"], number))
    for tenth, calls in sorted(tenths.items()):
        said, won, margin = compared(calls)
        print(f"{tenth * 10:3}-{tenth * 10 + 10}%: said {said:.1%}, won {won:.1%} ± {100 * margin:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["play", "replay", "fit", "check"])
    parser.add_argument("log", type=Path)
    add_game_options(parser)
    parser.add_argument("--trials", type=int)
    parser.add_argument("--goal")
    parser.set_defaults(first=FIRST_DEAL)
    options = parser.parse_args()
    if options.job in ("fit", "check"):
        (fit if options.job == "fit" else check)([json.loads(line) for line in options.log.read_text().splitlines()])
        return
    for number in range(options.first, options.first + options.games):
        line = (play if options.job == "play" else replay)(number, options)
        with options.log.open("a") as log:
            print(json.dumps(line), file=log)


if __name__ == "__main__":
    main()
