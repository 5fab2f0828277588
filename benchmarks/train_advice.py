"""Trains the weights in solver/klondike/advice/: `python -m benchmarks.train_advice [FAMILY...]`.

Each family of rules has a network of its own, trained on one core, two at a time. A run that is stopped goes on from
its last checkpoint; delete the folder of checkpoints to start afresh.
"""

import argparse
import math
import pickle
import random
import time
from array import array
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.training import Trainer

import solver.klondike.advice
from solver.formats.numbered import decks
from solver.kernel.limits import Budget
from solver.klondike import Rules
from solver.klondike.advice.player import Weights

FIRST_DEAL = 10**12  # no figure is measured on deals from here on
BATCH = 50  # games under one set of rules
BATCHES_A_CHECKPOINT = 1000
RATE = 0.008  # at the start; it falls evenly to 0
WIDTH, RANK_ROWS, DENSE_ROWS = 32, 156, 130  # as in value.pxd and features.pxd

GAMES = {"three": 4_000_000, "one": 1_500_000, "three-limited": 1_500_000, "one-limited": 1_000_000}
SEEN, UNSEEN = True, False  # the stock
MIXES = {
    "three": {
        (Rules(3), SEEN): 90,
        (Rules(3), UNSEEN): 4,
        (Rules(3, worry_back=False), SEEN): 3,
        (Rules(2), SEEN): 1,
        (Rules(4), SEEN): 2,
    },
    "one": {(Rules(1), SEEN): 90, (Rules(1), UNSEEN): 4, (Rules(1, worry_back=False), SEEN): 6},
    "three-limited": {
        (Rules(3, 3), UNSEEN): 70,
        (Rules(3, 3), SEEN): 8,
        (Rules(3, 3, worry_back=False), UNSEEN): 6,
        (Rules(3, 1), UNSEEN): 4,
        (Rules(3, 6), UNSEEN): 6,
        (Rules(2, 2), UNSEEN): 4,
        (Rules(4, 4), UNSEEN): 2,
    },
    "one-limited": {
        (Rules(1, 1), UNSEEN): 70,
        (Rules(1, 1), SEEN): 6,
        (Rules(1, 1, worry_back=False), UNSEEN): 6,
        (Rules(1, 2), UNSEEN): 6,
        (Rules(1, 3), UNSEEN): 9,
        (Rules(1, 6), UNSEEN): 3,
    },
}


def first_weights(count):
    """Random where units must be told apart. The other rows start at 0, so that an unused one does nothing."""
    rng = random.Random(0)
    ranks = [rng.gauss(0, 0.3) for _ in range(RANK_ROWS * WIDTH)]
    dense = [rng.gauss(0, 0.1) for _ in range(DENSE_ROWS * WIDTH)]
    return array("f", ranks + [0] * (count - len(ranks) - len(dense)) + dense)


def pack(numbers):
    """The bytes that `Weights` reads."""
    packed = array("b")
    for start in range(0, len(numbers), WIDTH):
        run = numbers[start : start + WIDTH]
        exponent = math.floor(math.log2(127 / max(0.01, *map(abs, run))))
        packed.extend([exponent, *(round(number * 2**exponent) for number in run)])
    return packed.tobytes()


def train(family, games, folder):
    weights = Weights()
    numbers = weights.numbers()
    checkpoint = folder / f"{family}.pickle"
    done, numbers[:] = (
        pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else (0, first_weights(len(numbers)))
    )
    trainer = Trainer(weights, Budget())
    mix, batches = MIXES[family], games // BATCH
    for start in range(done, batches, BATCHES_A_CHECKPOINT):
        end, wins = min(start + BATCHES_A_CHECKPOINT, batches), []
        for batch in range(start, end):
            [setting] = random.Random(batch).choices(list(mix), list(mix.values()))
            deals = decks("random", FIRST_DEAL + batch * BATCH, BATCH)
            won = trainer.train(deals, *setting, RATE * (1 - batch / batches))
            if setting == next(iter(mix)):
                wins.append(won)
        partial = checkpoint.with_suffix(".partial")
        partial.write_bytes(pickle.dumps((end, array("f", numbers))))
        partial.replace(checkpoint)
        share = sum(wins) / max(len(wins) * BATCH, 1)
        print(f"{family}: {end * BATCH:,} games, {share:.1%} won, {time.process_time():.0f} s", flush=True)
    Path(solver.klondike.advice.__file__).with_name(f"{family}.weights").write_bytes(pack(numbers))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=list(MIXES), metavar="FAMILY", help=", ".join(MIXES))
    parser.add_argument("--games", type=int, help="for each family, in place of the numbers that made the package's")
    parser.add_argument("--checkpoints", type=Path, default=Path("build/advice"))
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    options.checkpoints.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.jobs) as pool:
        runs = [
            pool.submit(train, name, options.games or GAMES[name], options.checkpoints) for name in options.families
        ]
        for run in runs:
            run.result()


if __name__ == "__main__":
    main()
