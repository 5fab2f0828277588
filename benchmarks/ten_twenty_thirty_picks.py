"""10-20-30's advice on picks met in real games, with two seeds, and what rules of thumb win: one core, by CPU time."""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import median

import click

import solver
from solver.odds import wilson
from solver.ten_twenty_thirty import Position
from solver.ten_twenty_thirty.picks import distinct_picks
from solver.ten_twenty_thirty.referee import Play

MOST_CARDS = 1000  # of one game, so that an endless one doesn't fill the sample
EVERY = 10  # picks, so that the sample comes from many games


def picks_met(variant: str, first: int) -> Iterator[Position]:
    """Every table with different picks in the games of `random:` deals, played with random picks and shuffles.

    The stock's order is hidden, as it is from a player. Under `choice` it is known once every card has been dealt.
    """
    for number in count(first):
        start, random = solver.parse(f"random:{number}", variant=variant), Random(number)
        game, dealt = Play.start(start), 0
        while not game.ending and dealt < MOST_CARDS:
            if game.patterns:
                if len(distinct_picks(game)) > 1:
                    is_known = variant == "choice" and dealt >= len(start.stock)
                    yield Position(game.columns, game.stock, game.discards, is_known, start.rules)
                game = game.take(random.choice(game.patterns))
            elif cards := game.needs_order:
                game = game.shuffle(tuple(random.sample(cards, len(cards))))
            else:
                game, dealt = game.deal(), dealt + 1


def weigh_advice(picks: int, variant: str, first: int) -> None:
    tally: Counter[str] = Counter()
    seconds, games = [], []
    for position in islice(picks_met(variant, first), 0, EVERY * picks, EVERY):
        both = []
        for seed in (1, 2):
            started = time.process_time()
            both.append(solver.advise(position, seed=seed))
            seconds.append(time.process_time() - started)
        named = [advice.best for advice in both if advice.best]
        is_exact = both[0].chance.low == both[0].chance.high
        games += [] if is_exact else [both[0].chance.trials]
        band = "at least 5%" if both[0].chance.share >= 0.05 else "under 5%"
        tally.update({"opposite": len(set(named)) > 1, "both": len(named) == 2, "named": len(named), "exact": is_exact})
        tally.update({band: 2, f"named {band}": len(named)})
    click.echo(f"{picks} picks under {variant}, each advised with two seeds")
    click.echo(f"  opposite picks named as best: {tally['opposite']}; a best one named by both seeds: {tally['both']}")
    click.echo(f"  a best pick named in {tally['named']} of {2 * picks} answers")
    for band in ("under 5%", "at least 5%"):
        click.echo(f"    with a chance of {band}: {tally[f'named {band}']} of {tally[band]}")
    click.echo(f"  exact: {tally['exact']} picks; median games for each of the others: {median(games or [0]):,.0f}")
    click.echo(f"  CPU seconds: median {median(seconds):.3f}, most {max(seconds):.3f}")


def weigh_rules(games: int) -> None:
    from . import thumb

    click.echo(f"{games:,} new games by each rule of thumb")
    for rule in thumb.RULES:
        wins = thumb.wins(rule, games)
        low, high = wilson(wins, games)
        click.echo(f"  {wins / games:.3%} ± {(high - low) / 2:.3%}  {rule}")
    chance = solver.advise("random:1", game="10-20-30", hide_stock=True, trials=games).chance
    click.echo(f"  {chance.share:.3%} ± {(chance.high - chance.low) / 2:.3%}  look-ahead, with the stock unseen")


@click.command(help=__doc__)
@click.option("--picks", type=click.IntRange(0), default=200, show_default=True, help="Picks to advise on.")
@click.option("--variant", type=click.Choice(["shuffle", "choice"]), default="shuffle", help="Of those picks.")
@click.option("--first", type=click.IntRange(0), default=1, show_default=True, help="The first deal's number.")
@click.option("--games", type=click.IntRange(0), default=1_000_000, show_default=True, help="Games for each rule.")
def main(picks: int, variant: str, first: int, games: int) -> None:
    if picks:
        weigh_advice(picks, variant, first)
    if games:
        weigh_rules(games)


if __name__ == "__main__":
    main()
