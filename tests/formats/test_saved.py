"""A saved game: a position, a line `moves:`, and the moves."""

import json
from pathlib import Path

import pytest

import solver
from solver import DealError
from solver.formats.saved import MAX_PLAYED

from ..cli.running import run

DATA = Path(__file__).parents[2] / "data"
DEAL = solver.parse("random:19", draw=3)
MOVES = (DATA / "played.txt").read_text()
SAVED = f"{DEAL}moves:\n{MOVES}"
END = solver.parse(DEAL, played=MOVES)
FIRST_MOVE = len(str(DEAL).splitlines()) + 2


@pytest.mark.parametrize(
    "text",
    [
        SAVED,
        SAVED.upper(),
        SAVED.replace("8S 4-3", "\x1b[1m8S\x1b[0m 4-3"),
        SAVED.lower().rstrip(),
        "\ufeffMy game\r\n\r\n" + SAVED.replace("\n", "\r\n\r\n"),
        SAVED.replace("moves:", "  Moves :  # so far"),
        SAVED.replace("moves:\n", "moves,,\n"),
        f"{DEAL}moves: {', '.join(map(str, solver.analyze(DEAL, played=MOVES, quick=True).review.moves))}",
        f"draw: 3\nrandom:19\nmoves:\n{MOVES}",
        f"{solver.write(DEAL, 'deck')}moves:\n{MOVES}",
    ],
    ids=range(10),
)
def test_the_position_is_the_one_after_the_moves(text):
    assert solver.parse(text) == END


def test_the_commands_read_it_and_analyze_reviews_it(tmp_path):
    (path := tmp_path / "game.txt").write_text(SAVED)
    assert solver.parse(run("show", path).stdout) == END
    assert json.loads(run(path, "--json").stdout)["verdict"] == "unwinnable"
    assert "Move 6 of 8, 8S 4-3, lost the game." in run("analyze", path, "--quick").stdout


@pytest.mark.parametrize("more", ["", "draw\n", "draw x2\n"])
def test_further_moves_go_on_from_the_saved_ones(tmp_path, more):
    (game := tmp_path / "game.txt").write_text(SAVED)
    (played := tmp_path / "more.txt").write_text(more)
    whole = solver.analyze(DEAL, played=MOVES + more, quick=True)
    for analysis in (
        solver.analyze(game, played=played, quick=True),
        solver.analyze(next(solver.load_all(game, played=played)), quick=True),
    ):
        assert (analysis.winnable, analysis.review) == (True, whole.review)
    assert "Move 6 of " in run("analyze", game, "--played", played, "--quick").stdout
    end = DEAL.replay(whole.review.moves)
    assert solver.parse(run("show", game, "--played", played).stdout) == end
    assert solver.advise(game, played=played, trials=0).position == end


@pytest.mark.parametrize("played", [{}, {"draw": 2}, set(), {"draw"}, bytearray()], ids=repr)
def test_moves_that_have_no_order_are_refused(played):
    with pytest.raises(DealError, match="expected a sequence of moves"):
        solver.is_winnable(DEAL, played=played)


def test_moves_may_name_the_cards_that_they_showed():
    start = (DATA / "unseen.txt").read_text()
    saved = f"{start}moves:\n2C 7-F = 2S\n"
    assert solver.advise(saved, trials=0) == solver.advise(start, played="2C 7-F = 2S", trials=0)
    assert len(solver.analyze(saved).review.chances) == 2


def test_no_moves_leave_the_position():
    assert solver.parse(f"{DEAL}moves:\n") == DEAL


def test_saved_games_can_be_joined_and_a_bad_one_spoils_no_other(tmp_path):
    (path := tmp_path / "games.txt").write_text(f"{SAVED}{DEAL}moves:\nnonsense\n# The third\n{SAVED}{DEAL}")
    assert [deal.layout for deal in solver.load_all(path)] == [END, None, END, DEAL]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{DEAL}moves:\ndrwa\ndraw\n", f":{FIRST_MOVE}: 'drwa' is not a move"),
        (f"{DEAL}moves:\nmy first move\ndraw\n", f":{FIRST_MOVE}: .* is not a move"),
        (f"{DEAL}moves:\n\n# note\ndraw\nKS 1-F\n", f":{FIRST_MOVE + 3}: KS 1-F: "),
        (f"{DEAL}moves:\n" + "draw x8 redeal\n" * MAX_PLAYED, "at most 5,000 moves"),
        ("moves:\ndraw\n", "follow no position"),
        ((DATA / "ten-twenty-thirty-table.txt").read_text() + "moves:\ndraw\n", "is for Klondike"),
    ],
    ids=range(6),
)
def test_a_fault_is_told_with_its_line(text, message):
    with pytest.raises(DealError, match=message):
        solver.parse(text)


def test_rules_that_forbid_a_move_are_refused():
    with pytest.raises(DealError, match="no pass is left"):
        solver.parse(f"{DEAL}moves:\ndraw x8\nredeal\n", passes=1)
