import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import DealError, IllegalMove
from solver.options import VARIANTS
from solver.ten_twenty_thirty import Position, Rules, judge_line
from solver.ten_twenty_thirty.referee import Play
from solver.ten_twenty_thirty.rules import VALUES, left, matches, taken
from tests.ten_twenty_thirty.brute import brute_force

from .games import numbered, play_on, small

TABLE = [(1, 2), (3, 4), (5, 6), (7, 8), (9, 10), (10, 10), (1, 3)]


@pytest.mark.parametrize(
    ("column", "pattern", "cards", "rest"),
    [
        ((2, 3, 9, 4, 5), 1, (2, 3, 5), (9, 4)),
        ((2, 4, 9, 10, 8), 2, (2, 10, 8), (4, 9)),
        ((2, 4, 10, 10, 10), 3, (10, 10, 10), (2, 4)),
        ((1, 9, 10), 1, (1, 9, 10), ()),
    ],
)
def test_each_pattern_takes_its_own_cards(column, pattern, cards, rest):
    assert (matches(column), taken(column, pattern), left(column, pattern)) == ((pattern,), cards, rest)


@pytest.mark.parametrize("column", [(), (10,), (5, 5), (5, 5, 5), (1, 5, 5, 10, 1)])
def test_nothing_else_matches(column):
    assert matches(column) == ()


def test_where_removed_cards_go_and_who_picks():
    games = {variant: Play.start(small([(2, 3, 10, 5, 5)], (7,), variant)) for variant in VARIANTS}
    assert [game.patterns for game in games.values()] == [(1, 3), (1, 3), (1,)]
    assert games["shuffle"].take(3)[2:5] == ((7,), (), (5, 5, 10))
    assert games["choice"].take(3).stock == (7, 10, 5, 5)
    with pytest.raises(IllegalMove):
        games["contest"].take(3)


def test_a_cleared_column_is_passed_over():
    game = Play.start(small([(5, 5), (1, 1)], (10, 2, 3))).deal().take(1).deal().deal()
    assert game.columns == ((), (1, 1, 2, 3))


@given(st.integers(0, 10**6), st.integers(7, 200), st.sampled_from(VARIANTS))
def test_the_next_column_follows_from_the_lengths(number, steps, variant):
    game = Play.start(numbered(number, variant))
    for _ in range(steps):
        if game.ending:
            return
        if game.patterns:
            game = game.take(game.patterns[-1])
            continue
        if game.needs_order:
            assert (sum(map(len, game.columns)) % 3, sum(map(sum, game.columns)) % 10) == (1, 0)
            game = game.shuffle(game.needs_order)
        game = game.deal()
    if game.turns:
        assert Position(game.columns, game.stock, game.discards, rules=Rules(variant)).turns == game.turns


def test_the_stock_is_what_the_table_and_discards_leave():
    dealt = play_on(numbered(1), 40, random.Random(0))
    typed = Position.from_table(dealt.columns, dealt.discards)
    assert dealt.discards
    assert (typed.stock, typed.stock_known) == (tuple(sorted(dealt.stock)), False)
    assert pickle.loads(pickle.dumps(typed)) == typed


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ((7, *VALUES[1:]), "three 1s instead of four; five 7s instead of four"),
        (VALUES[:51], "51 values instead of 52; 15 10s instead of 16"),
        ((11, *VALUES[1:]), "11 can't be a card's value"),
        ((0, True, 2.0, "3", *VALUES[4:]), "0, True, 2.0 and '3' can't be"),
        (None, "not a sequence"),
    ],
)
def test_a_wrong_deck_is_named(values, message):
    with pytest.raises(DealError, match=message):
        Position.deal(values)


@pytest.mark.parametrize(
    ("columns", "discards", "variant", "message"),
    [
        (TABLE[:6], (), "shuffle", "7 columns"),
        ([*TABLE[:6], (1, 3, 4)], (), "shuffle", "no game leaves columns of 2, 2, 2, 2, 2, 2, 3"),
        ([(1, 2, 7), (3, 4, 4), *TABLE[2:]], (), "shuffle", "column 1 still holds 1 2 7"),
        (TABLE, (10, 10), "shuffle", "2 cards that total 20"),
        (TABLE, (10, 10, 9), "shuffle", "3 cards that total 29"),
        (TABLE, (10, 10, 10), "choice", "no discard pile"),
        ([(7, 7), (7, 7), *TABLE[2:]], (), "shuffle", "five 7s"),
        (TABLE, (), "casino", "variant must be one of"),
    ],
)
def test_an_impossible_table_is_refused(columns, discards, variant, message):
    with pytest.raises(DealError, match=message):
        Position.from_table(columns, discards, Rules(variant))


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        (small([()], (1, 2, 7)), ("forced-win", True)),
        (small([()], (1, 2, 3)), ("forced-loss", False)),
        (small([(1,)], (10, 10, 10), "contest"), ("forced-draw", False)),
        (small([(1,)], (10, 10, 10), "shuffle"), ("forced-loss", False)),
        (small([(5, 5)], (10, 1), "shuffle", known=False), ("open", True)),
        (small([(5, 6)], (9, 1, 1), "contest", known=False), ("open", None)),
    ],
)
def test_brute_force_on_games_that_can_be_solved_by_eye(position, expected):
    assert brute_force(Play.start(position)) == expected


def test_the_judges_lines():
    lines = [judge_line("forced-win", 66), judge_line("forced-loss", 182), judge_line("forced-draw", 73)]
    assert lines == ["Win : 66", "Loss: 182", "Draw: 73"]
    with pytest.raises(DealError):
        judge_line("undecided", None)
