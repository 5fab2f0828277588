"""A player at the card table, and what the referee says that it should show."""

import json
import time

import solver
from solver import UNSEEN
from solver.cards import SUITS, Card
from solver.klondike import Position
from solver.klondike.referee.trail import Trail

PREFIX = "patience-solver:game:"
PHONE = {"has_touch": True, "is_mobile": True}
IDLE = """async () => {
    do await new Promise((resolve) => setTimeout(resolve, 25));
    while (document.body.getAttribute("aria-busy") !== "false");
}"""
CARDS = """[...document.querySelectorAll("#board .pt-card")].map((card) => [
    card.dataset.place, +card.style.getPropertyValue("--layer"), card.dataset.card, !card.matches(".pt-down")])"""
# A card is tapped near its top, which shows even if it is covered.
MIDDLE = """([selector, scrolls]) => {
    const element = [...document.querySelectorAll(selector)].find((each) => each.offsetWidth);
    if (!element) return null;
    if (scrolls) element.scrollIntoView({block: "nearest"});
    window.clicked = new Promise((resolve) => addEventListener("click", resolve, {capture: true, once: true}));
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / (element.matches(".pt-card") ? 12 : 2)];
    const hit = document.elementFromPoint(x, y);
    const place = hit?.closest("[data-place]")?.dataset.place;
    const isInSlot = element.matches(".pt-slot") && place === element.dataset.place;
    return element.contains(hit) || isInSlot ? [x, y] : null;
}"""
# The closer look is most of the solver's work, and few tests need it.
QUICK_ADVICE = """{
    const send = fetch;
    fetch = (url, request) => send(url, {...request, body: request.body.replace('"isQuick":false', '"isQuick":true')});
}"""
GUIDED = """try { localStorage["patience-solver:guided"] = "yes" } catch {}"""  # so that a first plan has no guide
DOUBLE_TAP_SECONDS = 0.42


class Player:
    """Counts its taps, and makes each only on a control that is in sight."""

    def __init__(self, page):
        self.page, self.taps, self._last = page, 0, (0, 0, 0)
        self._touch = page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click
        self.settle()

    def settle(self, after="null"):
        self.page.evaluate(f"() => Promise.resolve({after}).then({IDLE})")

    def middle(self, selector, *, scrolls=False):
        """Where to tap. WebKit follows a link only some time after its click, so this waits a little."""
        deadline = time.monotonic() + 5
        while not (found := self.page.evaluate(MIDDLE, [selector, scrolls])):
            assert time.monotonic() < deadline, f"{selector} is not in sight"
            time.sleep(0.05)
        return found

    def tap(self, *selectors, scrolls=False):
        for selector in selectors:
            x, y = self.middle(selector, scrolls=scrolls)
            then, *there = self._last
            if abs(x - there[0]) < 24 and abs(y - there[1]) < 24:
                time.sleep(max(0, then + DOUBLE_TAP_SECONDS - time.monotonic()))
            self._touch(x, y)
            self.taps, self._last = self.taps + 1, (time.monotonic(), x, y)
            self.settle(after="clicked")

    def pick(self, *cards):
        self.tap(*(f"[data-pick='{card}']" for card in cards))

    def type(self, text):
        self.page.keyboard.type(text)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def text(self, selector):
        return self.page.inner_text(selector).replace("\ufe0e", "")

    def choose(self, rule, words):
        self.page.select_option(f"#rule-{rule}", label=words)
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    @property
    def games(self):
        stored = self.page.evaluate("({...localStorage})")
        return {key.removeprefix(PREFIX): json.loads(text) for key, text in stored.items() if key.startswith(PREFIX)}

    @property
    def game(self):
        return self.games[self.page.url.split("#game/")[1].split("/")[0]]["now"]

    @property
    def position(self):
        return position_of(self.game)

    def copy_new_deal(self, deal):
        self.tap("#copy")
        self.pick(*(pile.top for pile in deal.piles))
        self.tap("#start")
        if self.page.is_visible("#got-it"):
            self.tap("#got-it")

    def open_text(self, text):
        self.page.evaluate("location.hash = 'open'")
        self.page.fill("#text", text)
        self.page.press("#open-text", "Enter")
        self.page.wait_for_selector("#table:visible, #notice")
        self.settle()

    def card_due(self, deal):
        """The real card of `deal` that the table asks for: after the plan on display, unless one is due already."""
        game = self.game
        moves = game["moves"][: game["at"]]
        if ", then tap" in self.text("#prompt"):
            moves += game["plan"]["moves"][game["plan"]["done"] :]
        return first_unseen(start_of(game), deal, moves)

    def follow_advice(self, deal, name=None, most=100):
        """Name so many cards, or go on until no advice is left."""
        for _ in range(most):
            if self.page.is_visible("#picker"):
                (name or self.pick)(self.card_due(deal))
            elif self.page.is_visible("#follow"):
                self.tap("#follow")
            else:
                return

    def assert_shows(self, position=None):
        assert_same_cards(self.page.evaluate(CARDS), position or self.position, self.game["known"])


def first_unseen(seen, real, moves):
    for move in map(solver.Move.parse, moves):
        if cards := [
            card for card, known in zip(real.shown_by(move), seen.shown_by(move), strict=True) if known == UNSEEN
        ]:
            return cards[0]
        seen, real = seen.play(move), real.play(move)
    raise AssertionError("no card is due")


def start_of(game):
    return Position.from_dict(game["deal"] | {"rules": game["rules"]})


def position_of(game):
    return Trail(start_of(game), map(solver.Move.parse, game["moves"][: game["at"]])).now


def assert_same_cards(drawn, position, known):
    """Every card lies where the referee has it, and shows its face only if the player knows it."""
    rows = {"S": (position.stock[::-1], ()), "W": ((), position.waste)}
    rows |= dict(zip("1234567", position.piles, strict=True))
    for suit, height in zip(SUITS, position.foundations, strict=True):
        rows[f"F{suit}"] = (), tuple(Card(rank + 1, suit) for rank in range(height))
    cards = [(place, *each) for place, (down, up) in rows.items() for each in enumerate(down + up)]
    may_deduce = sum(str(card) not in known for _, _, card in cards) == 1
    expected = [
        [place, layer, str(card) if str(card) in known or may_deduce else "?", layer >= len(rows[place][0])]
        for place, layer, card in cards
    ]
    assert sorted(drawn) == sorted(expected), [
        card for card in drawn + expected if (card in drawn) != (card in expected)
    ]
