"""`#` starts a comment, but no card is lost to one."""

import pytest

import solver
from solver import DealError

from .samples import deck_line

# 8H lies on 7H and both black nines, so the game is lost. With that pile's cards in the stock, it would be won.
TABLE = """foundations: 8C 9D 6H 8S
stock: unknown
pile 1: KS QD JC TD
pile 2: KD QS JD TS
pile 3: KH QC JH TC 9H
pile 4: KC QH JS
pile 5: {}
pile 6: TH
pile 7: -
"""
TENS = solver.template(game="10-20-30").replace("1: ...", "1: {}").replace("...", "10 9")


@pytest.mark.parametrize("pile", ["## ## ## 8H", "##,##,##,8H", "## ## ## | 8H  # stuck", "<##> ?? [##] 8 of hearts"])
def test_two_hashes_among_cards_are_an_unseen_card(pile):
    assert solver.parse(TABLE.format(pile)) == solver.parse(TABLE.format("?? ?? ?? 8H"))
    assert solver.is_winnable(TABLE.format(pile)) is False


def test_also_at_the_start_of_a_line():
    text = solver.write(solver.parse("random:1"), "pysol").replace("<9C> <3S>", "{0} {0}")
    assert solver.parse(text.format("##")) == solver.parse(text.format("??"))


@pytest.mark.parametrize(
    "pile",
    ["#7H #9C #9S 8H", "# # # 8H", "### ### ### 8H", "#7H #9C 8H # a note on it", "7H #9C #9S 8H", "#3 8H", "## 8X"],
)
def test_cards_in_a_comment_are_refused(pile):
    with pytest.raises(DealError, match=r":7: # starts a comment, so '#.*' would be left out"):
        solver.parse(TABLE.format(pile))


@pytest.mark.parametrize(
    "text",
    [
        "waste: 9C #9S\n" + TABLE.format("?? 8H"),
        "waste: 9C\n7H #9S\n" + TABLE.format("?? 8H"),
        TENS.format("5 8 # 10 1"),
        TENS.format("#5 8"),
        deck_line(1).replace(" KS ", " #KS "),
    ],
    ids=range(5),
)
def test_in_any_place_and_either_game(text):
    with pytest.raises(DealError, match="# starts a comment"):
        solver.parse(text)


@pytest.mark.parametrize("note", ["# 7H is under it", "## my deep pile", "# was 7H 8H", "# 4", "# 3 cards", "#"])
def test_a_note_is_still_a_note(note):
    assert solver.parse(TABLE.format(f"?? ?? ?? 8H {note}")) == solver.parse(TABLE.format("?? ?? ?? 8H"))


@pytest.mark.parametrize("text", ["## My deal\n{}", "##\n{}", "{} ##", "{} ## AS", "{} # AS 2S", "## {0}\n{0}"])
def test_and_so_is_a_heading_or_what_follows_a_whole_deck(text):
    assert solver.parse(text.format(deck_line(1))) == solver.parse("random:1")
