"""Plays whole games of Klondike with any Python function as the player: `python -m benchmarks.play --help`.

The player gets a `Position` with `??` for every card that it hasn't seen, and returns moves, or an object with `moves`
and perhaps a `chance`, which is then compared with what happened. The referee plays the moves on the real deal as far
as the first that shows a card, and asks again. No moves is a resignation. An illegal move ends the run. The player
knows the stock, unless `--no-stock-seen` is given. With `--top-only` it doesn't, and a draw shows it only the top card.
"""

import argparse
import json
import math
import pkgutil
import random
import statistics
import time
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path

import solver
from solver.cards import UNSEEN
from solver.formats.numbered import decks
from solver.klondike import Pile, Position, Rules
from solver.klondike.advice.sight import shown_by
from solver.klondike.analysis.player import play_game
from solver.klondike.referee.position import dealt
from solver.klondike.referee.rules import vegas_score
from solver.odds import Z, wilson

MOST_CALLS = 1000  # a player that goes round in circles has lost
STARTS = {
    "new": "a new deal",
    "restart": "the deal again, knowing the cards that the model player saw in one try",
    "deep": "a deal in which only the deepest cards of each pile, up to three, are unseen",
    "part-stock": "a new deal whose stock is known as far as some card",
    "mid-game": "the game that the model player has left after some of its moves",
}


default = solver.advise
quick = partial(solver.advise, trials=0)
slow = partial(solver.advise, trials=800)
cards = partial(solver.advise, goal="cards")
quick_cards = partial(cards, trials=0)


def win_then_bank(position, **options):
    advice = quick(position, **options)
    return advice.moves or advice.last_moves


def view(position, hidden):
    """`position` with `??` for the `hidden` cards."""

    def masked(row):
        return tuple([UNSEEN if card in hidden else card for card in row])

    piles = tuple(Pile(masked(down), up) for down, up in position.piles)
    return replace(position, piles=piles, stock=masked(position.stock), waste=masked(position.waste))


def unseen_at_first(position, stock_seen):
    return {card for pile in position.piles for card in pile.down}.union(() if stock_seen else position.stock)


def start_of(kind, number, rules, stock_seen, top_only=False):
    """A game of one of the `STARTS`, and the cards that its player hasn't seen."""
    deal, rng = dealt(decks("random", number, 1), rules), random.Random(number)
    hidden = unseen_at_first(deal, stock_seen and not top_only)
    if kind == "deep":
        return deal, {card for pile in deal.piles for card in pile.down[: rng.randint(0, 3)]}
    if kind == "part-stock":
        return deal, unseen_at_first(deal, True).union(deal.stock[rng.randrange(len(deal.stock)) :])
    moves = () if kind == "new" else play_game(deal, 0, 0)
    moves = moves[: rng.randint(0, len(moves))] if kind == "mid-game" else moves
    positions = list(accumulate(moves, Position.play, initial=deal))
    hidden = hidden.difference(*map(partial(shown_by, top_only=top_only), positions, moves))
    return positions[-1] if kind == "mid-game" else deal, hidden


def play_from(player, position, hidden, top_only=False):
    """The end of the game, and for each call its CPU seconds, the chance that it gave, and the unseen cards."""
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
            if shown := hidden.intersection(shown_by(before, move, top_only)):
                hidden = hidden - shown
                break
    return position, calls


def play(player, position, stock_seen):
    """Whether `player` wins a new deal, and its calls."""
    end, calls = play_from(player, position, unseen_at_first(position, stock_seen))
    return end.is_won, calls


def play_deal(name, position, hidden, top_only=False):
    if name == "model":  # the difficulty model takes the real deal, and doesn't look at what is hidden
        return position.replay(play_game(position, 0, 0)), []
    player = pkgutil.resolve_name(name) if ":" in name else partial(globals()[name], top_only=top_only)
    return play_from(player, position, hidden, top_only)


