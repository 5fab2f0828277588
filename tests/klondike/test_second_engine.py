"""The second engine, against the solvers that take no shortcut, the tuned engine, and other programs."""

from collections import Counter
from itertools import groupby

import pytest

from solver.batch.rows import Rows
from solver.formats.numbered import decks
from solver.kernel.limits import Budget
from solver.klondike import Rules
from solver.klondike.engines.second.engine import SecondEngine
from solver.klondike.engines.tuned.engine import Engine
from solver.klondike.referee import brute

from ..outside import rows
from .games import NINE, random_deal, small_game
from .opinions import any_small_game, ask_oracle, assert_all_say, compare_with_the_oracle
from .schedules import verdict
from .tables import table


def test_the_oracle_agrees_with_brute_force():
    compared = Counter()
    for position in map(any_small_game, range(120)):
        if (winnable := ask_oracle(position, 1000)) is not None:
            assert brute.is_winnable(position) is winnable, position
            compared[winnable] += 1
    assert min(compared[True], compared[False]) > 15


@pytest.mark.parametrize(("build", "empty"), NINE)
def test_small_games(build, empty):
    compared = Counter()
    for seed in range(150):
        position = small_game(seed, build=build, empty=empty)
        if (winnable := ask_oracle(position, 10_000)) is not None:
            assert_all_say(winnable, position)
            compared[winnable] += 1
    assert min(compared[True], compared[False]) > 3


@pytest.mark.parametrize(("build", "empty"), NINE)
def test_lesser_goals_agree_with_brute_force(build, empty):
    engine, compared = SecondEngine(Budget()), 0
    for seed in range(60):
        position = small_game(seed, build=build, empty=empty)
        if ask_oracle(position, 300) is False:
            reached = list(brute.reachable(position))
            most = max(sum(each.foundations) for each in reached)
            assert (most and engine.reach(position, most), engine.reach(position, most + 1)) == (most, 0), position
            for down, up in position.piles:
                if down:  # its last face-down card turns up just when the card on it moves
                    moves = any(all(down[-1] not in pile.down for pile in each.piles) for each in reached)
                    assert engine.can_release(position, up[:1]) is moves, position
            compared += 1
    assert compared


def test_full_games_that_have_just_been_lost():
    assert compare_with_the_oracle(range(150), 30_000)["alternate", "king"] > 5


@pytest.mark.parametrize(
    "rules", [Rules(1), Rules(2), Rules(3), Rules(3, None, False), Rules(3, 3), Rules(1, 2)], ids=str
)
def test_the_two_engines_agree(rules):
    chunk = decks("random", 0, 40)
    ours, second = (Rows.decided(engine(Budget(max_states=30_000)), chunk, rules) for engine in (Engine, SecondEngine))
    pairs = Counter((one.winnable, other.winnable) for one, other in zip(ours, second, strict=True))
    assert pairs[True, False] == pairs[False, True] == 0
    assert pairs[True, True] + pairs[False, False] > 20


@pytest.mark.parametrize(("build", "empty"), NINE)
def test_a_deck_and_its_position_get_the_same_search(build, empty):
    rules, budget = Rules(3, build=build, empty=empty), Budget(max_states=20_000)
    engine = SecondEngine(budget)
    for number, result in enumerate(list(Rows.decided(engine, decks("random", 0, 8), rules))):
        budget.start()
        assert (verdict(engine, random_deal(number, rules)), budget.states) == (result.winnable, result.states)


def test_verdicts_from_elsewhere():
    def ways(row):
        return row["build"], row["empty"]

    for (build, empty), group in groupby(sorted(rows("klondike-house-rules.tsv"), key=ways), ways):
        expected = {int(row["deal"].removeprefix("solvitaire:")): row["verdict"] for row in group}
        chunk = b"".join(decks("solvitaire", number, 1) for number in expected)
        results = Rows.decided(SecondEngine(Budget()), chunk, Rules(3, build=build, empty=empty))
        assert [result.verdict for result in results] == list(expected.values()), (build, empty)


def test_a_stock_card_needs_a_spare_pile_even_if_it_would_give_one_back():
    """3S would take 2H and so empty a pile, but it has nowhere to go first."""
    waste = "3C 2C 2D AD 3H 2S AH 3S"
    position = table("2H", "AC | 3D", waste=waste, foundations=(0, 0, 0, 1), ranks=3, passes=1, empty="any")
    assert not brute.is_winnable(position)
    assert_all_say(False, position)


def test_a_tiny_table_costs_only_time():
    for position in map(any_small_game, range(200)):
        assert verdict(SecondEngine(Budget(memory=600)), position) is verdict(SecondEngine(Budget()), position)
