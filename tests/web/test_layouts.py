"""The card table uses the space of a small phone, of one on its side, and of a desktop."""

import pytest

import solver
from solver.web.table import STATIC

from .tables import PHONE, Player
from .test_page import boxes
from .test_review import LOST

DEAL = solver.parse("random:3", draw=3)
STEP_HEIGHT = 25  # pixels, for a move on one line of a phone
# The names of the elements whose words are cut off, or that reach out of the window.
CUT_OFF = """() => [...document.querySelectorAll("#status h1, #tabs > *, #facts, #key > *, #panel button, #prompt")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > innerWidth)
    .map((each) => each.textContent)"""


@pytest.mark.parametrize(("width", "height", "card_width"), [(375, 553, 44), (667, 375, 40), (1440, 900, 110)])
def test_cards_are_large_and_lists_have_room(visit, width, height, card_width):
    player = Player(visit(width, height, **(PHONE if width < 1000 else {})))
    page = player.page

    def assert_fits(steps):
        (felt,), cards = boxes(page, "#board"), boxes(page, "#board .pt-card")
        assert min(card["width"] for card in cards) >= card_width
        assert all(card["top"] + card["height"] / 3 < felt["bottom"] for card in cards)
        assert boxes(page, steps)[0]["height"] >= 4 * STEP_HEIGHT
        assert not page.evaluate(CUT_OFF)
        assert page.evaluate("document.documentElement.scrollHeight") == height

    player.open_text(f"{DEAL.seen()}")
    assert page.is_visible("#picker")
    assert_fits("#advice")
    player.open_text(LOST)
    player.tap("#tab-review", "#peek")
    assert_fits("#frames")


def test_no_style_needs_what_firefox_120_lacks():
    sheets = {file.name: file.read_text("utf-8") for file in STATIC.iterdir() if file.name.endswith(".css")}
    assert "app.css" in sheets
    assert [name for name, text in sheets.items() if ":has(" in text] == []