def report(games):
    wins = sum(game["won"] for game in games)
    low, high = wilson(wins, len(games))
    print(f"won {wins:,} of {len(games):,}: {wins / len(games):.2%} (95%: {low:.2%} to {high:.2%})")
    if len(scores := [vegas_score(game["up"]) for game in games if "up" in game]) > 1:
        margin = Z * statistics.stdev(scores) / len(scores) ** 0.5
        print(f"Vegas score: {statistics.fmean(scores):+.2f} ± {margin:.2f} dollars a game")
    if seconds := [call[0] for game in games for call in game["calls"]]:
        print(
            f"CPU: {sum(seconds) / len(games):.3f} s a game; a call takes {statistics.median(seconds) * 1000:.2f} ms "
            f"at the median and {max(seconds) * 1000:.0f} ms at most"
        )
    for tenth, calls in sorted(tenths(games).items()):
        said, won, noise = compared(calls)
        print(
            f"{tenth * 10:3}-{tenth * 10 + 10}%: said {said:.1%}, won {won:.1%} ± {100 * noise:.1f}, "
            f"in {len(calls):,} calls of {len({number for _, _, number in calls}):,} games"
        )


def tenths(games):
    """The calls by the tenth that their chance lies in, each as its chance, its game's result and its game's number."""
    found = defaultdict(list)
    for number, game in enumerate(games):
        for _, chance, _ in game["calls"]:
            if chance is not None:
                found[min(int(chance * 10), 9)].append((chance, game["won"], number))
    return found


def compared(calls):
    """The mean chance, the share won, and the 95% margin of their difference, with each game as one observation."""
    chances, results, _ = zip(*calls, strict=True)
    said, won, errors = statistics.fmean(chances), statistics.fmean(results), defaultdict(float)
    for chance, result, number in calls:
        errors[number] += result - chance - (won - said)
    return said, won, Z * math.hypot(*errors.values()) / len(calls)


def add_game_options(parser):
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first", type=int, default=1, help="the first deal is random:FIRST")
    parser.add_argument("--start", choices=STARTS, default="new", help="; ".join(map(": ".join, STARTS.items())))
    parser.add_argument("--draw", type=int, default=3)
    parser.add_argument("--passes", type=int)
    parser.add_argument("--worry-back", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--build", default="alternate")
    parser.add_argument("--empty", default="king")
    parser.add_argument("--stock-seen", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--top-only", action="store_true")


def rules_of(options):
    return Rules(options.draw, options.passes, options.worry_back, options.build, options.empty)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "player", help="default, quick, slow, cards, quick_cards, win_then_bank, model, or MODULE:FUNCTION"
    )
    add_game_options(parser)
    parser.add_argument("--log", type=Path, help="a line for each game; a run goes on from those that it holds")
    options = parser.parse_args()
    rules = rules_of(options)
    setting = f"{options.player}, {rules}, stock {'seen' if options.stock_seen else 'unseen'}"
    setting = f"{options.player}, {rules}, top card only" if options.top_only else setting
    setting += "" if options.start == "new" else f", {options.start}"

    lines = options.log.read_text().splitlines() if options.log and options.log.exists() else []
    games = {game["deal"]: game for game in map(json.loads, lines) if game["setting"] == setting}
    numbers = range(options.first, options.first + options.games)
    for number in numbers:
        if number not in games:
            start = start_of(options.start, number, rules, options.stock_seen, options.top_only)
            end, calls = play_deal(options.player, *start, options.top_only)
            result = {"won": end.is_won, "up": sum(end.foundations), "calls": calls}
            games[number] = {"setting": setting, "deal": number, **result}
            if options.log:
                with options.log.open("a") as log:
                    print(json.dumps(games[number]), file=log)
    print(f"{setting}, random:{numbers[0]}-{numbers[-1]}")
    report([games[number] for number in numbers])


if __name__ == "__main__":
    main()
