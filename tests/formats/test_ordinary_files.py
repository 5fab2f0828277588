"""Files as people really have them are read, or get one refusal that says what they seem to be."""

import codecs
import gzip
import json
import re
from pathlib import Path

import pytest

import solver
from solver.cards import CODES, DECK

from ..cli.running import run
from .samples import SAMPLES, codes, deck_line, scan

ROOT = Path(__file__).parents[2]
CARDS = [DECK[code] for code in codes(7)]
PAIRS = [(card.rank, "CDHS".index(card.suit)) for card in CARDS]
OBJECTS = [{"rank": rank, "suit": suit} for rank, suit in PAIRS]
SIDE_BY_SIDE = "".join(
    "       " * row + f"[{card!s:>3}]  " + "[###]  " * (6 - row) + "\n" for row, card in enumerate(CARDS[:7])
)
UTF_16 = {"utf-16-le": codecs.BOM_UTF16_LE, "utf-16-be": codecs.BOM_UTF16_BE}


def as_powershell_writes(text, encoding="utf-16-le"):
    return UTF_16[encoding] + text.replace("\n", "\r\n").encode(encoding)


@pytest.mark.parametrize("encoding", UTF_16)
@pytest.mark.parametrize("name", SAMPLES)
def test_utf16_gives_the_same_deals(tmp_path, name, encoding):
    text = SAMPLES[name][0]
    assert scan(tmp_path, as_powershell_writes(text, encoding), by_line=False) == scan(tmp_path, text, by_line=False)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_zero_that_ends_a_long_contest_file_is_found_in_utf16(tmp_path, pack):
    text = solver.write(solver.parse("random:1", variant="contest"), "contest", with_rules=False) * 400 + "0\n"
    deals = scan(tmp_path, pack(as_powershell_writes(text)))
    assert [str(deal.rules.variant) for deal in deals] == ["contest"] * 400


def test_moves_solutions_and_results_in_utf16(tmp_path):
    def saved(text):
        (tmp_path / "file").write_bytes(as_powershell_writes(text))
        return tmp_path / "file"

    unseen = ROOT / "data/unseen.txt"
    assert solver.load(unseen, played=saved("2C 7-F = 2S\n")) == solver.load(unseen, played="2C 7-F = 2S")
    assert "Accepted" in run("verify", "random:1", saved(run("random:1").stdout)).stdout
    assert solver.summarize(saved(run("batch", "random:13-14").stdout)).counts == {"winnable": 1, "unwinnable": 1}
    assert run("show", "-", input=as_powershell_writes(deck_line(1))).stdout.endswith(f"{solver.parse('random:1')}\n")


@pytest.mark.parametrize("form", ["{0:<2}{1}", "{1}{0:>2}", "{0} {1}"])
def test_a_space_may_part_a_rank_from_its_suit(form):
    text = ", ".join(form.format(card.face[:-1], card.suit) for card in CARDS)
    assert solver.parse(text) == solver.parse("random:7")


def test_but_not_in_both_orders_at_once():
    with pytest.raises(solver.DealError, match="is not a card"):
        solver.parse("stock: unknown\npile 1: 6 C H 5")


@pytest.mark.parametrize(
    ("content", "seeming"),
    [
        (",".join(f"{rank},{suit}" for rank, suit in PAIRS), "pairs of numbers, a rank and a suit.*write their names"),
        ("suit;rank\n" + "".join(f"{suit + 1};{rank}\n" for rank, suit in PAIRS), "pairs of numbers"),
        (" ".join(str(CODES[card]) for card in CARDS), "numbered from 0 to 51.*write their names"),
        (json.dumps(OBJECTS), "cards as objects.*write their names"),
        (json.dumps(OBJECTS, indent=2), "cards as objects"),
        (SIDE_BY_SIDE, "piles side by side.*show --template"),
        ("1 2 3 4 5 6 7\n" + SIDE_BY_SIDE.replace("[", "").replace("]", ""), "piles side by side"),
        ((ROOT / "docs/images/batch.png").read_bytes(), "a picture.*show --template"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\n" * 3, "a picture"),
        (b"PK\x03\x04\x14\0\n" * 3, "a workbook.*plain text or CSV"),
        ("10 5 5 5 5 9 8 6 4 10 10 10 2 7", "14 of 52 values.*show --template.*--game 10-20-30"),
        ("5C 8H 4C KS 9S TS AD", "7 of 52 cards.*show --template"),
    ],
    ids=range(12),
)
@pytest.mark.parametrize("by_line", [False, True])
def test_what_is_no_format_gets_one_refusal(tmp_path, content, seeming, by_line):
    [deal] = scan(tmp_path, content, by_line=by_line)
    assert re.search(seeming, deal.error.for_command())


def test_such_a_line_spoils_no_other_deal(tmp_path):
    deals = scan(tmp_path, f"{json.dumps(OBJECTS)}\n{deck_line(1)}\n")
    assert [deal.deck for deal in deals] == [None, codes(1)]
