"""The games on which the advice is tuned and tested: new deals, and games that begin with other cards known."""

import argparse
import random
from functools import partial
from itertools import accumulate

from solver.formats.numbered import decks
from solver.klondike import Position, Rules
from solver.klondike.advice.sight import shown_by
from solver.klondike.analysis.player import play_game
from solver.klondike.playing import Sitting
from solver.klondike.referee.position import dealt

STARTS = {
    "new": "a new deal",
    "restart": "the deal again, knowing the cards that the model player saw in one try",
    "deep": "a deal in which only the deepest cards of each pile, up to three, are unseen",
    "part-stock": "a new deal whose stock is known as far as some card",
    "mid-game": "the game that the model player has left after some of its moves",
}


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


def play_from(player, position, secret, top_only=False):
    """The whole game of a function that is shown each position with `??` for what is still `secret`."""
    return Sitting(position, secret, top_only).play_out(lambda game: player(game.seen))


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
