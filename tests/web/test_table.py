"""Games played through the card table of `solve serve`, in a real browser."""

import json
from itertools import accumulate
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import solver
from solver import UNSEEN, Move
from solver.klondike import Position
from solver.klondike.advice.sight import as_played

from ..cli.running import run
from .serving import serving

DATA = Path(__file__).parents[2] / "data"
IDLE = "() => document.querySelector('#ask[open]') || document.body.ariaBusy !== 'true'"
PHONE = {"has_touch": True, "is_mobile": True}


def settle(page):
    """Wait until the page wants the player. It may ask the server several things in a row."""
    for _ in range(2):
        page.evaluate("new Promise(requestAnimationFrame)")
        page.wait_for_function(IDLE)


def game(page):
    return json.loads(page.evaluate("localStorage['patience-solver:1']"))["game"]


def assert_shows(page, position):
    """The face-up cards are the position's, and nothing tells of the others."""
    drawn = page.eval_on_selector_all("#game .pt-card", "cards => cards.map(card => ({...card.dataset}))")
    for place, (down, up) in zip("1234567", position.piles, strict=True):
        assert [card["card"] for card in drawn if card["place"] == place] == ["?"] * len(down) + list(map(str, up))
    assert [card["card"] for card in drawn if card["place"] == "S"] == ["?"] * len(position.stock)


def assert_in_sight(page, selector):
    size = page.viewport_size
    for box in page.eval_on_selector_all(selector, "all => all.map(each => each.getBoundingClientRect().toJSON())"):
        assert box["left"] >= 0 and box["right"] <= size["width"], selector
        assert box["top"] >= 0 and box["bottom"] <= size["height"], selector


class Pointer:
    def __init__(self, page):
        self.page = page

    def press(self, selector):
        assert_in_sight(self.page, f"{selector}:not([hidden])")
        (self.page.tap if self.page.evaluate("navigator.maxTouchPoints") else self.page.click)(selector)

    def pick(self, card):
        self.press(f"{'#ask' if self.page.is_visible('#ask') else '#editor'} [data-card='{card}']")


class Keyboard:
    def __init__(self, page):
        self.page = page

    def press(self, selector):
        for _ in range(100):
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"no Tab reaches {selector}")

    def pick(self, card):
        self.page.keyboard.type(str(card).lower())


def copy_new_deal(hand, deal):
    hand.press("#home [data-go=editor]")
    for pile in deal.piles:
        hand.pick(pile.top)
    hand.press("#start")
    settle(hand.page)


def name_cards(hand, deal):
    """Answer the page's questions about the last move, from the real cards of `deal`."""
    *earlier, last = map(Move.parse, game(hand.page)["played"])
    seen = solver.parse(game(hand.page)["deal"]).replay(earlier)
    for card, known in zip(deal.replay(earlier).shown_by(last), seen.shown_by(last), strict=True):
        if known == UNSEEN and hand.page.is_visible("#ask"):
            hand.pick(card)
            settle(hand.page)


def open_deal(page, number):
    page.click("#home [data-go=open]")
    page.fill("#number", str(number))
    page.press("#number", "Enter")
    settle(page)


def follow_advice(hand, deal, most=100):
    """Play so many plans, or to the end, with all that the player needs in sight."""
    page = hand.page
    for _ in range(most):
        if page.inner_text("#status h1") in ("You won!", "You are stuck"):
            break
        assert_in_sight(page, "#game .pt-card, #status, #actions button")
        assert page.locator("#game .advised").count() == 1
        hand.press("#follow")
        settle(page)
        name_cards(hand, deal)


def assert_ends(page, deal, headline):
    end = deal.replay(game(page)["played"])
    assert_shows(page, end)
    assert page.inner_text("#status h1") == headline
    assert end.is_won if headline == "You won!" else not solver.is_winnable(end)
    page.click("#review")
    assert "The luck of the cards" in page.frame_locator("iframe").locator("#findings").inner_text()


def come_back_after(page, played):
    """Open the page again, as if these had been the moves of its game."""
    memory = json.loads(page.evaluate("localStorage['patience-solver:1']"))
    memory["game"] |= {"played": list(map(str, played)), "advice": None}
    page.evaluate("text => { localStorage['patience-solver:1'] = text }", json.dumps(memory))
    page.reload()
    settle(page)


