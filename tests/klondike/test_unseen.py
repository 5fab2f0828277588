"""Positions with `??`: what each verdict claims must be true of every way to fill them in."""

import math
import random
from dataclasses import replace
from itertools import chain, permutations, repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver import UNSEEN, Odds
from solver.cards import DECK
from solver.klondike import Pile, Position
from solver.klondike.referee import brute
from solver.klondike.unseen import is_stuck, solve_unseen
from solver.odds import wilson
from solver.options import Options

from .games import small_game, small_games
from .tables import cards, table


def hide(position, hidden):
    def masked(row):
        return tuple(UNSEEN if card in hidden else card for card in row)

    piles = tuple(Pile(masked(down), up) for down, up in position.piles)
    return replace(position, piles=piles, stock=masked(position.stock))


def face_down(position):
    return [card for pile in position.piles for card in pile.down]


def as_a_player_sees(source, **rules):
    position = solver.load(source, **rules)
    return hide(position, face_down(position))


def with_answers(answers, hidden=21, **options):
    """The result when the searches give `answers`, in turn, on a deal in which play can reach an unseen card."""
    position = Position.deal(DECK)
    answers = iter(answers)
    position = hide(position, face_down(position)[:hidden] + list(position.stock[:1]))

    def count(orders):
        found = []
        for _ in orders:
            found.append(next(answers))
            if found[-1] is None:
                break
        return found.count(True), found.count(False), found.count(None)

    return solve_unseen(position, Options(**options), count, lambda: False)


@settings(max_examples=60)
@given(small_games(), st.integers(2, 3), st.integers(0, 99))
def test_few_ways_agree_with_brute_force(position, count, seed):
    pool = face_down(position) + list(position.stock)
    if len(pool) < count or position.ranks > 4:
        return
    position = hide(position, random.Random(seed).sample(pool, count))
    wins = [brute.is_winnable(position.filled(order)) for order in permutations(position.unseen)]
    result = solver.solve(position)
    assert result.verdict == ("winnable" if all(wins) else "open" if any(wins) else "unwinnable")
    if result.verdict == "open":
        share = sum(wins) / len(wins)
        assert result.odds == Odds(share, share, share, math.factorial(count))


def test_a_case_settled_by_hand():
    # With the ace of clubs under the two, the game is lost: no red three is left to take the two.
    position = table("?? ?? | 3C", "", foundations=(0, 3, 3, 3), ranks=3, worry_back=False)
    result = solver.solve(position)
    assert (result.verdict, result.winnable, result.moves) == ("open", None, None)
    assert result.odds == Odds(0.5, 0.5, 0.5, 2)
    assert "a player who knows every card" in result.reason
    with pytest.raises(solver.Undecided, match="Of the 2 ways"):
        solver.is_winnable(position)


def test_a_lone_unseen_card_is_deduced():
    known = solver.load("random:1")
    result = solver.solve(hide(known, face_down(known)[:1]))
    assert known.replay(result.moves).is_won


def test_fill_goes_through_piles_stock_and_waste():
    position = table("?? | AS", stock="??", waste="??", ranks=1)
    assert position.filled(cards("AH AC AD")) == table("AH | AS", stock="AC", waste="AD", ranks=1)


@pytest.mark.parametrize("won", [True, False])
def test_a_sample_that_agrees_proves_nothing(won):
    result = with_answers(repeat(won), trials=50)
    assert (result.verdict, result.winnable) == ("open", None)
    assert result.odds == Odds(float(won), *wilson(50 * won, 50), 50)
    assert "proves nothing" in result.reason


@pytest.mark.parametrize("hidden", [2, 21])
@pytest.mark.parametrize("answers", [[None], [True, True, None], [False, False, None]])
def test_a_limit_before_two_ways_differ_is_undecided(answers, hidden):
    result = with_answers(answers, hidden)
    assert (result.verdict, result.winnable, result.odds) == ("undecided", None, None)


@pytest.mark.parametrize("hidden", [2, 21])
def test_a_limit_after_two_ways_differ_is_open_with_a_wider_interval(hidden):
    result = with_answers([True, False, True, None], hidden)
    assert result.verdict == "open"
    assert result.odds == Odds(0.5, *wilson(2, 4, 1), 4)


def test_one_way_in_120_is_enough_to_leave_it_open():
    result = with_answers(chain(repeat(True, 119), [False]), hidden=4, trials=10)
    assert (result.verdict, result.odds.trials) == ("open", 120)


def test_no_trials_decide_nothing():
    assert with_answers([], trials=0).verdict == "undecided"


def test_a_dead_end_is_lost_whatever_the_unseen_cards():
    piles = ["?? | 2C", "?? ?? | 2S", "?? ?? ?? | 4C", "?? ?? ?? ?? | 4S"]
    stuck = table(*piles, stock="2D 2H", ranks=4)
    result = solver.solve(stuck, trials=20)
    assert (result.verdict, result.winnable) == ("unwinnable", False)
    assert "You are stuck" in result.reason
    # A red three in the stock goes on a four and takes a two, which turns up a card.
    assert solver.solve(table(*piles, stock="2D 3H", ranks=4), trials=20).verdict == "open"


def test_what_is_called_a_dead_end_is_lost_by_brute_force():
    dead_ends = 0
    for seed in range(400):
        position = small_game(seed)
        hidden = hide(position, [*face_down(position), *position.stock[:1]])
        if hidden.unseen and is_stuck(hidden, lambda: False):
            dead_ends += 1
            assert not brute.is_winnable(position)
    assert dead_ends >= 20


def test_a_sample_depends_on_the_seed_alone():
    position = as_a_player_sees("random:1", draw=3)
    first, again, other = (solver.solve(position, trials=40, seed=seed) for seed in (1, 1, 2))
    assert (first.odds, first.states) == (again.odds, again.states)
    assert first.states != other.states
    assert first.odds.low < first.odds.share < first.odds.high


def test_limits_hold_over_the_whole_deal():
    position = as_a_player_sees("random:1", draw=3)
    assert solver.solve(position, trials=10**9, max_states=5000).states == 5000
    assert "limit" in solver.solve(position, trials=10**9, timeout=0.05).reason
