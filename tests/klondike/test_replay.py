"""The compiled referee must judge every move as the plain one does."""

import random
from itertools import product

import pytest

from solver.cards import DECK, UNSEEN
from solver.formats.numbered import decks
from solver.klondike import DRAW, REDEAL, Move, Rules
from solver.klondike.advice.sight import blinded
from solver.klondike.referee.binding import count_legal, wins
from solver.klondike.referee.position import dealt

from .games import NINE, random_deal, small_game

PLACES = "1234567WFS"


@pytest.mark.parametrize(("build", "empty"), NINE)
def test_the_two_referees_allow_the_same_moves(build, empty):
    rng, won = random.Random(build + empty), 0
    full = random_deal(1, Rules(3, 2, True, build, empty))
    for start in [full, blinded(full), *(small_game(seed, build=build, empty=empty) for seed in range(12))]:
        position, played = start, []
        while (legal := position.legal_moves()) and len(played) < 60:
            # Every move of one card, and one of each other card; from the start, and from where the game now is.
            card = rng.choice([rng.choice(legal).card, *rng.sample([*DECK[: 4 * start.ranks], UNSEEN, None], 1)])
            tried = [Move(card, *places) for places in product(PLACES, PLACES) if rng.random() < 0.3]
            tried += [move._replace(card=rng.choice(DECK)) for move in legal]
            for move in [*legal, *tried, DRAW, REDEAL]:
                assert count_legal(start, [*played, move]) == len(played) + (move in legal), (position, move)
                assert count_legal(position, [move]) == (move in legal), (position, move)
            played.append(rng.choice([move for move in legal if move.target == "F" and rng.random() < 0.9] or legal))
            position = position.play(played[-1])
            assert wins(start, played) == position.is_won
            won += position.is_won
    assert won


def test_a_checked_deck_is_dealt_like_any_other():
    assert dealt(decks("random", 7, 1), Rules(3, 2)) == random_deal(7, Rules(3, 2))
