"""The default solution: short, with nothing in it that could be left out."""

from itertools import combinations
from statistics import fmean

import pytest

from solver.errors import IllegalMove
from solver.klondike.referee.brute import identity
from solver.klondike.referee.moves import length
from solver.klondike.shortest.solutions import shorten

from ..outside import rows
from .shortest_checks import long_win, padded, swept, tangled_game

RULES = [{"draw": 1}, {"draw": 3}, {"draw": 3, "passes": 3}, {"draw": 2, "worry_back": False}]


def wins(rules, count):
    found = [win for deal in range(1, count + 1) if (win := long_win(f"random:{deal}", **rules))]
    assert len(found) >= count // 3
    return found


def still_wins(position, moves):
    try:
        return position.replay(moves).is_won
    except IllegalMove:
        return False


@pytest.mark.parametrize("rules", RULES)
def test_it_is_a_shorter_win_with_no_pointless_move(rules):
    for position, given in wins(rules, 25):
        moves = shorten(position, given)
        assert moves == shorten(position, given)
        assert length(moves) <= length(given)
        before = [position]
        for move in moves:
            before.append(before[-1].play(move))
        assert before[-1].is_won
        assert len(set(map(identity, before))) == len(before)  # so no trip through the stock is idle
        for (i, there), (j, back) in combinations(enumerate(moves), 2):
            if there.card and there.card == back.card and there.source == back.target:
                assert not still_wins(before[i], moves[i + 1 : j] + moves[j + 1 :])


@pytest.mark.parametrize("rules", RULES)
def test_when_every_beam_fails_the_given_win_is_cleaned_up(rules):
    saved = []
    for position, given in wins(rules, 12):
        moves = shorten(position, given, first_beam=7)  # the last
        assert position.replay(moves).is_won
        saved.append(length(given) - length(moves))
    assert min(saved) >= 0 < max(saved)


def test_at_its_limit_the_given_win_stands():
    position, given = long_win("random:1", draw=3)
    assert shorten(position, given, max_states=10) == given


def test_endings_that_need_worrying_back():
    for seed in range(250):
        position = tangled_game(seed)
        if (shortest := swept(position)) is not None:
            moves = shorten(position, padded(position, seed))
            assert position.replay(moves).is_won and length(moves) <= 1.25 * length(shortest)


@pytest.mark.parametrize("draw", [1, 3])
def test_it_is_near_the_published_lengths(draw):
    ratios = []
    for row in rows("klondike-shortest.tsv")[:60]:
        if (shortest := row[f"draw{draw}"]).isdigit():
            ratios.append(length(shorten(*long_win(row["deal"], draw=draw))) / int(shortest))
    assert fmean(ratios) < 1.12
