"""Fits the weights of the verdict search's move order, and writes them to solver/klondike/engines/tuned/weights.pxd.

An evolution strategy: each round tries pairs of opposite random changes on the same deals, and moves towards the side
that took fewer states. It uses `random:` deals from FIRST_DEAL on, which no published figure is measured on.
Rebuild afterwards, for the search to use them.
"""

import math
import random
import re
import statistics
from pathlib import Path
from typing import NamedTuple

import click

from solver.batch.rows import Rows
from solver.formats.numbered import decks
from solver.kernel.limits import Budget
from solver.klondike import Rules
from solver.klondike.engines.tuned.engine import Engine, schedule_for

FIRST_DEAL = 10**12
SPREAD = 40
PAIRS = 10
POWER = 0.7
WEIGHTS = Path(__file__).parents[1] / "solver/klondike/engines/tuned/weights.pxd"

# Weights that are multiplied by a count or a rank move in smaller steps.
SCALES = {"depth": 0.2, "up_rank": 0.2, "across_rank": 0.2, "earlier": 0.15, "later": 0.15, "skipped": 0.2}
SCALES |= dict.fromkeys(["low_buried", "playable_after", "useful_after", "fetched"], 0.5)
SCALES |= dict.fromkeys(["pile_blamed", "pile_blameless", "stock_blamed", "stock_blameless"], 2)


class Training(NamedTuple):
    rules: Rules
    deals: int  # for each pair
    cap: int  # states, so that one hard deal doesn't take the whole round


TRAINING = {  # in the order of `Family`, in weights.pxd
    "one": Training(Rules(1), 600, 2_000),
    "three": Training(Rules(3), 200, 15_000),
    "many": Training(Rules(6), 100, 15_000),
    "one-limited": Training(Rules(1, 3), 80, 10_000),
    "three-limited": Training(Rules(3, 3), 24, 20_000),
    "one-pass": Training(Rules(1, 1), 12, 30_000),
}


def cost(values: dict[str, float], training: Training, deals: bytes, seed: int) -> float:
    """The mean of a power of the states, which is steadier than their own mean."""
    schedule = schedule_for(training.rules) | {"weights": {k: round(v) for k, v in values.items()}, "seed": seed}
    outcomes = Rows.decided(Engine(Budget(max_states=training.cap), schedule), deals, training.rules)
    return statistics.fmean(states**POWER for states in outcomes.states)


def improve(values: dict[str, float], training: Training, rate: float, rng: random.Random) -> float:
    """One round. Returns the mean cost that it saw."""
    changes, gains, costs = [], [], []
    for _ in range(PAIRS):
        deals = decks("random", FIRST_DEAL + rng.randrange(10**9), training.deals)
        change = {name: rng.gauss(0, SPREAD * SCALES.get(name, 1)) for name in values}
        seed = rng.getrandbits(32)
        plus, minus = (
            cost({name: value + sign * change[name] for name, value in values.items()}, training, deals, seed)
            for sign in (1, -1)
        )
        changes.append(change)
        gains.append(minus - plus)
        costs += plus, minus
    size = math.hypot(*gains) * math.sqrt(PAIRS) or 1
    for name in values:
        values[name] += rate * sum(gain * change[name] for gain, change in zip(gains, changes, strict=True)) / size
    return statistics.fmean(costs)


def source_of(fitted: dict[str, dict[str, int]]) -> str:
    """weights.pxd, with new figures."""
    source = WEIGHTS.read_text()
    for name in fitted["one"]:
        row = ", ".join(str(values[name]) for values in fitted.values())
        source = re.sub(rf"(w\.{name} = of\(family,).*", rf"\1 {row})", source)
    return source


@click.command(help=__doc__)
@click.argument("families", nargs=-1, type=click.Choice(list(TRAINING)))
@click.option("--rounds", default=60, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(families: tuple[str, ...], rounds: int, seed: int) -> None:
    fitted = {family: schedule_for(training.rules)["weights"] for family, training in TRAINING.items()}
    for family in families or TRAINING:
        rng = random.Random(seed)
        values: dict[str, float] = dict(fitted[family])
        for done in range(rounds):
            mean = improve(values, TRAINING[family], 0.6 - 0.5 * done / rounds, rng)
            if done % 10 == 0:
                click.echo(f"{family}, round {done}: {mean ** (1 / POWER):,.0f} states", err=True)
        fitted[family] = {name: round(value) for name, value in values.items()}
        WEIGHTS.write_text(source_of(fitted))


if __name__ == "__main__":
    main()
