import json
import re
import tracemalloc
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import solver
from solver import ten_twenty_thirty
from solver.cards import DECK, SUITS, UNSEEN, Card
from solver.klondike import Position, Rules
from solver.klondike.advice.sight import hidden
from solver.page import analysis_page, solution_page
from solver.web.placing import face_of
from tests.analysis.deals import lost_deal, thrown_game, winnable_deals

BOXES = """selector => JSON.stringify([...document.querySelectorAll(selector)].filter(e => !e.hidden).map(element => ({
    ...element.getBoundingClientRect().toJSON(), name: element.title,
    isUp: !element.matches(".pt-down"), layer: +getComputedStyle(element).zIndex})))"""
# The cards whose rank nothing covers.
IN_SIGHT = """selector => [...document.querySelectorAll(selector)].filter(card => {
    const {x, y, width, height} = card.querySelector("b").getBoundingClientRect();
    return width && card.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map(card => card.dataset.card)"""
PICTURES = """async () => {
    const pictures = {};
    for (const card of document.querySelectorAll(".pt-card")) {
        const src = getComputedStyle(card.querySelector("span")).backgroundImage.slice(5, -2);
        if (src) await Object.assign(new Image(), {src: pictures[card.dataset.card] = src}).decode();
    }
    return pictures;
}"""


@cache
def solved():
    (deal,) = winnable_deals(Rules(3), 1)
    return deal, solver.solve(deal)


def boxes(page, selector):
    return json.loads(page.evaluate(BOXES, selector))


def names(cards):
    return [str(face_of(card)) for card in cards]


def assert_shows(page, position):
    """Read the table as the browser has drawn it, and compare it with the referee's position."""
    cards, slots = sorted(boxes(page, ".pt-card"), key=lambda card: card["layer"]), boxes(page, ".pt-slot")
    laid_out = boxes(page, ".pt-card[data-place=L]")  # marked cards of the stock and the waste, whose backs stand in
    cards = [card for card in cards if card not in laid_out]
    position = hidden(position, [card for card in DECK if any(str(face_of(card)) == each["name"] for each in laid_out)])
    top = [card for card in cards if abs(card["y"] - slots[0]["y"]) < 1]

    def at(slot, among):
        return [(card["name"], card["isUp"]) for card in among if abs(card["x"] - slot["x"]) < 1]

    assert at(slots[0], top) == [(name, False) for name in names(position.stock[::-1])]
    assert [card["name"] for card in top if slots[0]["right"] < card["x"] < slots[2]["x"] - 1] == names(position.waste)
    for slot, suit, height in zip(slots[2:6], SUITS, position.foundations, strict=True):
        assert at(slot, top) == [(name, True) for name in names(Card(rank + 1, suit) for rank in range(height))]
    below = sorted((card for card in cards if card not in top), key=lambda card: card["y"])
    for slot, (down, up) in zip(slots[6:13], position.piles, strict=True):
        assert at(slot, below) == [(name, False) for name in names(down)] + [(name, True) for name in names(up)]
    assert max(card["bottom"] for card in cards) <= boxes(page, ".pt-felt")[0]["bottom"]


def test_keys_step_through_a_solution(view):
    deal, result = solved()
    page, end = view(solution_page(deal, result)), len(result.moves)
    for key, count in zip(
        ["ArrowLeft", "ArrowRight", "ArrowRight", "Home", "End", "ArrowLeft", "ArrowRight", "ArrowRight"],
        [0, 1, 2, 0, end, end - 1, end, end],
        strict=True,
    ):
        page.keyboard.press(key)
        assert_shows(page, deal.replay(result.moves[:count]))
    assert page.inner_text("#words").startswith(f"{result.length}. K")
    assert page.get_attribute("#slider", "aria-valuetext").startswith(f"{result.length}. K")
    assert page.inner_text("#note") == "Won."
    for count in range(5, end, 16):
        page.fill("#slider", str(count))
        assert_shows(page, deal.replay(result.moves[:count]))


