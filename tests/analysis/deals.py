"""Full deals under every kind of rule, and games played on them."""

import random
from functools import cache
from itertools import count, islice

from solver import is_winnable
from solver.cards import DECK
from solver.kernel.limits import Budget
from solver.klondike import Position, Rules
from solver.klondike.engines.tuned.engine import Engine

ALL_RULES = [Rules(1), Rules(3), Rules(1, 1), Rules(3, 3), Rules(3, None, False), Rules(1, 2, False), Rules(5)]


def full_deal(seed, rules):
    return Position.deal(random.Random(seed).sample(DECK, len(DECK)), rules)


def winnable_deals(rules, number):
    """The first deals that are soon found winnable."""
    deals = (full_deal(seed, rules) for seed in count())
    return list(islice((deal for deal in deals if Engine(Budget(max_states=2000)).decide(deal)), number))


def careless_game(position, seed, most=100):
    """Legal moves at random."""
    rng, moves = random.Random(seed), []
    while len(moves) < most and (legal := position.legal_moves()):
        moves.append(rng.choice(legal))
        position = position.play(moves[-1])
    return tuple(moves)


def lost_deal():
    deals = (full_deal(seed, Rules(3)) for seed in count())
    return next(deal for deal in deals if Engine(Budget(max_states=200)).decide(deal) is False)


@cache
def thrown_game():
    """A winnable deal at draw 3, and moves that lose it some way into the game."""
    for seed, deal in enumerate(winnable_deals(Rules(3), 20)):
        played = careless_game(deal, seed, most=60)
        if is_winnable(deal.replay(played[:10])) and not is_winnable(deal.replay(played)):
            return deal, played
    raise AssertionError("no game was thrown")
