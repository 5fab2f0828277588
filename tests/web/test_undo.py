"""Advice with Undo on the card table, and games that keep the moves that were taken back."""

import pytest

import solver
from solver import UNSEEN, DealError
from solver.klondike import UNDO
from solver.klondike.referee.trail import Trail
from solver.klondike.words.listing import describe_going_back

from .real_player import read_going_back
from .tables import PHONE, position_of
from .test_answers import ask, opened, random_game, saved
from .test_table import FIRST, copied


def advised(game):
    """The game after all of the quick advice, with the last outlook. Each question hides the cards yet to show."""
    deal = position_of(game | {"at": 0})
    while True:
        position = ask("table", game=game)["view"]["position"]
        trail, seen = Trail(deal), set(deal.seen().cards())
        for move in map(solver.Move.parse, game["moves"]):
            seen.update(trail.now.shown_by(move))
            trail.play(move)
        assert set(solver.parse(position).cards()) <= seen | {UNSEEN} or len(seen - {UNSEEN}) == 51
        (plan, *_) = ask("advice", position=position, goal="win", isQuick=True, mayUndo=game.get("mayUndo"))["plans"]
        if not plan["moves"]:
            return game, plan["outlook"]
        game = game | {"moves": game["moves"] + plan["moves"], "at": game["at"] + len(plan["moves"])}


@pytest.mark.parametrize("number", [1, 2, 5, 8])
def test_a_dealt_game_is_won_with_undo_if_it_can_be_won(number):
    deal = solver.parse(f"random:{number}", draw=3)
    stuck, _ = advised(opened(deal))
    assert not position_of(stuck).is_won, "this deal no longer needs Undo"
    game, outlook = advised(stuck | {"mayUndo": True})
    assert position_of(game).is_won == solver.is_winnable(deal) == (outlook["headline"] != "Lost, even with Undo")
    reply = ask("table", game=game)
    assert opened(reply["view"]["text"]) == reply["game"]


def test_a_saved_game_keeps_the_cards_of_a_line_that_was_taken_back():
    text = copied(FIRST, ["AD 7-F", "draw"]) + "\nundo x2\ndraw"
    game = opened(text)
    assert (game["moves"], game["known"]["7C"]) == (["AD 7-F", "draw", "undo", "undo", "draw"], 1)
    assert str(position_of(game).piles[6].down[-1]) == "7C"
    again = ask("table", game=game)["view"]["text"]
    assert opened(again) == game and solver.parse(again) == solver.parse(text)
    with pytest.raises(DealError, match="moves that stand"):
        ask("review", game=game)


def test_a_move_that_no_longer_fits_goes_with_its_undo():
    game = opened(saved(solver.parse("random:1"), ["AD 7-F", "draw x24", "redeal", "undo"]))
    assert ask("table", game=game | {"rules": {"passes": 1}})["game"]["moves"] == ["AD 7-F"] + ["draw"] * 24
    assert ask("table", game=game | {"moves": ["undo", "draw"]})["game"]["moves"] == ["draw"]


def test_a_plan_stops_at_a_card_that_was_left_unnamed_in_a_draw():
    """The player sees all three cards of a draw, but answered "I don't know" for one that they had mistyped."""
    deal = solver.parse("random:82", draw=3)
    game = opened(copied(deal, ["draw"] * 8).replace(f" {deal.stock[7]} ", " ?? "))
    text = ask("table", game=game | {"mayUndo": True})["view"]["position"]
    (plan,) = ask("advice", position=text, goal="win", isQuick=True, mayUndo=True, isTopOnly=False)["plans"]
    assert plan["due"] and plan["upto"] == len(plan["moves"])


def test_the_words_lead_back_to_the_right_table_from_any_line():
    for number in range(20):
        deal, moves = random_game(number, 120, draw=3, passes=9)
        line = tuple(Trail(deal, moves).positions)
        for point in range(1, len(moves), 3):
            assert read_going_back(describe_going_back(line[point], moves[point:]), line)[-1] == line[point]


def test_the_way_out_lasts_through_a_link_and_the_review_says_what_it_leaves_out(playing, visit):
    stuck, _ = advised(opened(FIRST))
    player = playing(copied(FIRST, stuck["moves"]), 375, 553, **PHONE)
    player.tap("#way-out", "#undo")
    assert player.text("#status h1") == "This game is lost"
    player.tap("#way-out")
    title, step = player.text("#status h1"), player.text("#plan [aria-current]")
    assert title.endswith("% with Undo") and step.startswith(("Take back", "Start the deal again"))

    player.tap("#tab-game")
    other = type(player)(visit(url=player.page.input_value("#link")))
    other.page.wait_for_selector("#plan")
    assert (other.text("#status h1"), other.text("#plan [aria-current]")) == (title, step)
    other.tap("#plan li button")
    back = other.game["moves"].count(str(UNDO))
    assert back and other.game["moves"][:-back] == stuck["moves"]
    other.assert_shows()
    other.tap("#tab-review")
    assert "took back are left out" in other.text("#verdict") and other.text("#name") == "without Undo"
    assert other.page.locator("#frames li").count() == len(stuck["moves"]) - back + 1
