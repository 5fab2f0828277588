import random
from itertools import permutations

import pytest

import solver
from solver.kernel.limits import Budget
from solver.klondike import Rules
from solver.klondike.advice.sight import blinded
from solver.klondike.engines.tuned.engine import Engine

from ..klondike.games import random_deal
from ..klondike.tables import table
from .expectimax import small_hidden_game


def sample(position, count):
    rng, cards = random.Random(0), position.unseen
    return [rng.sample(cards, len(cards)) for _ in range(count)]


def assert_same_as_the_engine(position, orders):
    own, plain = Budget(), Budget()
    engine = Engine(plain)
    wins = sum(engine.decide(position.filled(order)) for order in orders)
    assert Engine(own).count_fillings(position, orders) == (wins, len(orders) - wins, 0)
    assert own.states == plain.states


def test_small_games_get_the_engines_verdicts_and_states():
    for seed in range(100):
        position = small_hidden_game(seed)
        assert_same_as_the_engine(position, list(permutations(position.unseen)))


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, 3), Rules(3, 100), Rules(2, None, False)], ids=str)
def test_so_do_full_deals(rules):
    position = blinded(random_deal(1, rules))
    assert_same_as_the_engine(position, sample(position, 20))


def test_a_lone_unseen_card_may_be_a_king():
    position = table("??", "?? ?? | 2H", stock="AC 2D AH AS", ranks=2, draw=3, passes=1, foundations=(0, 0, 0, 0))
    assert_same_as_the_engine(position, list(permutations(position.unseen)))


def test_the_odds_of_the_manuals_example(pytestconfig):
    position = solver.load(pytestconfig.rootpath / "data" / "unseen.txt")
    assert Engine(Budget()).count_fillings(position, sample(position, 1000)) == (193, 807, 0)


def test_a_limit_cuts_one_filling_short():
    position = blinded(random_deal(1, Rules(3)))
    wins, losses, unfinished = Engine(Budget(max_states=5000)).count_fillings(position, sample(position, 1000))
    assert 0 < wins + losses < 1000
    assert unfinished == 1
