"""A game that goes on without retyping: moves with the cards that they showed, advice on them, and their review."""

import json
import pickle
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

import solver
from solver import UNSEEN, IllegalMove, Move
from solver.cards import names
from solver.klondike import DRAW, Pile
from solver.klondike.words.reading import read_moves

from ..cli.running import run

DATA = Path(__file__).parents[2] / "data"


DEAL = solver.parse("random:1", draw=3)
START = DEAL.seen()


def advised_game(deal):
    """The moves of quick advice, followed to the end with real cards, each with what it showed."""
    start = seen = deal.seen()
    played = []
    while moves := solver.advise(start, played=played, trials=0).moves:
        for move in moves:
            shown = [
                card for card, known in zip(deal.shown_by(move), seen.shown_by(move), strict=True) if known == UNSEEN
            ]
            played.append(f"{move} = {names(shown)}" if shown else str(move))
            deal, seen = deal.play(move), seen.play(played[-1])
    return played, deal


@pytest.mark.parametrize("text", ["7C 7-2 = 2C", "draw = 5S 7D 3H", "draw = ?? ?? 3H"])
def test_a_move_with_its_cards_reads_back(text):
    move = Move.parse(text)
    assert str(move) == str(pickle.loads(pickle.dumps(move))) == text
    assert move == Move.parse(text.partition("=")[0])


def test_moves_with_their_cards_as_typed():
    text = "AD 7-F = 7C\ndraw=5s, 7d, 3h\n8H 2-5 = A♠, AS 2-F, draw x2\n"
    expected = ["AD 7-F = 7C", "draw = 5S 7D 3H", "8H 2-5 = AS", "AS 2-F", "draw", "draw"]
    assert list(map(str, read_moves(text, START))) == expected


def test_the_cards_shown_take_their_places():
    position = START.replay(["AD 7-F = 7C", "draw = 5S 7D 3H", "draw = AH", "AH W-F = 4S"])
    assert names(position.piles[6].up) == "7C"
    assert names(position.waste) == "5S 7D 3H ?? 4S"
    assert DEAL.replay(["AD 7-F = 7C", "draw = 3H"]) == DEAL.replay(["AD 7-F", "draw"])


@pytest.mark.parametrize(
    ("position", "move", "message"),
    [
        (START, "AD 7-F = 5C", "5C has been seen elsewhere"),
        (START, "draw = 5S 5S 3H", "5S has been seen elsewhere"),
        (START, "AD 7-F = 7C 2C", r"shows \?\?$"),
        (START, "draw = 5S 7D", r"shows \?\? \?\? \?\?"),
        (DEAL, "AD 7-F = 2C", "shows 7C"),
        (DEAL, "draw = 3H 7D 5S", "shows 5S 7D 3H"),
        (DEAL.play("8H 2-5"), "AS 2-F = 2C", "shows no card"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_cards_that_cannot_have_shown(position, move, message):
    with pytest.raises(IllegalMove, match=message):
        position.play(move)


@pytest.mark.parametrize("rules", [{"draw": 1}, {"draw": 3}, {"draw": 3, "vegas": True}], ids=str)
def test_advice_is_followed_to_the_end_and_reviewed(rules):
    for number in range(2):
        deal = solver.parse(f"random:{number}", **rules)
        played, end = advised_game(deal)
        assert end.is_won or solver.advise(deal.seen(), played=played).stuck
        analysis = solver.analyze(deal.seen(), played=played)
        review = analysis.review
        assert (analysis.verdict, analysis.undecided, len(review.chances)) == ("open", (), len(played) + 1)
        assert review.chances[-1] == end.is_won
        assert review.costs == ()
        assert review.luck == pytest.approx(review.chances[-1] - review.chances[0])
        assert json.loads(json.dumps(analysis.to_dict()))["review"]["moves"] == played


def test_a_review_blames_the_move_and_not_the_luck():
    moves = (DATA / "played.txt").read_text().splitlines()[1:7]
    deal = solver.parse("random:19", draw=3)
    piles = [*deal.piles[:5], *(Pile((UNSEEN, *down[1:]), up) for down, up in deal.piles[5:])]
    seen = replace(deal, piles=tuple(piles))
    review = solver.analyze(seen, played=moves).review
    assert [(cost.number, cost.cost) for cost in review.costs] == [(6, 1.0)]
    assert review.luck == 0
    assert "Move 6, 8S 4-3, cost 100 points" in str(review)
    ways = [seen.filled(cards) for cards in permutations(seen.unseen)]
    assert [solver.is_winnable(way, played=moves[:count]) for count in (5, 6) for way in ways] == [1, 1, 0, 0]


def test_a_limit_leaves_a_review_undecided():
    analysis = solver.analyze(START, played=["draw = 5S 7D 3H", DRAW], timeout=1e-9)
    assert (analysis.verdict, analysis.undecided, analysis.review.chances) == ("undecided", ("review",), None)


def test_default_blind_advice_is_the_same_whatever_lies_face_down():
    down = [card for pile in DEAL.piles for card in pile.down]
    shuffled = replace(START, stock=DEAL.stock).filled(reversed(down))
    advice = solver.advise(DEAL, blind=True)
    assert advice == solver.advise(shuffled, blind=True) == pickle.loads(pickle.dumps(advice))
    assert not any(card.face in str(advice) for card in down)


def test_the_command_says_how_to_go_on(tmp_path):
    first = run("advise", DATA / "unseen.txt").stdout
    assert "2♣ from pile 7 to the foundation, turning up a card" in first
    assert "    2C 7-F = ??\n" in first
    (tmp_path / "moves.txt").write_text("2C 7-F = 2S\n")
    advice = json.loads(run("advise", DATA / "unseen.txt", "--played", tmp_path / "moves.txt", "--json").stdout)
    assert solver.parse(advice["position"]) == solver.load(DATA / "unseen.txt", played=["2C 7-F = 2S"])
    assert advice["chance"].keys() == {"share", "low", "high", "trials"}
    assert "Write in which card it is" in run("advise", DATA / "unseen.txt", "--played", "-", input="2C 7-F").stdout
    assert "solve advise" in run(DATA / "unseen.txt", "--trials", 10).stdout


def test_what_advise_refuses():
    ran = run("advise", "random:1", "--max-states", 1)
    assert (ran.exit_code, ran.stdout) == (3, "")
