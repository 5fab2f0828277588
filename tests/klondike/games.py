"""Klondike games for the tests: full deals, and small ones that the brute-force solver can finish."""

import random
from dataclasses import replace
from itertools import product

from hypothesis import strategies as st

from solver.cards import DECK
from solver.formats.numbered import decks
from solver.klondike import Pile, Position, Rules
from solver.options import BUILDS, EMPTIES

NINE = list(product(BUILDS, EMPTIES))


def random_deal(number, rules):
    return Position.deal([DECK[code] for code in decks("random", number, 1)], rules)


def small_game(seed, *, house_rules=True, **ways):
    """A game of 3 to 5 ranks and 2 to 5 piles, at draw 1 to 4; half of them some moves into play."""
    rng = random.Random(seed)
    ranks = rng.choice([3, 3, 4, 4, 4, 5])
    deck = list(DECK[: 4 * ranks])
    rng.shuffle(deck)
    if rng.random() < 0.5:  # low cards lie deep, which makes for close games
        deck.sort(key=lambda card: card.rank + rng.uniform(0, 2.5 * ranks))
    piles = []
    for deeper in range(rng.randint(2, ranks)):
        size = min(rng.randint(1, min(7 - deeper, ranks + 1)), len(deck))
        cards, deck = deck[:size], deck[size:]
        piles.append(Pile(tuple(cards[:-1]), tuple(cards[-1:])))
    rng.shuffle(deck)
    rules = Rules(rng.randint(1, 4))
    if house_rules:
        rules = Rules(rules.draw, rng.choice([None, 1, 1, 2, 3]), rng.random() < 0.5)
    position = Position(tuple(piles), tuple(deck), rules=replace(rules, **ways), ranks=ranks)
    for _ in range(rng.choice([0, rng.randint(1, 15)])):
        if moves := position.legal_moves():
            position = position.play(rng.choice(moves))
    return position


def small_games(**options):
    return st.integers(0, 2**32).map(lambda seed: small_game(seed, **options))


def close_game(seed):
    """A game of 4 to 13 ranks that is often just won or just lost. Few of these are small enough for brute force."""
    rng = random.Random(seed)
    ranks = rng.choice([4, 5, 6, 7, 8, 9, 13])
    disorder = rng.choice([2, 4, 99]) * ranks
    deck = sorted(DECK[: 4 * ranks], key=lambda card: card.rank + rng.uniform(0, disorder))
    piles = []
    for deeper in range(7 if ranks == 13 else rng.randint(3, min(ranks, 7))):
        size = 7 - deeper if ranks == 13 else rng.randint(1, min(7 - deeper, ranks))
        cards, deck = deck[:size], deck[size:]
        piles += [Pile(tuple(cards[:-1]), tuple(cards[-1:]))]
    rng.shuffle(deck)
    if len(deck) > 24:
        return close_game(rng.getrandbits(64))
    rules = Rules(rng.choice([1, 1, 2, 3, 3, 4]), rng.choice([None, None, 1, 2, 3]), rng.random() < 0.6)
    return Position(tuple(piles), tuple(deck), rules=rules, ranks=ranks)
