"""Compares the compiled searches of 10-20-30 with brute force on small games, with a roomy table and a tiny one."""

import random
import sys
from collections import Counter

import click

from solver.kernel.limits import Budget
from solver.options import VARIANTS
from solver.ten_twenty_thirty.referee import Play
from solver.ten_twenty_thirty.search.engine import Engine
from solver.ten_twenty_thirty.search.routes import transcribe
from tests.ten_twenty_thirty.brute import brute_force
from tests.ten_twenty_thirty.games import partly_known, small_position

TINY_STATES = 200_000  # a table that forgets nearly everything may never finish


@click.command(help=__doc__)
@click.option("--games", default=2000, show_default=True, help="Games of each variant.")
@click.option("--orders", default=500, show_default=True, help="A bound on how many different orders a deck has.")
@click.option("--seed", default=0, show_default=True)
def main(games: int, orders: int, seed: int) -> None:
    generator, faults = random.Random(seed), 0
    roomy, tight = Budget(), Budget(max_states=TINY_STATES)
    engines = ((Engine(roomy), roomy), (Engine(tight, table_memory=1), tight))
    for variant in VARIANTS:
        counts: Counter[str] = Counter()
        for _ in range(games):
            position = small_position(generator, variant, orders)
            game = Play.start(partly_known(position, generator) if generator.random() < 0.3 else position)
            expected = brute_force(game)
            counts[expected[0]] += 1
            for engine, budget in engines:
                budget.start()
                finding = engine.decide(game)
                for route in finding.routes:
                    transcribe(game, route)
                if budget is tight and finding.verdict == "undecided":
                    counts["undecided with the tiny table"] += 1
                elif (finding.verdict, finding.winnable) != expected:
                    faults += 1
                    click.echo(f"{finding[:2]} instead of {expected}: {game}")
        click.echo(f"{variant}: " + ", ".join(f"{count:,} {name}" for name, count in sorted(counts.items())))
    click.echo(f"{faults} disagreements")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