@pytest.mark.parametrize(("width", "height"), [(360, 640), (802, 293), (568, 320), (667, 331), (1280, 720)])
def test_table_and_buttons_fit_the_screen_and_answer_taps(view, width, height):
    deal, result = solved()
    page = view(solution_page(deal, result), width, height, has_touch=True, is_mobile=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert min(min(box["width"], box["height"]) for box in boxes(page, "nav button")) >= 36
    assert max(box["bottom"] for box in boxes(page, "nav button, .pt-felt, #now")) <= height
    assert page.evaluate("parseFloat(getComputedStyle(document.querySelector('.pt-slot span')).fontSize)") >= 11
    for target, count in (("#last", None), ("#back", -1), ("#first", 0), ("li >> nth=55", 55), ("#next", 56)):
        page.tap(target)
        assert_shows(page, deal.replay(result.moves[:count]))
        assert all(box["top"] >= 0 and box["bottom"] <= height for box in boxes(page, ".pt-felt, #now"))
        (current,), (frames,) = boxes(page, "li[aria-current]"), boxes(page, "#frames")
        assert frames["top"] - 1 <= current["top"] < min(frames["bottom"], height) - 14
    assert page.is_visible("#slider") and page.is_visible("header p")


def test_play_runs_until_paused(view):
    deal, result = solved()
    page = view(solution_page(deal, result))
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.click("#play")
    page.clock.run_for(1200)
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    assert_shows(page, deal.replay(result.moves[:3]))


def test_analysed_game_opens_at_the_fatal_move_and_offers_a_win(view):
    deal, played = thrown_game()
    analysis = solver.analyze(deal, played=played)
    review = analysis.review
    page = view(analysis_page(analysis))
    assert_shows(page, deal.replay(played[: review.first_lost]))
    assert page.inner_text("#note") == "This move lost the game."
    fatal, instead = page.locator("#findings p").all_inner_texts()[:2]
    assert "lost the game" in fatal
    assert instead.startswith(f"Instead, {getattr(review.winning_moves[0].card, 'face', 'draw')}")
    assert page.locator("li.keeps").count() == review.last_winnable + 1
    assert page.locator("li.lost").count() == len(played) - review.first_lost
    page.click("button:text('What would have won')")
    assert_shows(page, analysis.position)
    page.keyboard.press("End")
    assert_shows(page, analysis.position.replay(review.winning_moves))


def test_undecided_game_is_not_shown_as_lost(view):
    deal, played = thrown_game()
    page = view(analysis_page(solver.analyze(deal, played=played, max_states=1)))
    assert page.locator("li.undecided").count() == len(played) + 1
    assert "lost" not in page.inner_text("body")


def test_lost_deal_shows_its_reason(view):
    result = solver.solve(lost_deal())
    page = view(solution_page(lost_deal(), result))
    assert page.inner_text("#findings").startswith("Not winnable. ")
    assert len(boxes(page, ".pt-card:not(.pt-unknown)")) == len(DECK)
    assert not page.is_visible("#play")
    assert not page.is_visible("#slider")


def test_a_reason_names_cards_as_the_table_shows_them(view):
    page = view(solution_page(solver.load("random:14"), solver.solve("random:14")))
    assert page.inner_text("h1") == "Deal 14 (random)"
    assert "10♣ in pile 6 can never be moved, so 5♥" in page.inner_text("#findings").replace("\ufe0e", "")
    assert page.is_visible(".pt-down[data-card='5H'] b")


def test_unseen_cards_keep_their_share(view):
    path = Path(__file__).parents[2] / "data" / "unseen.txt"
    page = view(solution_page(solver.load(path), solver.solve(path)))
    assert page.inner_text("h1") == "unseen.txt"
    assert all(words in page.inner_text("#findings") for words in ("cards you haven't seen", "19.3%"))


def test_a_reload_back_and_another_line_keep_the_place(view):
    deal, played = thrown_game()
    analysis = solver.analyze(deal, played=played)
    page = view(analysis_page(analysis))
    page.click("li >> nth=2")
    page.click("button:text('What would have won')")
    page.click("#next")
    for leave in (page.reload, lambda: (page.goto("about:blank"), page.go_back())):
        leave()
        assert_shows(page, analysis.position.play(analysis.review.winning_moves[0]))
        assert page.input_value("#slider") == "1"
    page.click("button:text('The game')")
    assert_shows(page, deal.replay(played[:2]))


def test_a_place_is_not_applied_to_another_game(view):
    page = view(solution_page(*solved()))
    page.keyboard.press("End")
    view(solution_page(solver.load("random:1"), solver.solve("random:1")))  # to the same file
    page.reload()
    assert page.input_value("#slider") == "0"


def test_a_covered_card_of_the_waste_shows_its_suit(view):
    page = view("<!DOCTYPE html><meta charset=utf-8>" + solver.parse("random:1", draw=3, played="draw")._repr_html_())
    cards, suits = boxes(page, ".pt-card[data-place=W]"), boxes(page, ".pt-card[data-place=W] i")
    assert [suit["right"] <= cover["left"] for suit, cover in zip(suits, cards[1:], strict=False)] == [True, True]


def test_space_presses_the_focused_button_and_a_double_click_stays_put(view):
    deal, result = solved()
    page = view(solution_page(deal, result))
    page.focus("#next")
    page.keyboard.press("Space")
    assert (page.inner_text("#play"), page.input_value("#slider")) == ("Play", "1")
    page.dblclick("li >> nth=9")
    assert page.input_value("#slider") == "9"


def test_high_contrast_and_a_screen_reader_get_the_table(view):
    page = view(solution_page(solver.load("random:1"), solver.solve("random:1")), forced_colors="active")
    assert page.get_by_role("img", name="Pile 7: 6 face down, then ace of diamonds").count() == 1
    page.click("#next")
    assert page.get_by_role("img", name="Foundation of diamonds: ace of diamonds").count() == 1
    assert page.evaluate("getComputedStyle(document.querySelector('.moved')).outlineStyle") == "solid"
    assert "turning up 7♣" in page.inner_text("#words")


def test_text_of_the_user_stays_text(view):
    name = "</title></script><b id=mine>Zoë's</b> &amp; $script <!--.txt"
    deal, result = solved()
    page = view(solution_page(deal, replace(result, id=name, reason=name)))
    assert page.title() == page.inner_text("h1") == name
    assert name in page.inner_text("#findings")
    assert page.locator("#mine").count() == 0
    assert solution_page(deal, replace(result, id="not \udcff UTF-8")).isascii()


def test_positions_draw_themselves_in_a_notebook(view):
    deal, played = thrown_game()
    for position in (deal.replay(played), Position.deal([*DECK[:-2], UNSEEN, UNSEEN])):
        assert "<script" not in position._repr_html_()
        assert_shows(view('<!DOCTYPE html><meta charset="utf-8">' + position._repr_html_()), position)

    columns = [(1, 10), (2, 3), (4, 5), (10,), (9,), (8,), (7,)]
    page = view(ten_twenty_thirty.Position.from_table(columns)._repr_html_())
    shown = sorted((card["x"], card["y"], int(card["name"])) for card in boxes(page, ".pt-card:not(.pt-down)"))
    assert [value for _, _, value in shown] == [value for column in columns for value in column]
    assert "4 next" in page.inner_text(".pt-felt")


@pytest.mark.parametrize("played", [None, "draw x3"])
def test_every_card_that_loses_the_game_shows(view, played):
    deal = solver.parse("random:2", draw=3, played=played)
    result = solver.solve(deal, proof=True)
    assert set(result.core) & set(deal.stock + deal.waste[:-3])
    page = view(solution_page(deal, result), 375, 553)
    assert sorted(page.evaluate(IN_SIGHT, ".pt-marked")) == sorted(map(str, result.core))
    assert page.inner_text("#key").split("\n") == ["block every win", "face down"]
    assert not re.search("--|case|worrying", page.inner_text("body"))


def test_a_marked_card_gives_its_part_to_a_tap_and_to_the_keyboard(view):
    page = view(solution_page(solver.load("random:371"), solver.solve("random:371")), 375, 553)

    def note():
        return page.inner_text("#why").replace("\ufe0e", "")

    assert "tap one" in page.inner_text("#key")
    assert "Tap one to see its part" in page.inner_text("#findings")
    page.click("[data-card='7H'] b")
    assert note().startswith("7♥ can't go up, as 6♣ would be lying on it")
    assert boxes(page, "#why")[0]["top"] >= max(card["bottom"] for card in boxes(page, ".pt-marked"))
    page.click("#why button:text('Next')")
    assert note().startswith("7♥ can't go up") and "A♣" not in note()
    page.click(".pt-card[data-place='1']")
    assert not note()

    page.focus("[data-card='7D']")
    page.keyboard.press("Space")
    assert note().startswith("6♣ can stay nowhere but on 7♥, as 7♦ lies under 7♥.")
    page.keyboard.press("Escape")
    assert not note()


def test_marks_stay_in_the_position_that_they_are_about(view):
    deal, played = thrown_game()
    page = view(analysis_page(solver.analyze(deal, played=played, quick=True)))
    assert page.locator(".pt-marked").count()
    for control in ("#back", "#last", "button:text('What would have won')", "#last"):
        page.click(control)
        assert not page.locator(".pt-marked").count()


def test_the_page_of_a_long_game_takes_little_memory():
    analysis = solver.analyze("random:3", played="draw x24 redeal\n" * 20, quick=True)
    tracemalloc.start()
    try:
        analysis_page(analysis)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 6000 * len(analysis.review.moves), "5,000 moves must fit beside Python in 64M"


def test_a_page_names_its_generator_at_its_start():
    assert '<meta name="generator" content="patience-solver">' in solution_page(*solved())[:300]


def test_each_court_card_has_a_picture_that_can_be_drawn(view):
    page = view("<!DOCTYPE html><meta charset=utf-8>" + Position.deal(DECK)._repr_html_())
    pictures = page.evaluate(PICTURES)
    assert {card[0] for card in pictures} == set("JQK")
    assert (len(pictures), len(set(pictures.values()))) == (12, 3)
