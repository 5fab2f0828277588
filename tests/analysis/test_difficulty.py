import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.cards import DECK, UNSEEN
from solver.errors import DealError
from solver.kernel.limits import Budget
from solver.klondike import Pile, Position, Rules
from solver.klondike.analysis import difficulty as rating
from solver.klondike.analysis.player import play_game
from solver.options import checked
from tests.klondike.games import small_games

from .deals import ALL_RULES, full_deal


def difficulty(position, budget=None, **options):
    return rating.difficulty(position, checked(options), budget or Budget())


def with_hidden_cards_shuffled(start, seen, rng):
    """`start`, with the cards that are not among `seen` changing places."""
    hidden = [card for card in start.cards() if card not in seen]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    piles = [Pile([swap.get(card, card) for card in down], up) for down, up in start.piles]
    return replace(start, piles=piles, stock=[swap.get(card, card) for card in start.stock])


def face_up(position):
    return {card for pile in position.piles for card in pile.up} | set(position.waste[-1:])


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_choices_do_not_depend_on_cards_not_yet_seen(rules):
    rng = random.Random(1)
    diverged = 0
    for seed in range(12):
        start = full_deal(seed, rules)
        moves = play_game(start, seed, 0)
        position, seen = start, face_up(start)
        for count, move in enumerate(moves[:60], 1):
            if count % 5 == 1:
                other = play_game(with_hidden_cards_shuffled(start, seen, rng), seed, 0)
                assert other[:count] == moves[:count]
                diverged += other != moves
            position = position.play(move)
            seen |= face_up(position)
    assert diverged > 20  # the shuffles did change the games, later on


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_score_is_the_share_of_games_that_the_referee_calls_lost(rules):
    for seed in range(8):
        start = full_deal(seed, rules)
        lost = [not start.replay(play_game(start, 7, trial)).is_won for trial in range(8)]
        score = difficulty(start, trials=8, seed=7)
        assert 0.995 < score <= 1 if all(lost) else score == sum(lost) / 8


@given(small_games(), st.integers(0, 2**64 - 1))
def test_referee_accepts_games_from_any_position(start, seed):
    won = start.replay(play_game(start, seed, 0)).is_won
    assert round(difficulty(start, trials=1, seed=seed)) == (not won)


def test_player_is_sensible_and_scores_are_spread():
    for draw, least_won in ((1, 0.4), (3, 0.1)):
        scores = [difficulty(full_deal(seed, Rules(draw)), trials=40) for seed in range(100)]
        assert 1 - sum(scores) / len(scores) > least_won
        assert sum(0 < score < 0.995 for score in scores) > 30


def test_seed_fixes_the_score():
    deals = [full_deal(seed, Rules(3)) for seed in range(6)]
    scores = [difficulty(deal) for deal in deals]
    assert scores[:2] + scores[4:] == [0.4, 0.99586, 0.99946, 0.265]
    assert scores == [difficulty(deal, trials=0) for deal in deals]
    assert scores != [difficulty(deal, seed=1) for deal in deals]


def test_a_million_passes_do_not_make_a_long_game():
    assert len(play_game(full_deal(0, Rules(3, 1_000_000)), 0, 0)) < 1000


def test_limit_ends_a_long_series_but_not_the_default_one():
    deal, stopped = full_deal(1, Rules(3)), Budget()
    stopped.stop()
    assert difficulty(deal, budget=stopped, trials=201) is None
    assert difficulty(deal, budget=stopped) == difficulty(deal)
    assert stopped.states == 0


def test_interrupt_ends_a_long_series():
    def interrupt(states):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        difficulty(full_deal(1, Rules()), trials=10**9, budget=Budget(progress=interrupt))


@pytest.mark.parametrize(
    ("position", "options", "message"),
    [
        (Position.deal([*DECK[:-1], UNSEEN]), {}, "every card"),
        ("random:1", {}, "not a Klondike position"),
        (Position.deal(DECK), {"trials": -1}, "trials"),
        (Position.deal(DECK), {"seed": 2**64}, "seed"),
    ],
)
def test_bad_input_is_refused(position, options, message):
    with pytest.raises(DealError, match=message):
        difficulty(position, **options)
