"""The examples of docs/reference/formats.md, and the samples in data/."""

import re

import pytest

import solver
from solver import formats
from solver.cards import UNSEEN
from solver.formats.numbered import SCHEMES
from solver.klondike.words.reading import read_moves
from solver.options import Options

from .samples import MIDGAME, MOVES, OPENING, ROOT, TABLE, TENS, codes, deck_line, hidden, load

PAGE = (ROOT / "docs" / "reference" / "formats.md").read_text(encoding="utf-8")
SECTIONS = dict(section.split("\n", 1) for section in PAGE.split("\n## "))
DATA = ROOT / "data"


def examples(section):
    return re.findall(r"```\w+\n(.*?)```", SECTIONS[section], re.DOTALL)


EXPECTED = {
    "deck": [OPENING],
    "pysol": [OPENING, MIDGAME],
    "digits": [OPENING],
    "sigoden": [MIDGAME],
    "contest": [load(TENS, variant="contest")],
    "json": [MIDGAME],
}
IN_FILES = {"diagram": MIDGAME, "solvitaire": MIDGAME, "solvitaire-board": hidden(MIDGAME), "kpat": MIDGAME}


def test_every_format_and_scheme_is_on_the_page():
    assert (
        {*EXPECTED, *IN_FILES, "position", "pile-by-pile", "minimal-klondike"}
        == set(formats.READABLE)
        <= SECTIONS.keys()
    )
    assert re.findall(r"\n\| `([\w-]+)` \|", SECTIONS["Numbered deals"]) == list(SCHEMES)


@pytest.mark.parametrize("format", EXPECTED)
def test_examples(format):
    assert [load(text, format=format) for text in examples(format)] == EXPECTED[format]
    assert [load(text) for text in examples(format)] == EXPECTED[format]


def test_position_examples():
    seen, midgame, everyday, table = map(load, examples("position"))
    assert (midgame, everyday, table) == (MIDGAME, seen, TABLE)
    assert [pile.up for pile in seen.piles] == [pile.up for pile in OPENING.piles]
    assert list(seen.cards()).count(UNSEEN) == 45


@pytest.mark.parametrize("format", IN_FILES)
def test_examples_in_files(format):
    [name] = re.findall(r"\(\.\./\.\./data/(.*?)\)", SECTIONS[format])
    assert load(DATA / name) == load(DATA / name, format=format) == IN_FILES[format]


def test_a_deck_that_is_dealt_pile_by_pile():
    cards = [card for down, up in OPENING.piles for card in down + up] + list(OPENING.stock)
    assert load(" ".join(map(str, cards)), format="pile-by-pile") == OPENING


def test_moves_example():
    assert read_moves(*examples("Moves")) == MOVES


def test_other_solvers_moves():
    rows = re.findall(r"\n\| [\w/-]+ \| `(.*?)` ", SECTIONS["Other solvers' moves"])
    expected = read_moves("AD 7-F, 8H 2-5, draw x2, 7C 7-5")
    assert [read_moves(row, load(OPENING, draw=3)) for row in rows[2:]] == [expected] * 2
    assert len(rows) == 4


def test_random_is_the_algorithm_on_the_page():
    page = {}
    exec(*examples("Numbered deals"), page)
    for number in [*range(200), 2**32, 2**63, 2**64 - 1]:
        assert page["random_deal"](number) == deck_line(number).split()


def test_the_samples_are_what_they_say():
    assert load(DATA / "deal.txt") == OPENING
    assert solver.is_winnable(DATA / "deal.txt") and solver.is_winnable(DATA / "deal.txt", draw=3)
    assert solver.is_winnable(DATA / "midgame.txt")
    assert len(load(DATA / "unseen.txt").unseen) == 14
    assert load(DATA / "ten-twenty-thirty.txt") == TENS
    assert load(DATA / "ten-twenty-thirty-table.txt").stock_known is False
    assert [deal.deck for deal in formats.scan(DATA / "corpus.txt", Options())] == [codes(n) for n in range(1, 21)]
