"""Follows hints to the end, each from a fresh call, on many deals: `python -m benchmarks.hints`.

Every second game starts some random moves into the deal, from the last position that is still winnable.
"""

import random
import time
from itertools import islice
from statistics import fmean

import click

import solver
from solver.klondike import Move, Position, Rules
from solver.klondike.referee.brute import identity
from solver.klondike.referee.moves import length

from .analysis import RULES, deals

RANDOM_MOVES = 120


def wander(position: Position, rng: random.Random) -> list[Move]:
    moves: list[Move] = []
    while len(moves) < RANDOM_MOVES and (legal := position.legal_moves()):
        moves.append(rng.choice(legal))
        position = position.play(moves[-1])
    return moves


def follow(position: Position, max_states: int) -> list[Move] | None:
    """The hints up to the win, or `None` if a limit came first."""
    moves, seen = [], set()
    while not position.is_won:
        analysis = solver.analyze(position, quick=True, max_states=max_states)
        if analysis.hint is None and analysis.undecided:
            return None
        if analysis.hint is None or identity(position) in seen:
            raise click.ClickException(f"the hints don't win from:\n{position}")
        seen.add(identity(position))
        moves.append(analysis.hint)
        position = position.play(analysis.hint)
    return moves


@click.command(help=__doc__)
@click.option("--games", default=20, help="Winnable deals for each set of rules.")
@click.option("--max-states", default=5_000_000, help="For each hint.")
def main(games: int, max_states: int) -> None:
    rng = random.Random(0)
    for rules in (*RULES, Rules(1, 1), Rules(7)):
        starts = (
            solver.analyze(deal, played=wander(deal, rng) if number % 2 else None, quick=True, max_states=max_states)
            for number, deal in enumerate(deals(rules))
        )
        positions = [start.position for start in islice((start for start in starts if start.winnable), games)]
        started = time.process_time()
        wins = [moves for position in positions if (moves := follow(position, max_states)) is not None]
        each = 1000 * (time.process_time() - started) / sum(map(len, wins))
        click.echo(
            f"{rules}: {len(wins)} won, {games - len(wins)} cut short; "
            f"mean length {fmean(map(length, wins)):.0f}, {each:.1f} ms a hint"
        )


if __name__ == "__main__":
    main()
