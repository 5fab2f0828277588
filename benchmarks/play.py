"""Plays whole games of Klondike with any Python function as the player: `python -m benchmarks.play --help`.

The player gets a `Position` with `??` for every card that it hasn't seen, and returns moves, or an object with `moves`
and perhaps a `chance`. The referee plays them on the real deal as far as the first that shows a card, and asks again.
No moves is a resignation. An illegal move ends the run.
"""

import argparse
import json
import pkgutil
import statistics
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import solver
from solver.cards import UNSEEN
from solver.formats.numbered import decks
from solver.klondike import Pile, Rules
from solver.klondike.analysis.player import play_game
from solver.klondike.referee.position import dealt
from solver.odds import wilson

MOST_CALLS = 1000  # a player that goes round in circles has lost


def default(position):
    return solver.advise(position)


def quick(position):
    return solver.advise(position, trials=0)


def view(position, hidden):
    """`position` with `??` for the `hidden` cards."""

    def masked(row):
        return tuple([UNSEEN if card in hidden else card for card in row])

    piles = tuple(Pile(masked(down), up) for down, up in position.piles)
    return replace(position, piles=piles, stock=masked(position.stock))


def play(player, position, stock_seen):
    """Whether `player` wins, and for each call its CPU seconds, the chance that it gave, and the unseen cards."""
    hidden = {card for pile in position.piles for card in pile.down}.union(() if stock_seen else position.stock)
    calls = []
    while not position.is_won and len(calls) < MOST_CALLS:
        seen = view(position, hidden)
        began = time.process_time()
        answer = player(seen)
        chance = round(answer.chance.share, 4) if hasattr(answer, "chance") else None
        calls.append((round(time.process_time() - began, 5), chance, len(hidden)))
        moves = list(getattr(answer, "moves", answer))
        if not moves:
            break
        for move in moves:
            before, position = position, position.play(move)
            if shown := hidden.intersection(before.shown_by(move)):
                hidden -= shown
                break
    return position.is_won, calls


def play_deal(name, number, rules, stock_seen):
    position = dealt(decks("random", number, 1), rules)
    if name == "model":  # the difficulty model takes the real deal, and doesn't look at what is hidden
        return position.replay(play_game(position, 0, 0)).is_won, []
    return play(pkgutil.resolve_name(name) if ":" in name else globals()[name], position, stock_seen)


def report(games):
    wins = sum(game["won"] for game in games)
    low, high = wilson(wins, len(games))
    print(f"won {wins:,} of {len(games):,}: {wins / len(games):.2%} (95%: {low:.2%} to {high:.2%})")
    if seconds := [call[0] for game in games for call in game["calls"]]:
        print(
            f"CPU: {sum(seconds) / len(games):.3f} s a game; a call takes {statistics.median(seconds) * 1000:.2f} ms "
            f"at the median and {max(seconds) * 1000:.0f} ms at most"
        )
    tenths = defaultdict(list)
    for number, game in enumerate(games):
        for _, chance, _ in game["calls"]:
            if chance is not None:
                tenths[min(int(chance * 10), 9)].append((chance, game["won"], number))
    for tenth, calls in sorted(tenths.items()):
        chances, results, numbers = zip(*calls, strict=True)
        print(
            f"{tenth * 10:3}-{tenth * 10 + 10}%: said {statistics.fmean(chances):.1%}, "
            f"won {statistics.fmean(results):.1%}, in {len(calls):,} calls of {len(set(numbers)):,} games"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("player", help="default, quick, model (that of `difficulty`), or MODULE:FUNCTION")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first", type=int, default=1, help="the first deal is random:FIRST")
    parser.add_argument("--draw", type=int, default=3)
    parser.add_argument("--passes", type=int)
    parser.add_argument("--worry-back", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--build", default="alternate")
    parser.add_argument("--empty", default="king")
    parser.add_argument("--stock-seen", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--log", type=Path, help="a line for each game; a run goes on from those that it holds")
    options = parser.parse_args()
    rules = Rules(options.draw, options.passes, options.worry_back, options.build, options.empty)
    setting = f"{options.player}, {rules}, stock {'seen' if options.stock_seen else 'unseen'}"

    lines = options.log.read_text().splitlines() if options.log and options.log.exists() else []
    games = {game["deal"]: game for game in map(json.loads, lines) if game["setting"] == setting}
    numbers = range(options.first, options.first + options.games)
    for number in numbers:
        if number not in games:
            won, calls = play_deal(options.player, number, rules, options.stock_seen)
            games[number] = {"setting": setting, "deal": number, "won": won, "calls": calls}
            if options.log:
                with options.log.open("a") as log:
                    print(json.dumps(games[number]), file=log)
    print(f"{setting}, random:{numbers[0]}-{numbers[-1]}")
    report([games[number] for number in numbers])


if __name__ == "__main__":
    main()
