"""Games for tests: small ones that brute force can solve, and numbered deals."""

from collections import Counter
from dataclasses import replace
from math import factorial, prod
from random import Random

from hypothesis import strategies as st

from solver.budgets import budget_for
from solver.formats.numbered import decks
from solver.options import checked
from solver.ten_twenty_thirty import Position, Rules, solving
from solver.ten_twenty_thirty.referee import Play
from solver.ten_twenty_thirty.rules import VALUES

# Few values that often total 10, 20 or 30 give the picks, wins and cycles that a handful of any values would not.
PALETTES = ((5, 10), (5, 10, 10), (1, 9, 10), (3, 7, 10), (2, 4, 8), (2, 4, 6, 8, 10), (3, 4), (4, 5, 6, 10), VALUES)
MOST_HIDDEN = 5  # under `choice` and `contest`, where brute force solves every order


def small_deck(random, most_orders):
    """Values with few enough different orders, as brute force may meet each of them."""
    while True:
        palette = random.choice(PALETTES)
        weights = [random.random() ** 2 for _ in palette]
        values = random.choices(palette, weights, k=random.choice((3, 6, 6, 8, 9, 9, 9, 12, 12, 15)))
        if random.random() < 0.9:
            values[-1] = -sum(values[:-1]) % 10 or 10  # a deck that can be removed whole is won more often
        if factorial(len(values)) <= most_orders * prod(map(factorial, Counter(values).values())):
            return values


def small_position(random, variant, most_orders=200):
    """A small game, new or some cards in, perhaps with removals due or a stock of unknown order."""
    values = small_deck(random, most_orders * (1 if variant == "shuffle" else 20))
    position = Position(((),) * random.randint(1, min(3, len(values))), values, rules=Rules(variant), small=True)
    if random.random() < 0.6:
        position = play_on(position, random.randint(len(position.columns), 3 * len(values)), random)
    if random.random() < 0.3 and (variant == "shuffle" or len(position.stock) <= MOST_HIDDEN):
        position = replace(position, stock_known=False)
    return position


def partly_known(position, random):
    """The position with a few cards of its stock, anywhere in it, of unknown order."""
    size = len(position.stock)
    places = random.sample(range(size), max(size - random.randint(2, MOST_HIDDEN - 1), 0))
    return replace(position, stock_known=False, known_places=places)


def small_positions(variant):
    return st.randoms(use_true_random=True).map(lambda random: small_position(random, variant))


def play_on(position, steps, random):
    """The position after up to `steps` random cards and picks, short of a win."""
    game = Play.start(position)
    for _ in range(steps):
        if game.ending:
            break
        if game.patterns:
            after = game.take(random.choice(game.patterns))
        elif cards := game.needs_order:
            after = game.shuffle(tuple(random.sample(cards, len(cards)))).deal()
        else:
            after = game.deal()
        if after.ending == "win":
            break
        game = after
    return replace(position, columns=game.columns, stock=game.stock, discards=game.discards)


def numbered(number, variant="shuffle"):
    """The deal `random:number`."""
    return Position.deal([VALUES[code] for code in decks("random", number, 1)], Rules(variant))


def solve(position, *, evidence=True, **options):
    options = checked(options)
    return solving.solve(position, options, budget_for(options), evidence=evidence)


def small(columns, stock, variant="shuffle", *, discards=(), known=True):
    return Position(columns, stock, discards, known, Rules(variant), small=True)


def pending_pick(seed, variant="shuffle"):
    """A whole deal played on to a pick in a column of at least five cards."""
    random = Random(seed)
    while True:
        position = play_on(numbered(random.randrange(10**9), variant), 40, random)
        for _ in range(60):
            position = play_on(position, 1, random)
            if len(position.pending) > 1 and len(position.columns[position.turns[-1]]) >= 5:
                return position
