"""Games that the search gets wrong if one of its rules is made a little too eager.

Random games meet most of these cases too rarely for a quick test. Each fails if the rule named is broken.
"""

from pathlib import Path

import pytest

import solver
from solver.kernel.limits import Budget
from solver.klondike.engines.decider import winning_moves
from solver.klondike.engines.tuned.engine import Engine, schedule_for
from solver.klondike.referee import brute

from .opinions import assert_all_say
from .schedules import verdict
from .tables import table

WITNESSES = Path(__file__).with_name("witnesses.txt").read_text().split("\n\n")[1:]


@pytest.mark.filterwarnings("ignore:.*is dealt")
@pytest.mark.parametrize("text", WITNESSES, ids=lambda text: text.splitlines()[0].partition(": ")[2])
def test_witness(text):
    game, winnable = solver.parse(text), text.startswith("# winnable")
    assert_all_say(winnable, game)
    if game.ranks < 13:
        assert brute.is_winnable(game) is winnable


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


def test_a_safe_card_that_was_refuted_further_up_stands_for_no_other():
    # These questions, in this noisy order, leave its loss and its blame in another state's entry.
    # The losses must not be deadlocks, which are never stored.
    def game(*piles, **stock):
        return table(*piles, ranks=7, draw=1, passes=1, **stock)

    first, fourth = "7H AS 6C 7S 4D | 5H", "AH 2D 2H 3D AC | 4C"
    middle, later_middle = ("5C 3C 2S AD | 5D", "3S | 6S"), ("5C 3C 2S | AD", "3S | 6S 5D")
    end, later_end = ("7C 7D | 4S", "4H 6H 5S | 3H"), ("7C 7D | 4S 3H", "4H 6H | 5S")
    noisy = {"rungs": [], "first_budget": 0, "growth": 1e6, "noise": 10_000, "seed": 0xE4F74913D30FA86C}
    engine = Engine(Budget(), schedule_for(solver.klondike.Rules(1, 3)) | noisy)
    engine.decide(game(first, *middle, fourth, *end, stock="2C 6D"), 0)
    assert engine.decide_later(game(first, *later_middle, fourth, *end, waste="2C 6D")) is False
    assert engine.decide_later(game(first, *later_middle, fourth, *end, stock="2C 6D")) is False
    assert engine.decide_later(game(first, *later_middle, fourth, *later_end, stock="2C 6D")) is False
    won = game(f"{first} 4C", *middle, "AH 2D 2H 3D | AC", *later_end, waste="2C 6D")
    assert engine.decide_later(won) is True
    assert won.replay(winning_moves(engine.line(), won)).is_won
