from itertools import accumulate, takewhile

import pytest
from hypothesis import given, settings

import solver
from solver.kernel.limits import Budget
from solver.klondike import REDEAL, Position
from solver.klondike.analysis.hints import cheapest_plan, find_hint
from solver.klondike.analysis.judge import Judge
from solver.klondike.referee import brute
from solver.klondike.referee.moves import FOUNDATION, PILES
from tests.klondike.games import NINE, small_game, small_games

from .deals import ALL_RULES, careless_game, winnable_deals


def held(position):
    heads = sum(map(position.is_locked, position.piles))
    return heads + sum(len(down) for down, _ in position.piles) + len(position.stock + position.waste)


def is_shift(position, move):
    card, source, target = move
    if source not in PILES or target not in PILES:
        return False
    pile = position.piles[int(source) - 1]
    return card != pile.up[0] or not position.is_locked(pile)


def measure(position, is_winnable):
    """The four numbers of docs/inside/analysis.md."""
    cards_down = 4 * position.ranks - sum(position.foundations)
    if not held(position):
        return 0, 0, cards_down, 0
    plan = cheapest_plan(position, is_winnable)
    steps = zip(accumulate(plan.moves, Position.play, initial=position), plan.moves, strict=False)
    return held(position), plan.cost, cards_down, len(list(takewhile(lambda step: is_shift(*step), steps)))


def follow(position, is_winnable):
    """Play hints to the win, seeing the measure fall at each."""
    moves, before = [], measure(position, is_winnable)
    while hint := find_hint(position, is_winnable):
        moves.append(hint)
        position = position.play(hint)
        after = measure(position, is_winnable)
        assert after < before
        before = after
    assert position.is_won
    return moves


@settings(max_examples=25)
@given(small_games())
def test_hints_win_small_games_with_brute_force_as_the_judge(start):
    known = {}

    def is_winnable(position):
        if position not in known:
            known[position] = brute.is_winnable(position)
        return known[position]

    if is_winnable(start):
        follow(start, is_winnable)


def test_measure_falls_in_games_that_need_every_kind_of_move():
    shifts = worries = redeals = 0
    for seed in (*range(150), 1326, 2369, 2446, 2459):
        position = small_game(seed)
        judge = Judge(position.rules, Budget())
        for move in follow(position, judge.is_winnable) if judge.begin(position) else ():
            shifts += is_shift(position, move)
            worries += move.source == FOUNDATION
            redeals += move == REDEAL
            position = position.play(move)
    assert min(shifts, worries, redeals) >= 4


@pytest.mark.parametrize(("build", "empty"), NINE)
def test_measure_falls_under_every_way_to_build_and_fill(build, empty):
    won = 0
    for seed in range(40):
        position = small_game(seed, build=build, empty=empty)
        if (judge := Judge(position.rules, Budget())).begin(position):
            won += bool(follow(position, judge.is_winnable))
    assert won


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_measure_falls_from_the_brink_of_full_games(rules):
    for seed, deal in enumerate(winnable_deals(rules, 2)):
        brink = solver.analyze(deal, played=careless_game(deal, seed), quick=True).position
        judge = Judge(rules, Budget())
        assert judge.begin(brink)
        follow(brink, judge.is_winnable)


@pytest.mark.parametrize("rules", ALL_RULES[:5], ids=str)
def test_hints_from_fresh_calls_win_a_full_deal(rules):
    (position,) = winnable_deals(rules, 1)
    seen = set()
    while hint := solver.analyze(position, quick=True).hint:
        assert brute.identity(position) not in seen
        seen.add(brute.identity(position))
        position = position.play(hint)
    assert position.is_won
