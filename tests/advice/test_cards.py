"""Advice that plays for cards on the foundations."""

import json
import pickle
from contextlib import suppress
from functools import partial
from itertools import product
from statistics import fmean

import pytest

import solver
from benchmarks.starts import play_from, start_of
from solver import DealError, DealWarning
from solver.klondike import Rules
from solver.klondike.advice.sight import blinded, hidden, is_showing
from solver.klondike.referee.brute import reachable

from ..cli.running import run
from ..klondike.games import NINE, random_deal
from ..klondike.tables import table
from .expectimax import Expectimax, TooLarge, small_hidden_game

VEGAS = Rules(3, 3)


def test_every_plan_shows_a_card_or_banks_and_what_is_exact_holds():
    kinds = set()
    for seed in range(150):
        build, empty = NINE[seed % 9 * (seed % 2)]
        position = small_hidden_game(seed, build=build, empty=empty)
        advice = solver.advise(position, goal="cards", trials=seed % 2 * 4)
        cards, end, to_win = advice.cards, position.replay(advice.moves), solver.advise(position, trials=0)
        assert 0 <= cards.low <= cards.mean <= cards.high <= 4 * position.ranks
        assert (advice.chance.high == 0, advice.chance.low == 1) == (to_win.chance.high == 0, to_win.chance.low == 1)
        assert not advice.stuck or to_win.stuck
        with suppress(TooLarge):
            if next(Expectimax().endings(position), None) is None:
                most = max(sum(each.foundations) for each in reachable(position))
                assert cards.low == cards.high == sum(end.foundations) == most, position
                kinds.add("banks" if advice.moves else "over")
            elif is_showing(end):
                kinds.add("shows")
    assert kinds == {"banks", "over", "shows"}


def test_a_known_deal_gets_the_most_cards():
    for number in range(6):
        deal = random_deal(number, VEGAS)
        advice = solver.advise(deal, goal="cards")
        most = solver.solve(deal, most_cards=True).most_cards
        assert advice.cards.low == advice.cards.high == sum(deal.replay(advice.moves).foundations) == most
        assert not solver.advise(deal, goal="cards", played=advice.moves).moves


def test_it_stops_rather_than_give_cards_back_for_nothing():
    """9S could move if 10H came down, but few cards could go up whatever it shows, and 10H would be buried."""
    piles = "?? | 9S", "JS", "?? " * 6 + "| QS", "?? " * 5 + "| 2S", "?? " * 4 + "| 3S", "?? ?? ?? | 4S", "?? ?? | 5S"
    position = table(*piles, waste="AC AD AS 2C 2D 3C 3D 4C 4D 5C 5D 6S 7S 6C", foundations=(0, 0, 10, 0), passes=1)
    assert str(solver.advise(position, trials=0).moves[0]) == "TH F-2"
    advice = solver.advise(position, goal="cards")
    assert (advice.moves, advice.stuck, advice.cards.mean) == ((), False, pytest.approx(10))
    assert str(advice).startswith("Stop here") and "10 cards up" in str(advice)


@pytest.mark.parametrize(("draw", "passes", "worry_back"), list(product([1, 3], [None, 1, 3], [True, False])))
def test_whole_games_end_with_nothing_left_to_send_up(draw, passes, worry_back):
    for number, start in enumerate(["new", "mid-game"]):
        game = start_of(start, number, Rules(draw, passes, worry_back), False)
        played = play_from(partial(solver.advise, goal="cards", trials=2), *game)
        assert len(played.chances) < 50
        assert not [move for move in played.trail.now.legal_moves() if move.target == "F"]


def test_it_gets_more_cards_than_playing_to_win_and_about_as_many_as_it_says():
    games = [start_of("new", number, Rules(1, 1), False) for number in range(24)]
    quick_cards, quick = (partial(solver.advise, goal=goal, trials=0) for goal in ("cards", "win"))
    ups = [[sum(play_from(each, *game).trail.now.foundations) for game in games] for each in (quick_cards, quick)]
    assert sum(a > b for a, b in zip(*ups, strict=True)) > sum(a < b for a, b in zip(*ups, strict=True))
    assert fmean(quick_cards(hidden(*game)).cards.mean for game in games) == pytest.approx(fmean(ups[0]), abs=3)


@pytest.mark.parametrize("trials", [0, 5])
def test_a_card_that_is_yet_to_be_named_gets_a_score_but_no_moves(trials):
    deal = random_deal(1, VEGAS).seen()
    for position in (deal.play("draw"), deal.play("AD 7-F")):
        advice = solver.advise(position, goal="cards", trials=trials)
        assert (advice.moves, advice.stuck) == ((), False)
        assert 1 < advice.cards.mean < 52
        assert "Write in which card it is" in str(advice)


def test_the_answer_has_the_score():
    ran = run("advise", "random:3", "--draw", 3, "--vegas", "--hide-stock", "--goal", "Cards", "--trials", 9, "--json")
    advice = solver.advise(random_deal(3, VEGAS).seen(), goal="cards", trials=9)
    assert json.loads(ran.stdout)["cards"] == advice.to_dict()["cards"]
    assert list(advice.to_dict()["cards"]) == ["mean", "low", "high"]
    assert f"${abs(5 * advice.cards.mean - 52):.2f}" in str(advice)
    assert pickle.loads(pickle.dumps(advice)) == advice
    assert "cards" not in solver.advise(blinded(random_deal(3, VEGAS)), goal=None, trials=0).to_dict()


def test_a_wrong_goal_is_refused_and_one_for_another_game_is_named():
    with pytest.raises(DealError, match="goal must be one of win, cards, not 'money'"):
        solver.advise("random:1", goal="money")
    with pytest.warns(DealWarning, match="goal is ignored"):
        solver.advise("random:1", game="10-20-30", goal="cards", trials=1)
