"""Winnable games that the search calls lost, or wins falsely, if one of its rules is made a little too eager.

Random games meet most of these cases too rarely for a quick test. Each fails if the rule named is broken.
"""

import pytest

from solver.kernel.limits import Budget
from solver.klondike import Rules, brute
from solver.klondike.search.engine import Engine

from .games import random_deal, small_game
from .schedules import verdict
from .tables import table

SMALL_GAMES = {
    "a repair tries both twins, and keeps each result": 1309,
    "a parent may need parents in turn, and optional cards above it needn't come down": 534,
    "a card that went up for good is tried on the tableau too; an entry needs the same free cards": 78,
    "safe is no higher than it is; a lift for good is a choice": 17,
    "both children must be up for good": 80,
    "either twin lifts a token": 2976,
    "a safe stock card doesn't stand for earlier ones": 145,
    "a rung is asked with all the ways": 2661,
    "two stock cards are not yet a win": 65,
}

WINNABLE_DEALS = {
    "swaps are followed": (391, Rules(3)),
    "a twin comes down for a locked card, from above it on the floor too": (447, Rules(1)),
    "only the last safe stock card stands for others": (214, Rules(3)),
    "it stands only for what a redeal offers": (506, Rules(3)),
    "a revisit tries the piles again": (395, Rules(4, None, False)),
    "going up over stock cards doesn't stand for moving across": (36901, Rules(1)),
    "the same, on another deal": (49015, Rules(1)),
    "an unfinished subtree is not stored": (75, Rules(1)),
    "the floor tries both twins": (1865, Rules(1)),
    "a loss with fewer redeals says nothing of more": (408, Rules(3, 3)),
    "a way refuted with a redeal is not refuted without": (841, Rules(4, 3)),
}


@pytest.mark.parametrize("rule", SMALL_GAMES)
def test_small_game(rule):
    game = small_game(SMALL_GAMES[rule])
    assert verdict(Engine(Budget()), game) is brute.is_winnable(game)


@pytest.mark.parametrize("rule", WINNABLE_DEALS)
def test_full_deal(rule):
    assert verdict(Engine(Budget()), random_deal(*WINNABLE_DEALS[rule])) is True


@pytest.mark.parametrize(("second", "more_stock"), [("6C", ""), ("", "6C")])
def test_a_card_that_could_go_up_over_a_stock_card_may_have_to_move_across(second, more_stock):
    # 3H must come down for 2S, and can't once 4H lies on it.
    game = table(
        "5C 5S 3D AS 2S | 5H",
        second,
        "4C",
        stock=f"4H 3S 4S 4D 5D 6D 6H 6S {more_stock}",
        foundations=(3, 2, 3, 0),
        ranks=6,
    )
    assert verdict(Engine(Budget()), game) is True
