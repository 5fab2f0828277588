"""State counts on fixed deals. They change with any change to the search, which must then update them on purpose."""

import pytest

from solver.formats.numbered import decks
from solver.kernel.limits import Budget
from solver.klondike import Rules
from solver.klondike.engines.tuned.engine import Engine

SIGNATURES = [
    # rules, deals, won, states
    (Rules(1), 2000, 1813, 148_685),
    (Rules(3), 1000, 808, 315_274),
    (Rules(7), 1000, 234, 679_790),
    (Rules(1, None, False), 1000, 898, 81_876),
    (Rules(3, None, False), 500, 411, 359_606),
    (Rules(1, 1), 30, 6, 194_498),
    (Rules(3, 3), 50, 29, 76_289),
]


@pytest.mark.parametrize(("rules", "deals", "won", "states"), SIGNATURES, ids=str)
def test_signature(rules, deals, won, states):
    outcomes = Engine(Budget()).decide_decks(decks("random", 1, deals), rules)
    assert (sum(o.winnable for o in outcomes), sum(o.states for o in outcomes)) == (won, states)