def test_a_copied_game_is_advised_to_its_end(visit):
    deal, hand = solver.parse("random:802", draw=3), Pointer(visit(802, 290, **PHONE))
    copy_new_deal(hand, deal)
    follow_advice(hand, deal)
    assert_ends(hand.page, deal, "You are stuck")


@pytest.mark.parametrize(
    ("hand", "width", "height", "options"),
    [(Keyboard, 1280, 720, {}), (Pointer, 360, 640, PHONE), (Keyboard, 568, 345, {})],
)
def test_a_copied_game_is_advised_at_its_start_its_tallest_pile_and_its_win(visit, hand, width, height, options):
    deal, page = solver.parse(f"random:{width}", draw=3), visit(width, height, **options)
    start, win = as_played(deal, solver.solve(deal).moves, (), hide_stock=True)
    views = list(accumulate(win, Position.play, initial=start))
    tallest = max(views, key=lambda view: max(len(down) + 3 * len(up) for down, up in view.piles) * bool(view.unseen))
    late = next(view for view in views if len(view.unseen) <= 2)

    hand = hand(page)
    copy_new_deal(hand, deal)
    follow_advice(hand, deal, most=2)
    come_back_after(page, win[: views.index(tallest)])
    assert_shows(page, tallest)
    follow_advice(hand, deal, most=1)
    come_back_after(page, win[: views.index(late)])
    follow_advice(hand, deal)
    assert_ends(page, deal, "You won!")


def test_a_known_deal_is_won_by_tap_drag_and_key(visit):
    position, page = solver.parse("random:3", draw=3), visit(1000, 700)
    open_deal(page, 3)
    for number, move in enumerate(solver.solve(position).moves):
        card = page.locator(f"#game .pt-card[data-card='{move.card}']" if move.card else "#game .turn")
        words = solver.klondike.describe_move(position, move, peek=False)
        choice = page.locator(
            f".choice[aria-label='{words.translate({suit: chr(suit) + chr(0xFE0E) for suit in map(ord, '♣♦♥♠')})}']"
        )
        if number % 3 == 0 and move.card:
            place = f"F{move.card.suit}" if move.target == "F" else move.target
            start, end = card.bounding_box(), page.locator(f"#game [data-place='{place}']").last.bounding_box()
            page.mouse.move(start["x"] + 9, start["y"] + 9)
            page.mouse.down()
            page.mouse.move(end["x"] + 14, end["y"] + 20, steps=2)
            page.mouse.up()
        elif number % 3 == 1:
            card.press("Enter")
            if choice.count():
                choice.press("Enter")
        else:
            card.click(position={"x": 9, "y": 9})
            if choice.count():
                choice.click()
        settle(page)
        position = position.play(move)
        assert game(page)["played"][number:] == [str(move)]
    assert_shows(page, position)
    assert page.inner_text("#status h1") == "You won!"


@pytest.mark.parametrize(("scheme", "draw", "worry_back"), [("kpat", 3, False), ("kpat", 1, True), ("random", 3, True)])
def test_a_number_of_kpatience_has_its_rule(visit, scheme, draw, worry_back):
    page = visit()
    page.click("#home [data-go=open]")
    page.select_option("#scheme", scheme)
    page.select_option("#open [aria-label='Cards turned by a draw']", str(draw))
    page.fill("#number", "756")
    page.press("#number", "Enter")
    settle(page)
    assert game(page)["deal"]["rules"] == {"draw": draw, "passes": None, "worry_back": worry_back}
    assert page.input_value("#game [aria-label^='Taking cards back']") == json.dumps(worry_back)
    assert ("KPatience" in page.text_content("#notice")) != worry_back
    assert json.loads(page.evaluate("localStorage['patience-solver:1']"))["rules"]["worry_back"]  # for the next game


def test_safari_has_its_own_user_select():
    for sheet in Path(solver.__file__).with_name("web").glob("static/*.css"):
        text = sheet.read_text(encoding="utf-8")
        assert text.count("user-select") == 2 * text.count("-webkit-user-select")


def test_a_hint_and_the_move_that_lost(visit):
    position, page = solver.parse("random:19", draw=3), visit()
    open_deal(page, 19)
    page.click("#hint")
    settle(page)
    assert game(page)["advice"]["plans"][0]["moves"] == ["draw"]  # as it hasn't seen the stock either
    assert not any(card.face in page.inner_text("#game") for pile in position.piles for card in pile.down)

    page.click("#legal summary")
    for move in map(Move.parse, (DATA / "played.txt").read_text().splitlines()[1:]):
        page.locator("#legal button").nth(position.legal_moves().index(move)).click()
        settle(page)
        position = position.play(move)
    page.click("#review")
    review = page.frame_locator("iframe")
    assert review.locator("#findings").inner_text().startswith("Move 6 of 8, 8♠")
    review.get_by_text("What would have won").click()
    review.locator("#last").click()
    assert review.get_by_role("img", name="Foundation of spades: king of spades").count() == 1


