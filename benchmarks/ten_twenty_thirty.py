"""Speed, rates and the worth of looking ahead in 10-20-30, on `random:` deals: one core, in process, by CPU time."""

import math
import sys
import time
from collections import Counter
from collections.abc import Iterator

import click

from solver.batch.rows import Rows
from solver.formats.numbered import decks
from solver.kernel.limits import Budget
from solver.odds import wilson
from solver.ten_twenty_thirty import POLICIES, Position, Rules
from solver.ten_twenty_thirty.referee import Play
from solver.ten_twenty_thirty.rules import VALUES
from solver.ten_twenty_thirty.search.engine import Engine

from . import ten_twenty_thirty_plain as plain

PLAIN_DEALS = {"contest": 2000, "choice": 300, "shuffle": 100}
CHUNK = 1000
GAMES_PER_DEAL = 10


def games(first: int, count: int, variant: str) -> Iterator[Play]:
    for number in range(first, first + count):
        yield Play.start(Position.deal([VALUES[code] for code in decks("random", number, 1)], Rules(variant)))


def share(count: int, total: int) -> str:
    low, high = wilson(count, total)
    return f"{count:>9,}  {count / total:8.4%}  ({low:.4%} to {high:.4%})"


def decide(engine: Engine, variant: str, first: int, deals: int) -> float:
    """Print the rates of a variant, and give its deals a second. Shuffling the decks is not timed."""
    verdicts: Counter[str] = Counter()
    seconds, winnable, most_states, longest = 0.0, 0, 0, 0
    for start in range(first, first + deals, CHUNK):
        chunk = decks("random", start, min(CHUNK, first + deals - start))
        started = time.process_time()
        outcomes = Rows.decided(engine, chunk, Rules(variant))
        seconds += time.process_time() - started
        verdicts.update(outcome.verdict for outcome in outcomes)
        winnable += sum(outcome.winnable is True for outcome in outcomes)
        most_states = max(most_states, *(outcome.states for outcome in outcomes))
        longest = max(longest, *(outcome.cards_dealt or 0 for outcome in outcomes))
    forced = deals - verdicts["open"] - verdicts["undecided"]
    for name, count in [*sorted(verdicts.items()), ("forced", forced), ("winnable", winnable)]:
        click.echo(f"  {name:<12}{share(count, deals)}")
    click.echo(f"  at most {most_states:,} states" + (f" and {longest:,} cards" if longest else ""))
    return deals / seconds


def compare(engine: Engine, variant: str, first: int) -> float:
    """The deals a second of plain Python, whose verdicts must be the kernel's."""
    count = PLAIN_DEALS[variant]
    starts = list(games(first, count, variant))
    started = time.process_time()
    verdicts = list(map(plain.verdict, starts))
    seconds = time.process_time() - started
    outcomes = Rows.decided(engine, decks("random", first, count), Rules(variant))
    for number, (verdict, outcome) in enumerate(zip(verdicts, outcomes, strict=True), first):
        if verdict not in (outcome.verdict, "undecided"):
            raise click.ClickException(f"random:{number} is {verdict} in plain Python, but {outcome.verdict} compiled")
    return count / seconds


def weigh_policies(engine: Engine, first: int, deals: int) -> None:
    """Play each deal under both policies. A deal's games share a first pass, so the errors are taken over deals."""
    wins: dict[str, list[float]] = {policy: [] for policy in POLICIES}
    endless: Counter[str] = Counter()
    seconds = dict.fromkeys(POLICIES, 0.0)
    for seed, game in enumerate(games(first, deals, "shuffle"), first):
        for policy in POLICIES:
            started = time.process_time()
            [(odds, _)] = engine.play_outs([game], GAMES_PER_DEAL, seed, policy)
            seconds[policy] += time.process_time() - started
            wins[policy].append(odds.share)
            endless[policy] += odds.endless
    total = deals * GAMES_PER_DEAL
    click.echo(f"shuffle, played out: {deals:,} deals, {GAMES_PER_DEAL} games each")
    for policy in POLICIES:
        speed = f"{total / seconds[policy]:,.0f} games/s"
        click.echo(f"  {policy:<14}won {mean_and_error(wins[policy])}, endless {endless[policy] / total:.3%}, {speed}")
    click.echo(f"  {'gain':<18}{mean_and_error([ahead - first for first, ahead in zip(*wins.values(), strict=True)])}")


def mean_and_error(shares: list[float]) -> str:
    mean = sum(shares) / len(shares)
    variance = sum((share - mean) ** 2 for share in shares) / (len(shares) - 1)
    return f"{mean:.3%} ± {1.96 * math.sqrt(variance / len(shares)):.3%}"


@click.command(help=__doc__)
@click.option("--deals", type=click.IntRange(1), default=1_000_000, show_default=True, help="Deals of each variant.")
@click.option("--played", type=click.IntRange(2), default=100_000, show_default=True, help="Deals to play out.")
@click.option("--first", type=click.IntRange(0), default=1, show_default=True, help="The first deal's number.")
def main(deals: int, played: int, first: int) -> None:
    sys.setrecursionlimit(20_000)  # the plain duel with the shuffler recurses for each card
    engine = Engine(Budget())
    for variant in PLAIN_DEALS:
        click.echo(f"{variant}: random:{first}-{first + deals - 1}")
        speed, plain_speed = decide(engine, variant, first, deals), compare(engine, variant, first)
        click.echo(
            f"  {speed:,.0f} deals/s, "
            f"{speed / plain_speed:,.0f} times plain Python's {plain_speed:,.1f} on {PLAIN_DEALS[variant]:,} deals"
        )
    weigh_policies(engine, first, played)


if __name__ == "__main__":
    main()
