"""A few whole games with a real deal behind the screen. real_games.py makes a long run of them."""

import pytest

from solver.klondike import Rules

from .real_games import play_game

GAMES = {
    "only the top card shows": (7, Rules(3), {"top only": 1, "wrong card, undone": 0.1, "link": 0.05}),
    "cards lie buried in the waste": (21, Rules(3), {"mid-game": 1, "other plan": 0.3, "reopened": 0.1}),
    "a redeal was made before": (2, Rules(3, 3), {"mid-game": 1, "wrong passes": 1, "own move": 0.4, "undo": 0.3}),
    "the draw is corrected": (5, Rules(3), {"wrong draw": 1, "wrong card, unnoticed": 0.2}),
}


@pytest.mark.parametrize("name", GAMES)
def test_the_table_stays_true_to_a_real_game(browser, address, name):
    number, rules, chances = GAMES[name]
    did = play_game(browser, address, number, rules=rules, chances=chances)
    assert [what for what in chances if not did[what]] == [], "this game no longer tries all that it should"


@pytest.mark.parametrize(
    ("number", "chances", "what"), [(1, {}, "went back"), (17, {"mid-game": 1}, "entered the deal again")]
)
def test_a_stuck_player_wins_with_undo(browser, address, number, chances, what):
    did = play_game(browser, address, number, rules=Rules(3), chances=chances, way_out=True)
    assert did[what] and did["won"]
