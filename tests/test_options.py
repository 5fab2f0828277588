"""What both games share: options, limits, odds and results."""

import json
import math
import pickle

import pytest

from solver import DealError, Odds, Result
from solver.budgets import budget_for
from solver.klondike import DRAW, REDEAL, Rules
from solver.odds import wilson
from solver.options import Options, checked

from .klondike.tables import move


@pytest.mark.parametrize(
    "given",
    [
        {"game": "spider"},
        {"variant": "easy"},
        {"draw": 0},
        {"draw": 25},
        {"draw": "3"},
        {"draw": True},
        {"passes": 0},
        {"passes": 2.5},
        {"passes": -math.inf},
        {"worry_back": "no"},
        {"vegas": "no"},
        {"shortest": 1},
        {"timeout": 0},
        {"timeout": math.nan},
        {"timeout": "10"},
        {"max_states": 0},
        {"max_states": 2**64},
        {"memory": "lots"},
        {"memory": "1M"},
        {"memory": -1},
        {"trials": -1},
        {"seed": -1},
        {"seed": 2**64},
    ],
    ids=str,
)
def test_a_bad_option_is_refused_by_name(given):
    (name,) = given
    with pytest.raises(DealError, match=f"^{name} must be"):
        checked(given)


def test_given_rules_are_laid_over_the_positions_own():
    own = Rules(3, 2, False)
    assert own.under(Options()) == own
    assert own.under(Options(draw=1, worry_back=True)) == Rules(1, 2, True)
    assert own.under(Options(passes=math.inf)) == Rules(3, None, False)


def test_vegas():
    assert Rules().under(Options(vegas=True)) == Rules(1, 1)
    assert Rules(3).under(Options(vegas=True)) == Rules(3, 3)
    with pytest.raises(DealError, match="not draw 2"):
        Rules().under(Options(vegas=True, draw=2))
    with pytest.raises(DealError, match="not both"):
        Rules().under(Options(vegas=True, passes=2))


@pytest.mark.parametrize("size", ["1G", "1g", "1 GB", "1GiB", "1024M", "1.0G", 1 << 30])
def test_ways_to_write_a_size(size):
    assert budget_for(checked(Options(memory=size))).memory == budget_for(checked(Options())).memory - (1 << 30)


def test_threads_share_the_memory():
    assert 4 * budget_for(checked(Options(memory="1G")), threads=4).memory < 1 << 30


def test_wilson_against_newcombes_examples():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(1, 29) == pytest.approx((0.0061, 0.1718), abs=1e-4)


def test_undecided_trials_widen_an_interval_both_ways():
    assert wilson(40, 100, 10) == pytest.approx((wilson(40, 100)[0], wilson(50, 100)[1]))
    assert wilson(0, 0) == (0, 1)


def test_a_result_as_json():
    moves = (DRAW, REDEAL, move("AC W-F"))
    result = Result(id="x:1", game="klondike", rules=Rules(3), verdict="winnable", winnable=True, moves=moves)
    assert json.loads(json.dumps(result.to_dict())) == {
        "version": 1,
        "id": "x:1",
        "game": "klondike",
        "rules": {"draw": 3, "passes": None, "worry_back": True},
        "verdict": "winnable",
        "winnable": True,
        "moves": ["draw", "redeal", "AC W-F"],
        "length": 2,
        "states": 0,
        "seconds": 0,
    }
    assert pickle.loads(pickle.dumps(result)) == result


def test_an_open_result_has_odds_and_a_null_winnable():
    row = Result(verdict="open", odds=Odds(0.5, 0.4, 0.6, 100)).to_dict()
    assert row["winnable"] is None
    assert row["odds"] == {"share": 0.5, "low": 0.4, "high": 0.6, "trials": 100}


def test_a_result_cannot_pass_for_a_verdict():
    with pytest.raises(TypeError, match="undecided"):
        bool(Result(verdict="undecided"))


def test_a_timeout_too_long_for_a_float_is_no_limit():
    assert not budget_for(checked(Options(timeout=10**400))).spent
