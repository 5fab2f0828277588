"""Advice for a player who knows more than a new deal shows, and reviews of what it said."""

import random

import pytest

import solver
from benchmarks.starts import play_from, start_of
from solver.klondike import Rules
from solver.klondike.advice import to_win
from solver.klondike.advice.sight import hidden

from ..klondike.games import random_deal


def ceiling(position):
    rng, unseen = random.Random(1), position.unseen
    return sum(solver.is_winnable(position.filled(rng.sample(unseen, len(unseen)))) for _ in range(150)) / 150


def test_the_chance_stays_under_that_of_a_player_who_sees_all(monkeypatch):
    positions = [hidden(*start_of("deep", number, Rules(3), True)) for number in range(30)]
    positions = [(position, ceiling(position)) for position in positions if len(position.unseen) > 6]

    def excess():
        return max(solver.advise(position, trials=0).chance.share - most for position, most in positions)

    assert excess() < 0.05
    monkeypatch.setattr(to_win, "under_ceiling", lambda _position, odds, *_: odds)
    assert excess() > 0.1


@pytest.mark.parametrize("options", [{"trials": 0}, {"trials": 6, "seed": 3}])
def test_a_review_has_the_chances_that_the_advice_gave(options):
    deal, played, given = random_deal(6, Rules(3)), [], {}

    def player(position):
        advice = solver.advise(position, **options)
        given[len(played)] = advice.chance.share
        played.extend(advice.moves if len(given) < 8 else ())
        return advice.moves if len(given) < 8 else ()

    play_from(player, *start_of("new", 6, deal.rules, True))
    review = solver.analyze(deal, played=played, blind=True, **options).review
    assert {at: review.chances[at] for at in given} == given
    assert set(review.chances) == set(given.values())
    assert review.costs == ()
