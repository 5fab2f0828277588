"""How often the advice's chance passes that of a player who sees every card: `python -m benchmarks.ceilings`."""

import argparse
import random
from collections import Counter

import solver
from solver.kernel.limits import Budget
from solver.klondike.advice.sight import hidden
from solver.klondike.engines.choosing import engine_for

from .starts import add_game_options, rules_of, start_of

SLACK = 0.05
FILLINGS = (60, 300, 2000)  # more are tried while the answer is in doubt


def passes_ceiling(position, chance, rng):
    engine, unseen, wins, tried = engine_for(position.rules, Budget()), position.unseen, 0, 0
    for count in FILLINGS:
        wins += engine.count_fillings(position, [rng.sample(unseen, len(unseen)) for _ in range(count)])[0]
        tried += count
        level = min(max(chance - SLACK, 0), 1)
        if (wins / tried - level) ** 2 >= 9 * level * (1 - level) / tried:
            break
    return wins / tried < level


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_game_options(parser)
    options, found = parser.parse_args(), Counter()
    for number in range(options.first, options.first + options.games):
        position = hidden(*start_of(options.start, number, rules_of(options), options.stock_seen))
        for name, trials in (("quick", 0), ("default", None)):
            chance = solver.advise(position, trials=trials).chance
            if chance.low < chance.high:
                found[name] += 1
                found[name, "over"] += passes_ceiling(position, chance.share, random.Random(number))
    for name in ("quick", "default"):
        print(f"{options.start}, {name}: {found[name, 'over']} of {found[name]:,} estimates pass it by {SLACK:.0%}")


if __name__ == "__main__":
    main()
