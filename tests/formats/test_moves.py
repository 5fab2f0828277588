import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver.errors import DealError
from solver.klondike import Move
from solver.klondike.words.reading import read_moves
from solver.result import Result

from ..cli.running import printed
from .samples import MOVES, OPENING, load

TEXT = "".join(f"{move}\n" for move in MOVES)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeffMy game on Tuesday\r\n\r\n" + TEXT.lower().replace("\n", "  # so\r\n"),
        TEXT.upper().replace("\n", ", ").replace("-", " -> "),
        "move\n" + TEXT.replace("H", "♥").replace("T", "10"),
        "".join(f"{number}. {move}\n" for number, move in enumerate(MOVES, 1)),
        json.dumps(Result(verdict="winnable", moves=MOVES).to_dict(), indent=1),
        json.dumps(TEXT.splitlines()),
    ],
    ids=range(7),
)
def test_moves_as_typed(text):
    assert read_moves(text) == MOVES


@pytest.mark.parametrize("drawn", [False, True])
def test_what_solve_prints_reads_back(drawn):
    start = load(OPENING, draw=3)
    cases = [(OPENING, MOVES), (start, read_moves("draw x8, redeal, draw"))]
    cases += [(load(deal, draw=3), solver.solve(deal, draw=3).moves) for deal in ("random:1", "random:3")]
    for position, moves in cases:
        assert read_moves(printed(position, Result(verdict="winnable", moves=moves), drawn=drawn)) == moves


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("draw\n7X W-3", "line 2: '7X' is not a card"),
        ("draw\n7H W-9", "line 2: '7H W-9' is not a move"),
        ("7H 8-3\ndraw", "line 1"),
        ("darw\ndraw", "line 1"),
        ("draw 3\ndraw", "line 1"),
        ("draw\n7H W-3 oops", "line 2"),
        ("1. draw 3 times", "line 1"),
        ("1. 7H W-3 AS and then 2S 4-F", "line 1"),
        ("?? W-3", "unseen"),
        ('{"verdict": "unwinnable"}', 'no "moves"'),
        ('{"moves": ["draw", ""]}', "move 2"),
        ('{"moves": []}\n{"moves": []}', "one result"),
        ("draw x99 " * 2000, "limit of 100,000 moves"),
    ],
    ids=lambda text: text[:16],
)
def test_a_line_that_is_no_move_is_never_skipped(text, message):
    with pytest.raises(DealError, match=message):
        read_moves(text)


@given(st.integers(0, len(TEXT)), st.text(max_size=4), st.integers(0, 5))
def test_mangled_moves_give_moves_or_a_deal_error(at, piece, cut):
    try:
        moves = read_moves(TEXT[:at] + piece + TEXT[at + cut :])
    except DealError as error:
        assert str(error).isprintable()
    else:
        assert all(isinstance(move, Move) for move in moves)
        assert read_moves("\n".join(map(str, moves))) == moves