def test_undo_a_fix_a_restart_and_saving_lose_nothing(visit, tmp_path):
    deal = solver.parse("random:1", draw=3)
    with serving() as (_, url):
        page = visit(url=url)
        hand = Pointer(page)
        copy_new_deal(hand, deal)
        page.click("#game [data-card=AD]")
        settle(page)
        assert page.is_disabled("#ask [data-card=AD]")
        page.click("#ask .cancel")
        settle(page)
        assert game(page)["played"] == []
        for card, turned in (("8H", "AS"), ("AD", "7H")):  # it is really 7C
            page.click(f"#game [data-card='{card}']")
            settle(page)
            hand.pick(turned)
            settle(page)
        page.click("#fix")
        for card in ("7H", "7C"):
            page.click(f"#ask [data-card='{card}']")
        settle(page)
        assert game(page)["played"] == ["8H 2-5 = AS", "AD 7-F = 7C"]
    page.click("#undo")
    assert "doesn't answer" in page.locator("#notice:visible").inner_text()

    with serving(urlsplit(url).port):
        page.reload()
        settle(page)
        assert_shows(page, deal.replay(["8H 2-5", "AD 7-F"]))
        page.click("#save")
        for name in ("deal.txt", "moves.txt"):
            with page.expect_download() as download:
                page.click(f"[download='{name}']")
            download.value.save_as(tmp_path / name)
        advice = json.loads(run("advise", tmp_path / "deal.txt", "--played", tmp_path / "moves.txt", "--json").stdout)
        assert advice["moves"] == game(page)["advice"]["plans"][0]["moves"]
        page.keyboard.press("Escape")
        page.click("#undo")
        settle(page)
        assert_shows(page, deal.play("8H 2-5"))


def test_a_game_is_copied_in_mid_game(visit):
    position, page = solver.load(DATA / "unseen.txt"), visit(667, 331, **PHONE)
    page.tap("#home [data-go=editor]")
    page.tap("#midgame")
    page.select_option("[aria-label='Redeals used']", "3")
    places = {f"Pile {number}": pile.up for number, pile in enumerate(position.piles, 1)}
    places |= {"Foundations": position.foundation_tops, "Waste": position.waste, "Stock": position.stock}
    for number, pile in enumerate(position.piles, 1):
        page.select_option(f"[aria-label='Face-down cards in pile {number}']", str(len(pile.down)))
    for place, cards in places.items():
        page.tap(f".place[aria-label^='{place}']")
        for card in cards:
            Pointer(page).pick(card)
            assert page.is_disabled(f"#editor [data-card='{card}']")
    page.reload()
    for _ in range(2):
        page.tap("#midgame")
    page.tap("#start")
    settle(page)
    assert solver.parse(game(page)["deal"]) == position


def test_text_and_files_open_and_stay_text(visit):
    page = visit()
    page.click("#home [data-go=open]")
    page.fill("#text", "pile 1: <img/src=x>")
    page.click("text=Open the text")
    assert "img" in page.locator("#notice:visible").inner_text()
    assert page.locator("img").count() == 0
    page.set_input_files("#file", DATA / "midgame.txt")
    page.wait_for_selector("#game .pt-card")
    assert_shows(page, solver.load(DATA / "midgame.txt"))


def test_ten_twenty_thirty(visit):
    page = visit(360, 640, **PHONE)
    page.tap("#home [data-go=tens]")
    for column, values in ((5, "6 6 1 3"), (6, "1 10 10 7 10 5 10 4 3")):
        page.tap(f"[aria-label^='Column {column}']")
        for value in values.split():
            page.tap(f"#tens [data-card='{value}']")
    page.keyboard.type("66")
    assert page.is_disabled("#tens [data-card='6']")
    for _ in range(2):
        page.keyboard.press("Backspace")
    page.tap("#judge")
    words = page.locator("#verdict-words:visible").inner_text()
    assert "Chance of winning: 22.26%" in words
    assert "take 6 1 3" in words
