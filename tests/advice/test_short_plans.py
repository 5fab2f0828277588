"""Advice that asks little of a person. test_exact.py checks that a shortened plan keeps its chance."""

from contextlib import suppress

import pytest

import solver
from benchmarks.starts import start_of
from solver.kernel.limits import Budget
from solver.klondike import Rules
from solver.klondike.advice import guided, to_win
from solver.klondike.advice.adviser import shortened
from solver.klondike.advice.chances import Request
from solver.klondike.advice.sight import hidden
from solver.klondike.words.reading import read_moves

from ..klondike.tables import table

AT_HAND = table("?? | 2S", "?? | 3H", stock="2C AC AD 2H AH 3C 3S 2D", ranks=3)


@pytest.mark.parametrize(
    ("plan", "short"),
    [
        ("draw x5, AH W-F, 2S 1-2", "2S 1-2"),
        ("draw x5, AH W-F, draw x3, redeal, draw x2, AC W-F, draw x2, 2H W-F, 3H 2-F", None),
        ("draw x2, AC W-F, 2C W-F, 2C F-2", "draw, 2C W-2"),
    ],
)
def test_a_plan_is_put_in_the_order_of_the_stock(plan, short):
    AT_HAND.replay(read_moves(plan))
    short = short or "draw x2, AC W-F, draw x3, AH W-F, 2H W-F, 3H 2-F"
    assert shortened(AT_HAND, read_moves(plan)) == read_moves(short)


def test_a_card_that_goes_up_and_comes_back_may_have_turned_one_up():
    position = table("?? 2H | AC", "?? | 2D", stock="2C 2S AD", ranks=2, draw=3)
    plan = read_moves("AC 1-F, AC F-1, AC 1-2")
    assert position.replay(shortened(position, plan)) == position.replay(plan)


def test_a_face_up_ace_goes_up_before_the_look_through_the_stock():
    start = solver.parse("random:1").seen()
    assert solver.advise(start, trials=0).moves == read_moves("AD 7-F")
    drawn = table("?? | 3S", "?? | 3H", waste="AC", stock="?? " * 7, ranks=3)
    assert solver.advise(drawn).moves == read_moves("AC W-F, draw")


def test_of_nearly_equal_plans_the_short_one_is_given(monkeypatch):
    openings = [hidden(*start_of("new", number, Rules(1), True)) for number in range(40)]
    short = [solver.advise(each, trials=0) for each in openings]
    monkeypatch.setattr(to_win, "move_cost", lambda *_, **__: 0)
    best = [solver.advise(each, trials=0) for each in openings]
    assert sum(len(each.moves) for each in short) < sum(len(each.moves) for each in best)
    for given, top in zip(short, best, strict=True):
        assert len(given.moves) <= len(top.moves)
        assert given.chance.share > 0.95 * top.chance.share or given == top
        assert all(plan.chance.share <= given.chance.share for plan in given.alternatives)


def test_the_search_for_a_sure_win_keeps_to_its_effort(monkeypatch):
    def states(number):
        deal, budget = solver.parse(f"random:{number}", draw=3), Budget()
        position = hidden(deal, deal.piles[6].down[:4])
        with suppress(solver.Undecided):
            guided.Guide(position, Request(budget, trials=0)).count(position)
        return budget.states

    assert max(map(states, range(1, 9))) > 10_000
    monkeypatch.setattr(guided, "QUICK_EFFORT", 3000)
    assert max(map(states, range(1, 9))) < 5000
