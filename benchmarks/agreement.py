"""Long differential checks of the Klondike verdict search. Any disagreement ends the run with an error."""

import random
import time
from collections import Counter
from itertools import count
from pathlib import Path
from typing import Any

import click
from tests.klondike.oracle import Oracle

from solver.batch.rows import Rows
from solver.formats.numbered import decks, parse_range
from solver.kernel.limits import Budget
from solver.klondike import Rules
from solver.klondike.engines.decider import Decider
from solver.klondike.engines.second.engine import SecondEngine
from solver.klondike.engines.tuned.engine import Engine
from solver.klondike.referee import brute
from tests.klondike.games import small_game
from tests.klondike.opinions import any_small_game, assert_all_say, compare_with_the_oracle
from tests.klondike.schedules import lost_at_hand_but_won_by_drawing, random_engine, verdict


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--games", default=100_000, show_default=True)
@click.option("--house-rules", is_flag=True, help="Random pass limits, with and without worrying back.")
@click.option("--cache", type=click.Path(path_type=Path), required=True, help="Keeps brute force's verdicts.")
def small(games: int, house_rules: bool, cache: Path) -> None:
    """Compare the default schedule and a random one with brute force, and replay every win."""
    known = cache.read_text() if cache.exists() else ""
    engine = Engine(Budget())
    lost = 0
    with cache.open("a") as file:
        for seed in range(games):
            position = small_game(seed, house_rules=house_rules)
            if seed < len(known):
                winnable = known[seed] == "W"
            else:
                winnable = brute.is_winnable(position)
                file.write("W" if winnable else "L")
            lost += not winnable
            for each in engine, random_engine(random.Random(seed), stock=10):
                if verdict(each, position) is not winnable:
                    raise click.ClickException(f"game {seed}: brute force says {winnable}")
    click.echo(f"{games:,} games agree; {lost:,} of them are lost")


@main.command()
@click.option("--deals", default=100_000, show_default=True)
@click.option("--first", default=1, show_default=True, help="The first `random:` deal.")
@click.option("--max-states", default=30_000, show_default=True)
def schedules(deals: int, first: int, max_states: int) -> None:
    """Compare a random schedule with the default on full deals, under random rules."""
    counts: Counter[str] = Counter()
    for start in range(first, first + deals, 20):
        rng = random.Random(start)
        rules = Rules(rng.choice([1, 2, 3, 3, 4, 5, 7, 7, 12]), rng.choice([None] * 9 + [1, 2, 3]), rng.random() < 0.8)
        chunk = decks("random", start, 20)
        engines = Engine(Budget(max_states=max_states)), random_engine(rng, max_states=max_states)
        for i, (ours, theirs) in enumerate(
            zip(*(Rows.decided(engine, chunk, rules) for engine in engines), strict=True)
        ):
            if ours.winnable is None or theirs.winnable is None:
                counts["were left at the limit"] += 1
            elif ours.winnable == theirs.winnable:
                counts["agree"] += 1
            else:
                raise click.ClickException(f"random:{start + i} ({rules}): {ours.verdict} or {theirs.verdict}")
    click.echo("; ".join(f"{number:,} deals {what}" for what, number in counts.items()))


@main.command()
@click.option("--deals", default=1_000_000, show_default=True)
def at_hand(deals: int) -> None:
    """Check draw 1's losses with a search that draws the stock's cards one by one, for up to 100,000 states each."""
    for first in range(0, deals, 10_000):
        if wrong := lost_at_hand_but_won_by_drawing(range(first, min(first + 10_000, deals)), 100_000):
            raise click.ClickException(f"these random: deals are called lost, but can be won: {wrong}")
    click.echo(f"no loss among {deals:,} deals is won by drawing")


@main.command()
@click.option("--games", default=100_000, show_default=True)
@click.option("--first", default=0, show_default=True, help="The first seed.")
@click.option("--most", default=20_000, show_default=True, help="Positions, past which a game is skipped.")
def nine(games: int, first: int, most: int) -> None:
    """Compare every engine with the oracle on small games of all nine kinds, and brute force on the smallest."""
    counts: Counter[str] = Counter()
    for position in map(any_small_game, count(first)):
        if (winnable := Oracle(position, most).is_winnable()) is None:
            counts["were too large"] += 1
            continue
        assert_all_say(winnable, position)
        counts["won" if winnable else "lost"] += 1
        if Oracle(position, 100).is_winnable() is not None:
            assert brute.is_winnable(position) is winnable, position
            counts["were also played by the referee"] += 1
        if counts["won"] + counts["lost"] == games:
            break
    click.echo(f"{games:,} games agree: " + "; ".join(f"{number:,} {what}" for what, number in counts.items()))


@main.command()
@click.argument("deals", default="solvitaire:1-1000000")
@click.option("--draw", default=3, show_default=True)
@click.option("--passes", type=int)
@click.option("--worry-back/--no-worry-back", default=True)
@click.option("--max-states", type=int, help="For the second engine. A later run tries again what this leaves open.")
@click.option("--cache", type=click.Path(path_type=Path), required=True, help="Keeps the second engine's verdicts.")
def engines(deals: str, max_states: int | None, cache: Path, **given: Any) -> None:
    """Compare the two engines on the standard game. The referee replays the wins of both."""
    scheme, numbers = parse_range(deals) or click.get_current_context().fail("give a range, like random:1-1000")
    rules, letters = Rules(**given), {True: b"W", False: b"L", None: b"?"}

    def verdicts(engine: Decider, first: int, count: int) -> bytes:
        block = Rows.decided(engine, decks(scheme, first, count), rules, replay=True)
        return b"".join(letters[block.kinds[kind].winnable] for kind in block.kind_of)

    tuned, second = Engine(Budget()), SecondEngine(Budget(max_states=max_states, memory=6 << 30))
    known = bytearray(cache.read_bytes() if cache.exists() else b"")
    for at in [*(at for at, letter in enumerate(known) if letter == ord("?")), *range(len(known), len(numbers), 1000)]:
        size = 1 if at < len(known) else len(numbers[at : at + 1000])
        known[at : at + size] = verdicts(second, numbers[at], size)
        cache.write_bytes(known)
    click.echo(f"{deals}, {rules}: {dict(Counter(known.decode()))}; {time.process_time():.0f} s")
    ours = b"".join(verdicts(tuned, first, min(1000, numbers.stop - first)) for first in numbers[::1000])
    if differing := [n for n, one, other in zip(numbers, ours, known, strict=False) if other not in (one, ord("?"))]:
        raise click.ClickException(f"the engines differ on {differing}")
    click.echo(f"the tuned engine agrees: {dict(Counter(ours.decode()))}; {time.process_time():.0f} s in all")


@main.command()
@click.option("--positions", default=100_000, show_default=True)
@click.option("--first", default=0, show_default=True, help="The first seed. A stopped run can go on from its last.")
@click.option("--most", default=50_000, show_default=True, help="Positions, past which the oracle gives up.")
def oracle(positions: int, first: int, most: int) -> None:
    """Have the oracle exhaust full games that have just been lost, and compare every engine with it."""
    counts: Counter[object] = Counter()
    while counts.total() - counts["too large"] < positions:
        counts += compare_with_the_oracle(range(first, first := first + 1000), most)
        click.echo(f"before seed {first}: {dict(counts)}")


if __name__ == "__main__":
    main()
