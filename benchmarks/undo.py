"""Follows advice with Undo through whole games, with the real deal held back: `python -m benchmarks.undo --help`.

The adviser gets the deal with `??`, and the moves played with the cards that they showed. A game fails the run unless
it is won exactly if it can be. An action is a move, an Undo, or starting the deal again.
"""

import argparse
import json
import statistics
import time
from pathlib import Path

import solver
from solver.cards import names
from solver.klondike import UNDO, Move
from solver.klondike.advice.sight import hidden, shown_by

from .play import add_game_options, rules_of, start_of


def follow(deal, secret, **options):
    """What it took to win `deal`, or to be told that it can't be won. The player hasn't seen the `secret` cards."""
    start, secret, line, played = hidden(deal, secret), set(secret), [deal], []
    game = {"moves": 0, "undos": 0, "returns": 0, "slowest": 0.0}
    while not line[-1].is_won:
        began, unseen = time.process_time(), len(secret)
        advice = solver.advise(start, played=played, undo=True, **options)
        game["slowest"] = max(game["slowest"], round(time.process_time() - began, 3))
        assert len(secret) <= 1 or set(advice.position.unseen) == secret, (
            "the adviser knows other cards than the player"
        )
        if advice.stuck:
            break
        if advice.back:
            del line[-advice.back :]
            played += [UNDO] * advice.back
            game["undos"] += 1 if line[-1].is_new else advice.back
            game["returns"] += 1
        for move in advice.moves:
            shown = shown_by(line[-1], move, advice.top_only)
            played.append(Move.parse(f"{move} = {names(shown)}") if secret.intersection(shown) else move)
            secret.difference_update(shown)
            line.append(line[-1].play(move))
        game["moves"] += len(advice.moves)
        assert len(secret) < unseen or line[-1].is_won, "the advice neither showed a card nor won"
    assert line[-1].is_won == solver.is_winnable(deal), "a game that can be won was given up"
    return game | {"won": line[-1].is_won}


def report(games):
    won = [game for game in games if game["won"]]
    print(f"of {len(games):,} games, the {len(won):,} that can be won were")
    print(f"the slowest call took {max(game['slowest'] for game in games)} s of CPU")
    for name, some in (
        ("won at the first try", [game for game in won if not game["returns"]]),
        ("won after going back", [game for game in won if game["returns"]]),
        ("proved lost", [game for game in games if not game["won"]]),
    ):
        if len(some) > 1:
            moves, undos, returns = (
                statistics.fmean(game[key] for game in some) for key in ("moves", "undos", "returns")
            )
            margin = 1.96 * statistics.stdev(game["moves"] + game["undos"] for game in some) / len(some) ** 0.5
            print(
                f"{name}: {len(some):,} games, of {moves + undos:.0f} ± {margin:.0f} actions: {moves:.0f} moves, "
                f"and {undos:.0f} to go back {returns:.1f} times"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_game_options(parser)
    parser.add_argument("--trials", type=int, help="0 for the quick advice")
    parser.add_argument("--log", type=Path, help="a line for each game; a run with the same options goes on from them")
    options = parser.parse_args()
    lines = options.log.read_text().splitlines() if options.log and options.log.exists() else []
    games = list(map(json.loads, lines))
    for number in range(options.first + len(games), options.first + options.games):
        start = start_of(options.start, number, rules_of(options), options.stock_seen, options.top_only)
        games.append(follow(*start, trials=options.trials, top_only=options.top_only) | {"deal": number})
        if options.log:
            with options.log.open("a") as log:
                print(json.dumps(games[-1]), file=log)
    report(games)


if __name__ == "__main__":
    main()
