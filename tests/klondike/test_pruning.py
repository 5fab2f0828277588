"""Games that the search gets wrong if one of its rules is made a little too eager.

Random games meet most of these cases too rarely for a quick test. Each fails if the rule named is broken.
"""

from pathlib import Path

import pytest

import solver
from solver.kernel.limits import Budget
from solver.klondike import brute
from solver.klondike.search.engine import Engine

from .schedules import verdict
from .tables import table

WITNESSES = Path(__file__).with_name("witnesses.txt").read_text().split("\n\n")[1:]


@pytest.mark.filterwarnings("ignore:.*is dealt")
@pytest.mark.parametrize("text", WITNESSES, ids=lambda text: text.splitlines()[0].partition(": ")[2])
def test_witness(text):
    game, winnable = solver.parse(text), text.startswith("# winnable")
    assert verdict(Engine(Budget()), game) is winnable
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
