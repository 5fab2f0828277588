"""Cards, moves and positions: from text, to and from plain JSON, and made of other kinds of value."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

import solver
from solver import UNSEEN, Card, DealError, IllegalMove, Move, klondike, ten_twenty_thirty
from solver.cards import DECK
from solver.klondike import DRAW, REDEAL

from .klondike.games import small_games

DATA = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize("name", ["TH", "10h", "h10", " T♥ ", "10 ♥️", "Ten of Hearts"])
def test_a_card_from_its_name(name):
    assert Card.parse(name) == Card(10, "H")


def test_every_card_reads_back():
    assert [Card.parse(str(card)) for card in (*DECK, UNSEEN)] == [*DECK, UNSEEN]
    assert [Card.parse(card.face) for card in (*DECK, UNSEEN)] == [*DECK, UNSEEN]


@pytest.mark.parametrize("name", ["", "1", "TH 9S", "14S", "joker"])
def test_a_word_that_is_no_card_is_told_of_unseen_ones(name):
    with pytest.raises(DealError, match=r"is not a card.*\?\?"):
        Card.parse(name)


@pytest.mark.parametrize("parts", [(1, "spades"), (1, "s"), ("A", "♠"), ("ace", "Spades"), (np.int64(1), "S")], ids=str)
def test_a_card_of_other_names_is_the_same_card(parts):
    assert (str(Card(*parts)), type(Card(*parts).rank)) == ("AS", int)


@pytest.mark.parametrize("parts", [(1, "swords"), (1.5, "S"), (None, "S"), (1, None), (True, "S")], ids=str)
def test_what_is_no_card_is_refused_when_it_is_made(parts):
    with pytest.raises(DealError, match="is no card"):
        Card(*parts)


@pytest.mark.parametrize("parts", [(14, "H"), (0, "H"), (-1, "H"), (5, "?"), (0, "h"), (np.int64(0), "H")], ids=str)
def test_a_rank_out_of_range_is_refused(parts):
    with pytest.raises(DealError, match="is no card"):
        Card(*parts)


def test_a_move_from_its_text_or_from_numbers():
    ace_up = Move(Card(1, "D"), "7", "F")
    assert Move.parse("a♦ 7 -> f") == Move(Card(1, "D"), 7, "f") == Move("AD", np.int8(7), "F") == ace_up
    assert [Move.parse(str(move)) for move in (ace_up, DRAW, REDEAL)] == [ace_up, DRAW, REDEAL]
    start = solver.parse("random:1")
    assert start.replay(["AD 7-F", DRAW, "draw"]) == start.play(ace_up).play(DRAW).play(DRAW)


@pytest.mark.parametrize("text", ["", "AD", "AD 7-W", "?? 1-2", "draw draw", "XX 1-2", None])
def test_an_unreadable_move_is_not_called_illegal(text):
    with pytest.raises(DealError) as raised:
        Move.parse(text)
    assert not isinstance(raised.value, IllegalMove)


@given(small_games())
def test_a_klondike_position_reads_back_from_json(position):
    assert klondike.Position.from_dict(json.loads(json.dumps(position.to_dict()))) == position


@pytest.mark.parametrize("name", ["unseen.txt", "midgame.txt", "ten-twenty-thirty.txt", "ten-twenty-thirty-table.txt"])
def test_the_samples_read_back_from_json(name):
    position = solver.load(DATA / name)
    assert type(position).from_dict(json.loads(json.dumps(position.to_dict()))) == position


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, '"version" must be 1'),
        ({"game": "10-20-30"}, "must be 'klondike'"),
        ({"stok": []}, "no key 'stok'"),
        ({"rules": {"draws": 3}}, "no key 'draws'"),
        ({"rules": {"draw": 0}}, "draw must be"),
        ({"piles": [["AS"]]}, "not the JSON of a position"),
        ({"piles": [{"face_up": ["AS"]}]}, "no key 'face_up'"),
        ({"stock": [7]}, "not a card's name"),
        ({"stock": None}, "not the JSON of a position"),
        ({"waste": ["AS"]}, "AS twice"),
    ],
    ids=str,
)
def test_wrong_json_is_refused(change, message):
    with pytest.raises(DealError, match=message):
        klondike.Position.from_dict(solver.parse("random:1").to_dict() | change)


def test_numpy_numbers_are_numbers():
    options = {"draw": np.int64(3), "passes": np.uint8(3), "worry_back": np.True_, "seed": np.int32(1)}
    result = solver.solve("random:1", **options, timeout=np.float32(60), max_states=np.int64(10**6))
    assert json.loads(json.dumps(result.to_dict()))["rules"] == {"draw": 3, "passes": 3, "worry_back": True}
    tens = solver.parse("random:1", game="10-20-30")
    assert json.dumps(ten_twenty_thirty.Position.deal(np.array(tens.stock)).to_dict()) == json.dumps(tens.to_dict())


def test_importing_solver_is_enough_for_every_name():
    program = "import solver; solver.page.solution_page; solver.klondike.Rules; solver.ten_twenty_thirty.Position"
    subprocess.run([sys.executable, "-c", f"{program}; solver.analysis.Mark"], check=True)


def test_a_move_cannot_be_changed_and_keeps_what_it_showed_to_itself():
    shown = Move.parse("draw = 5S")
    for name in ("card", "shown", "notation", "other"):
        with pytest.raises(AttributeError):
            setattr(DRAW, name, None)
    assert (str(DRAW), DRAW.shown, shown) == ("draw", (), DRAW)
    assert str(pickle.loads(pickle.dumps(shown))) == "draw = 5S"


def test_replay_says_where_a_whole_text_of_moves_goes():
    with pytest.raises(DealError, match="played="):
        solver.load("random:1").replay("draw, draw")
