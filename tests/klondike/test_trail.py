"""`undo` among the moves played."""

import random
from pathlib import Path

import pytest

import solver
from solver import DealError, IllegalMove
from solver.cards import names
from solver.klondike import DRAW, UNDO, Move
from solver.klondike.advice.sight import hidden
from solver.klondike.referee.trail import Trail
from solver.klondike.words.reading import read_moves

from ..cli.running import run
from .games import small_game

DEAL = solver.parse("random:19", draw=3)
LOSING = "5S 3-5, 2S 2-1, draw, AH W-F, 2H 4-F, 8S 4-3"


@pytest.mark.parametrize("seed", range(150))
def test_every_position_has_just_the_cards_that_have_been_seen(seed):
    rng, line = random.Random(seed), [small_game(seed)]
    secret = {*line[0].stock, *line[0].waste[:-1], *(card for pile in line[0].piles for card in pile.down)}
    trail = Trail(hidden(line[0], secret))
    for _ in range(40):
        if line[1:] and rng.random() < 0.3:
            line.pop()
            trail.play(UNDO)
        elif moves := line[-1].legal_moves():
            move = rng.choice(moves)
            shown = line[-1].shown_by(move)[rng.choice([0, -1]) :]
            trail.play(Move.parse(f"{move} = {names(shown)}") if secret.intersection(shown) else move)
            line.append(line[-1].play(move))
            secret.difference_update(shown)
        assert [each.deduced() for each in trail.in_hindsight()] == [hidden(each, secret).deduced() for each in line]


@pytest.mark.parametrize("text", ["undo x2", "UNDO*2", "Undo, undo", "undo\r\n\r\nundo", "undo ×2", '["undo", "undo"]'])
def test_the_ways_to_write_it(text):
    assert read_moves(text) == (UNDO, UNDO)


def test_a_long_line_is_taken_back_in_one_word():
    assert solver.parse(DEAL, played="draw x8, redeal, " * 12 + "undo x108") == DEAL


def test_a_card_that_was_shown_stays_known():
    start, card = DEAL.seen(), DEAL.piles[2].down[-1]
    now = solver.parse(start, played=f"5S 3-5 = {card}, undo")
    assert (now.piles[2].down[-1], set(start.unseen) - set(now.unseen)) == (card, {card})
    assert solver.parse(start, played=f"5S 3-5 = {card}, undo, 5S 3-5") == now.play("5S 3-5")
    with pytest.raises(IllegalMove, match=f"move 3, .* this move shows {card}"):
        solver.parse(start, played=f"5S 3-5 = {card}, undo, 5S 3-5 = {now.unseen[0]}")


def test_what_cannot_be_taken_back():
    with pytest.raises(IllegalMove, match="move 3, undo: there is no move left to take back"):
        solver.parse(DEAL, played="draw, undo x2")
    with pytest.raises(IllegalMove, match="Give the whole game as the moves played"):
        DEAL.play(DRAW).play("undo")
    with pytest.raises(DealError, match="undo shows no card"):
        solver.parse(DEAL, played="draw, undo = 2C")


def test_a_saved_game_keeps_its_undos_and_further_ones_reach_into_it():
    saved = f"{DEAL}moves:\n{LOSING}\nundo\ndraw\n"
    assert solver.parse(saved) == solver.parse(DEAL, played=LOSING.replace("8S 4-3", "draw"))
    assert solver.parse(saved, played="undo x6") == DEAL
    with pytest.raises(DealError, match=r":\d+: undo: there is no move left"):
        solver.parse(f"{DEAL}moves:\nundo\n")


def test_only_the_moves_that_stand_are_verified_and_reviewed():
    win = solver.solve(DEAL)
    played = [*LOSING.split(", "), "undo x6", *win.moves]
    assert solver.verify(DEAL, played).endswith(f"length is {win.length}.")
    review = solver.analyze(DEAL, played=played, quick=True).review
    assert (review.moves, review.fatal_move) == (win.moves, None)


def test_a_blind_review_counts_what_was_learnt_as_luck(tmp_path):
    found = solver.analyze(DEAL, played=f"{LOSING}, undo x6, 5S 3-5, draw", blind=True, quick=True)
    knowing = solver.parse(found.deal)
    assert len(knowing.unseen) == len(DEAL.seen().unseen) - 24 - 4
    assert found.review.moves == read_moves("5S 3-5, draw")
    assert found.review.chances[0] == solver.advise(knowing, trials=0).chance.share
    (moves := tmp_path / "moves.txt").write_text(f"{LOSING}, undo, draw")
    ran = run(
        "analyze", "random:19", "--draw", 3, "--blind", "--quick", "--played", moves, "--html", tmp_path / "a.html"
    )
    assert ran.exit_code == 0
    assert "<script" in Path(tmp_path / "a.html").read_text("utf-8")
