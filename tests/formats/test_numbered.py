from collections import Counter

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from solver import formats
from solver.cards import DECK, names
from solver.errors import DealError
from solver.formats.header import rules_for
from solver.formats.numbered import SCHEMES, decks, parse_range
from solver.options import Options

from ..outside import rows
from .samples import codes, deck_line, load

WORD = 2**64


def test_known_answers():
    for row in rows("numbered.tsv"):
        assert names(DECK[code] for code in formats.read(row["deal"], Options()).deck) == row["deck"], row["deal"]


@pytest.mark.parametrize(
    ("number", "deck"),
    [
        (
            0,
            "4C 9S 3C KC AH KD KS 3S 8C 7D 5H 4D 6S JD AS KH 8D 4H TC AC 2C 8H TH QC 9D JS "
            "QH 7C 3D JH TS 9C 7S 2H TD 5D 5S 7H 6D 6C 8S 5C JC 3H 9H 2S 4S 2D QS AD 6H QD",
        ),
        (
            1,
            "5C AS 9C 4H AC JC QC 8H 3S KC 7S 6H 7H 4C 8S 6S 8D KH KS 2H QS JS 9S 9D 2C TS "
            "7C AD 5S 7D 3H JH 4S 9H 5D AH QD 2D 2S TC JD KD TD 4D 3C 6C 8C 3D QH 6D 5H TH",
        ),
        (
            18446744073709551615,
            "8C KS JH 6C KH 2H 5D TC 2D 2C QD 7C 8D 7S 3D JC JD 3C 6S AC 2S 6H 3S 8S 5C TH "
            "5H 4C 9C QC JS 3H 5S 8H QS 4H QH AS 7D KC KD 4D TD 7H 9H 6D AH TS AD 4S 9S 9D",
        ),
    ],
)
def test_random_never_changes(number, deck):
    assert deck_line(number) == deck


def test_random_puts_each_card_anywhere_and_neighbours_are_unrelated():
    count = 52 * 400
    dealt = decks("random", 0, count)
    cells = [n for place in range(52) for n in Counter(dealt[place::52]).values()]
    assert len(cells) == 52 * 52
    chi_square = sum((n - 400) ** 2 / 400 for n in cells) * 51 / 52
    assert abs(chi_square - 51**2) < 4 * (2 * 51**2) ** 0.5
    shared_places = sum(a == b for a, b in zip(dealt, dealt[52:], strict=False))
    assert abs(shared_places - count) < 4 * count**0.5  # two unrelated decks share one place on average


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_chunk_is_its_decks_one_by_one_up_to_both_ends(scheme):
    numbers = SCHEMES[scheme]
    for first in (numbers[0], numbers[-5]):
        singles = [decks(scheme, first + at, 1) for at in range(5)]
        assert decks(scheme, first, 5) == b"".join(singles)
        assert all(sorted(deck) == list(range(52)) for deck in singles)
    for first, count in ((numbers[0] - 1, 1), (numbers[-1], 2)):
        with pytest.raises(DealError, match="its numbers run from"):
            decks(scheme, first, count)


@pytest.mark.parametrize("number", [1, 31999, 32001, 10**20])
def test_pysolfc_is_the_board_that_its_library_prints(number):
    board = Game("klondike", number, RandomBase.DEALS_PYSOLFC).calc_layout_string(CardRenderer(True))
    assert load(f"pysolfc:{number}") == load(board)


@pytest.mark.parametrize(
    ("text", "id"),
    [
        (" PySolFC: 24 ", "pysolfc:24"),
        ("pysolfc:#00024", "pysolfc:24"),
        ("pysolfc:123 456 789", "pysolfc:123456789"),
        ("pysolfc:123.456.789", "pysolfc:123456789"),
        ("pysolfc:# 12345-67890", "pysolfc:1234567890"),
        ("pysolfc:12345-67890-12345-67890", "pysolfc:12345678901234567890"),
        ("pysolfc:ms123", "pysolfc-ms:123"),
        ("solvitaire:1,000,000", "solvitaire:1000000"),
        ("title\npysolfc:#24  # hard\n", "pysolfc:24"),
        ("Game: 8721", "klondike-solver:8721"),
        ("ran:5", "ksolve:5"),
        ("https://greenfelt.net/klondike?game=815", "greenfelt:815"),
        ("www.greenfelt.net/klondike?a=1&game=815#top", "greenfelt:815"),
    ],
)
def test_numbers_as_typed(text, id):
    assert formats.read(text, Options()) == formats.read(id, Options())
    assert formats.read(text, Options()).id == id


def test_green_felts_draw_three_page_sets_the_draw_unless_an_option_does():
    assert load("https://greenfelt.net/klondike3?game=4") == load("greenfelt:4", draw=3)
    assert load("https://greenfelt.net/klondike3?game=4", draw=2).rules.draw == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("random:", "not a deal number"),
        ("random:-1", "not a deal number"),
        ("random:1.5", "not a deal number"),
        ("random:1,2", "not a deal number"),
        ("random:" + "9" * 5000, "not a deal number"),
        (f"random:{WORD}", "its numbers run from 0 to"),
        ("pysolfc:0", "its numbers run from 1 to"),
        ("kpat:9-1", "backwards"),
        ("pysolfc:12345-67890", "one PySolFC number or a range"),
        ("pysolfc:1..9", "one number or a range"),
        ("random:1-2", "several deals"),
        ("freecell:1", "no known scheme"),
        ("https://greenfelt.net/freecell?game=4", "another game"),
        ("https://greenfelt.net/klondike", "needs its deal number"),
    ],
)
def test_bad_numbers(text, message):
    with pytest.raises(DealError, match=message):
        load(text)


def test_ranges_are_lazy_and_in_order():
    assert parse_range("pysolfc:5-7") == ("pysolfc", range(5, 8))
    assert parse_range("deals.txt") is None
    assert next(formats.scan(f"random:0-{WORD - 1}", Options())).id == "random:0"
    deals = list(formats.scan("random:10-200", Options(draw=3), by_line=True))
    assert [(deal.id, deal.deck, deal.rules.draw) for deal in deals] == [
        (f"random:{number}", codes(number), 3) for number in range(10, 201)
    ]


def test_a_variant_asks_for_its_game():
    assert rules_for(Options(variant="choice")).variant == "choice"
    assert rules_for(Options(format="contest")).variant == "contest"
    assert rules_for(Options(game="10-20-30")).variant == "shuffle"
    assert rules_for(Options(variant="choice", draw=3)).draw == 3
