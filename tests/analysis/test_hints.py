from functools import cache
from itertools import accumulate, takewhile

import pytest

import solver
from solver.kernel.limits import Budget
from solver.klondike import REDEAL, Position
from solver.klondike.analysis import hints
from solver.klondike.analysis.judge import Judge
from solver.klondike.referee import brute
from solver.klondike.referee.moves import FOUNDATION, PILES
from tests.klondike.games import NINE, small_game

from .deals import ALL_RULES, careless_game, lost_deal, thrown_game, winnable_deals


@pytest.fixture(autouse=True)
def plans_found_once(monkeypatch):
    """The measure needs the same plan as the hint."""
    monkeypatch.setattr(hints, "cheapest_plan", cache(hints.cheapest_plan))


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
    plan = hints.cheapest_plan(position, is_winnable)
    steps = zip(accumulate(plan.moves, Position.play, initial=position), plan.moves, strict=False)
    return held(position), plan.cost, cards_down, len(list(takewhile(lambda step: is_shift(*step), steps)))


def follow(position, is_winnable):
    """Play hints to the win, seeing the measure fall at each."""
    moves, before = [], measure(position, is_winnable)
    while hint := hints.find_hint(position, is_winnable):
        moves.append(hint)
        position = position.play(hint)
        after = measure(position, is_winnable)
        assert after < before
        before = after
    assert position.is_won
    return moves


def has_no_hint(position):
    analysis = solver.analyze(position, quick=True)
    return (analysis.winnable, analysis.hint) == (False, None)


def followed(games):
    """Each winnable game that isn't won yet, with the hints that win it. Some must be lost, and those get no hint."""
    wins, losses = [], 0
    for position in games:
        judge = Judge(position.rules, Budget())
        if not judge.begin(position):
            assert has_no_hint(position), position
            losses += 1
        elif moves := follow(position, judge.is_winnable):
            wins.append((position, moves))
    assert losses
    return wins


def test_hints_win_small_games_with_brute_force_as_the_judge():
    is_winnable, games = cache(brute.is_winnable), [small_game(seed) for seed in range(1000, 1025)]
    lost = [start for start in games if not is_winnable(start)]
    wins = [follow(start, is_winnable) for start in games if start not in lost]
    assert sum(map(bool, wins)) >= 20
    assert len(lost) >= 4 and all(map(has_no_hint, lost))


def test_measure_falls_in_games_that_need_every_kind_of_move():
    shifts = worries = redeals = 0
    wins = followed(map(small_game, (*range(150), 1326, 2369, 2446, 2459)))
    for position, moves in wins:
        for move in moves:
            shifts += is_shift(position, move)
            worries += move.source == FOUNDATION
            redeals += move == REDEAL
            position = position.play(move)
    assert len(wins) >= 100
    assert min(shifts, worries, redeals) >= 4


@pytest.mark.parametrize(("build", "empty"), NINE)
def test_measure_falls_under_every_way_to_build_and_fill(build, empty):
    assert len(followed(small_game(seed, build=build, empty=empty) for seed in range(40))) >= 8


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_measure_falls_from_the_brink_of_full_games(rules):
    for seed, deal in enumerate(winnable_deals(rules, 2)):
        brink = solver.analyze(deal, played=careless_game(deal, seed), quick=True).position
        judge = Judge(rules, Budget())
        assert judge.begin(brink)
        assert follow(brink, judge.is_winnable)


@pytest.mark.parametrize("rules", ALL_RULES[:5], ids=str)
def test_hints_from_fresh_calls_win_a_full_deal(rules):
    (position,) = winnable_deals(rules, 1)
    seen = set()
    while hint := solver.analyze(position, quick=True).hint:
        assert brute.identity(position) not in seen
        seen.add(brute.identity(position))
        position = position.play(hint)
    assert position.is_won


def test_a_full_game_that_is_lost_gets_no_hint():
    deal, played = thrown_game()
    assert has_no_hint(lost_deal())
    assert has_no_hint(deal.replay(played))
