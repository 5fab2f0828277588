"""Trains the weights in solver/klondike/advice/: `python -m benchmarks.train_advice [FAMILY...]`.

Each family of rules has a network of its own, trained on one core, two at a time. Training starts from the package's
weights, unless it is to be `--fresh`. A run that is stopped goes on from its last checkpoint; delete the folder of
checkpoints to start another.
"""

import argparse
import pickle
import random
import time
import zlib
from array import array
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.training import CARDS_AT, HEADS_AT, RANKS_AT, STEPS, WEIGHTS, Trainer

import solver.klondike.advice
from solver.formats.numbered import decks
from solver.kernel.limits import Budget
from solver.klondike import Rules
from solver.klondike.advice.adviser import Weights

FIRST_DEAL = 10**12  # no figure is measured on deals from here on
BATCH = 20  # games of one kind
BATCHES_A_CHECKPOINT = 2500
COARSE = 16  # in a file, the cards' rows are multiples of this, so that it is small
UNSEEN, SEEN, IN_PART = 0, 1, -1


class Knowledge(NamedTuple):
    """What a player knows at the start, and the most hasty steps that are made before they ask for advice."""

    stock: int = SEEN
    piles: bool = False
    steps: int = 0


# Each is a list of choices with their weights. A batch takes one from each list of its family.
STOCK_SEEN = {
    Knowledge(): 76,
    Knowledge(piles=True): 12,
    Knowledge(steps=30): 8,
    Knowledge(UNSEEN, steps=10): 2,
    Knowledge(IN_PART, piles=True, steps=10): 2,
}
STOCK_UNSEEN = {
    Knowledge(UNSEEN): 74,
    Knowledge(UNSEEN, steps=40): 8,
    Knowledge(IN_PART): 5,
    Knowledge(IN_PART, piles=True): 4,
    Knowledge(): 4,
    Knowledge(piles=True): 5,
}
SELDOM_FOR_CARDS, OFTEN_FOR_CARDS = {False: 95, True: 5}, {False: 40, True: 60}
FAMILIES = {
    "three": ({Rules(3): 94, Rules(3, worry_back=False): 3, Rules(2): 1, Rules(4): 2}, STOCK_SEEN, SELDOM_FOR_CARDS),
    "top-only": (
        {Rules(3): 91, Rules(3, worry_back=False): 3, Rules(2): 3, Rules(4): 2, Rules(5): 1},
        {
            Knowledge(UNSEEN): 76,
            Knowledge(UNSEEN, steps=30): 12,
            Knowledge(UNSEEN, piles=True): 4,
            Knowledge(IN_PART, piles=True): 8,
        },
        SELDOM_FOR_CARDS,
    ),
    "one": ({Rules(1): 94, Rules(1, worry_back=False): 6}, STOCK_SEEN, SELDOM_FOR_CARDS),
    "three-limited": (
        {
            Rules(3, 3): 80,
            Rules(3, 3, worry_back=False): 6,
            Rules(3, 1): 4,
            Rules(3, 6): 5,
            Rules(2, 2): 3,
            Rules(4, 4): 2,
        },
        STOCK_UNSEEN,
        OFTEN_FOR_CARDS,
    ),
    "one-limited": (
        {Rules(1, 1): 78, Rules(1, 1, worry_back=False): 6, Rules(1, 2): 5, Rules(1, 3): 9, Rules(1, 6): 2},
        STOCK_UNSEEN,
        OFTEN_FOR_CARDS,
    ),
}


def fresh_weights():
    """Random where units must be told apart. The other rows start at 0, so that an unused one does nothing."""
    rng, fine = random.Random(0), array("f", bytes(4 * WEIGHTS))
    for places, spread in [(RANKS_AT[0], 0.3), (RANKS_AT[1], 0.3), (HEADS_AT, 0.1)]:
        for place in places:
            fine[place] = rng.gauss(0, spread * STEPS)
    return fine


def pack(fine):
    """The bytes that `Weights` reads."""
    high = [(int(weight) + 128) >> 8 for weight in fine]
    return array("b", [int(weight) - 256 * part for weight, part in zip(fine, high, strict=True)] + high).tobytes()


def path_of(family):
    return Path(solver.klondike.advice.__file__).with_name(f"{family}.weights")


def load(family):
    codes = array("b", zlib.decompress(path_of(family).read_bytes()))
    return array("f", [low + 256 * high for low, high in zip(codes[:WEIGHTS], codes[WEIGHTS:], strict=True)])


def save(family, fine):
    for place in (*CARDS_AT[0], *CARDS_AT[1]):
        fine[place] = COARSE * round(fine[place] / COARSE)
    path_of(family).write_bytes(zlib.compress(pack(fine), 9))


def train(family, options):
    checkpoint = options.checkpoints / f"{family}.pickle"
    if checkpoint.exists():
        done, fine = pickle.loads(checkpoint.read_bytes())
    else:
        done, fine = 0, fresh_weights() if options.fresh else load(family)
    trainer, batches = Trainer(Weights(pack(fine)), Budget(), top_only=family == "top-only"), options.games // BATCH
    for start in range(done, batches, BATCHES_A_CHECKPOINT):
        end, results = min(start + BATCHES_A_CHECKPOINT, batches), {False: [], True: []}
        for batch in range(start, end):
            rng, lists = random.Random(options.first + batch), FAMILIES[family]
            rules, knowledge, for_cards = (rng.choices(list(each), list(each.values()))[0] for each in lists)
            deals = decks("random", FIRST_DEAL + options.first + batch * BATCH, BATCH)
            total = trainer.train(fine, deals, rules, knowledge, for_cards, options.rate * (1 - batch / batches))
            if (rules, knowledge) == (next(iter(lists[0])), next(iter(lists[1]))):
                results[for_cards].append(total / BATCH)
        partial = checkpoint.with_suffix(".partial")
        partial.write_bytes(pickle.dumps((end, fine)))
        partial.replace(checkpoint)
        won, up = (sum(shares) / max(len(shares), 1) for shares in results.values())
        print(
            f"{family}: {end * BATCH:,} games, {won:.1%} won, {52 * up:.2f} up, {time.process_time():.0f} s", flush=True
        )
    save(family, fine)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=list(FAMILIES), metavar="FAMILY", help=", ".join(FAMILIES))
    parser.add_argument("--games", type=int, default=2_000_000, help="for each family")
    parser.add_argument("--first", type=int, default=0, help="how many of the deals for training to skip")
    parser.add_argument("--rate", type=float, default=0.004, help="at the start; it falls evenly to 0")
    parser.add_argument("--fresh", action="store_true")
    parser.add_argument("--checkpoints", type=Path, default=Path("build/advice"))
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    options.checkpoints.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.jobs) as pool:
        for run in [pool.submit(train, family, options) for family in options.families]:
            run.result()


if __name__ == "__main__":
    main()
