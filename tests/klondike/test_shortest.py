"""Shortest wins: exact against the referee, and honest at a limit."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

from solver.cards import DECK, UNSEEN
from solver.errors import DealError
from solver.kernel.limits import Budget
from solver.klondike import Pile, Position, Rules
from solver.klondike.referee.moves import length
from solver.klondike.shortest.solutions import find_shortest, shorten

from ..outside import rows
from .games import small_games
from .shortest_checks import (
    check_against_next_moves,
    check_against_plain_search,
    detours,
    long_win,
    padded,
    swept,
    tangled_game,
)


@settings(max_examples=100)
@given(small_games().filter(lambda position: position.ranks < 5))
def test_small_games_agree_with_a_plain_search(position):
    check_against_plain_search(position)


def test_no_legal_move_leads_to_a_shorter_win():
    games = [tangled_game(seed) for seed in range(3000)]
    wins = [detours(game, moves) for game in games if (moves := check_against_next_moves(game))]
    assert sum(worry_backs > 0 for worry_backs, _ in wins) > 50
    assert sum(shifts > 0 for _, shifts in wins) > 200


def test_a_cheaper_state_with_fewer_redeals_left_does_not_dominate():
    deck = list(DECK[:28])
    random.Random(2080).shuffle(deck)
    position = Position.deal(deck, Rules(draw=3, passes=2), piles=4, ranks=7)
    assert length(check_against_next_moves(position)) == 50  # 52 if it did


def test_a_padded_win_is_brought_down_to_the_shortest():
    shortened = 0
    for seed in range(250):
        position = tangled_game(seed)
        if (shortest := swept(position)) is not None:
            moves = padded(position, seed)
            best = find_shortest(position, moves, Budget())
            assert position.replay(best.moves).is_won
            assert (length(best.moves), best.lower_bound, best.optimal) == (length(shortest), length(shortest), True)
            shortened += length(moves) > length(shortest)
    assert shortened > 60


@pytest.mark.parametrize(("deal", "draw"), [(1, 1), (3, 1), (8, 1), (1, 3), (2, 3), (8, 3)])
def test_published_lengths(deal, draw):
    published = int(rows("klondike-shortest.tsv")[deal - 1][f"draw{draw}"])
    position, moves = long_win(f"ksolve:{deal}", draw=draw)
    best = find_shortest(position, moves, Budget())
    assert position.replay(best.moves).is_won
    assert (length(best.moves), best.optimal) == (published, True)


def test_house_rules_never_make_a_win_shorter():
    lengths = []
    for rules in {}, {"worry_back": False}, {"worry_back": False, "passes": 3}:
        position, moves = long_win("random:7", draw=3, **rules)
        best = find_shortest(position, moves, Budget())
        assert best.optimal and position.replay(best.moves).is_won
        lengths.append(length(best.moves))
    assert lengths == sorted(lengths)


@pytest.mark.parametrize(
    ("limit", "values"), [("max_states", [0, 300, 3000, 30_000]), ("memory", [0, 30_000, 300_000])]
)
def test_a_limit_leaves_a_true_bound_and_the_best_line(limit, values):
    position, moves = long_win("random:2", draw=1)
    shortest = length(find_shortest(position, moves, Budget()).moves)
    results = [find_shortest(position, moves, Budget(**{limit: value})) for value in values]
    for best in results:
        assert position.replay(best.moves).is_won
        assert not best.optimal and best.lower_bound < shortest <= length(best.moves) <= length(moves)
    assert results[0].moves == moves
    assert results[0].lower_bound < results[-1].lower_bound and length(results[-1].moves) < 1.25 * shortest


def test_a_stop_and_an_interrupt():
    position, moves = long_win("random:1", draw=3)
    stopped = Budget()
    stopped.stop()
    assert find_shortest(position, moves, stopped)[::2] == (moves, False)

    def interrupt(states):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        find_shortest(position, moves, Budget(progress=interrupt))


def test_a_won_position_needs_no_moves():
    won = Position((Pile(),), foundations=(13, 13, 13, 13))
    assert find_shortest(won, (), Budget()) == ((), 0, True)
    assert shorten(won, ()) == ()


def test_unseen_cards_are_refused():
    position, moves = long_win("random:1", draw=3)
    with pytest.raises(DealError, match="needs every card"):
        find_shortest(replace(position, stock=(UNSEEN, *position.stock[1:])), moves, Budget())
