"""Someone who plays 10-20-30 with a real deck, and does what the card table says.

The page is told only the cards that come up, and its answers are read as words. To play many games, resumably:

    python -m tests.web.tens_player --games 100 --log games.jsonl
"""

import json
import re
import shutil
import sys
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from random import Random

import click

from .tens_deck import Deck, under_way, values

VARIANTS = ("shuffle", "choice", "contest")
# The ending that a game under way is near, if it is not a new one.
STARTS = ("win", None, "loss", "loss", "draw", None, "win")
MOST_CARDS = 2000
PLACES = {"first two": r"(first|oldest) two", "last two": r"(last|newest) two", "last three": r"(last|newest) three"}
ENDINGS = {"win": "won!", "loss": "is lost", "draw": "draw"}

# Clicks the nth match of a selector, if one is given, waits for the page's answer, and gives what is then on display.
TAP = """async ([selector, nth]) => {
    document.documentElement.hidden = true; // These taps need no layout, which is half of the browser's work.
    const all = (selector) => [...document.querySelectorAll(`main:not([hidden]) :is(${selector})`)];
    const words = (element) => [...element.childNodes].map((node) => node.data ?? words(node)).join(" ");
    const texts = (selector) => all(selector).map((element) => words(element).replace(/\\s+/g, " ").trim());
    if (selector) {
        const [target, hash] = [all(selector).at(nth), location.hash];
        if (!target) return null;
        const arrived = new Promise((resolve) => addEventListener("hashchange", resolve, {once: true}));
        target.click();
        if (location.hash !== hash) await arrived;
    }
    while (document.body.getAttribute("aria-busy") !== "false") {
        await new Promise((resolve) => {
            const watch = new MutationObserver(() => resolve(watch.disconnect()));
            watch.observe(document.body, {attributeFilter: ["aria-busy"]});
        });
    }
    const column = (n) => all(`.pt-card[data-place="${n}"]`)
        .map((card, nth) => ({nth, layer: +card.style.getPropertyValue("--layer"), value: +card.title}))
        .sort((one, other) => one.layer - other.layer);
    return {
        title: texts("h1")[0], prompt: texts("#prompt")[0] ?? "", notice: texts("#notice p")[0] ?? "",
        lines: texts("#panel p, #panel li"), felt: texts("#felt")[0], columns: [1, 2, 3, 4, 5, 6, 7].map(column),
        choices: texts("[data-take]"), advised: all("[data-take]").findIndex((each) => each.matches(".primary")),
        ids: all("#panel [id]").map((each) => each.id), primary: all("#buttons .primary")[0]?.id,
    };
}"""


class Player:
    def __init__(self, open_tab, seed):
        """`open_tab` gives a page at the table's start screen, or at an address beside a page."""
        self.open_tab, self.random, self.did = open_tab, Random(seed), Counter()
        variant, ending = VARIANTS[seed % 3], STARTS[seed % len(STARTS)]
        self.deck = under_way(variant, ending, self.random) if ending else Deck.shuffled(variant, seed)
        self.page, self.screen = open_tab(), {}
        self.earlier = []  # the deck before each tap that Undo may take back
        self.slips, self.before_slips, self.since_slip = [], None, 0

    def tap(self, selector=None, nth=0):
        self.screen = self.page.evaluate(TAP, [selector, nth])
        assert self.screen, f"there is no {selector} to tap"

    def name(self, value):
        self.tap(f"[data-pick='{value}']")

    def play(self):
        """Play the game to its end, and give that."""
        self.start()
        met, was_given_up = Counter(), False
        while not (ending := next((end for end, words in ENDINGS.items() if words in self.screen["title"]), None)):
            assert not self.deck.ending, f"the game is a {self.deck.ending}, but the page says {self.screen['title']}"
            assert self.did["cards"] < MOST_CARDS, "the game doesn't end"
            met[self.deck.state] += 1
            is_stuck = met[self.deck.state] > 3 and self.deck.variant != "shuffle"
            assert not is_stuck or "sure win" in self.screen["title"], "the game repeats, and the page goes on"
            was_given_up |= "Can't be won" in self.screen["title"]
            before = self.did["undos"]
            self.turn()
            if self.did["undos"] > before:
                met, was_given_up = Counter(dict.fromkeys(met, 1)), False
        assert ending == (self.deck.ending or (met[self.deck.state] and "draw")), f"the game is no {ending}"
        assert not (was_given_up and ending == "win"), "the page said that this game couldn't be won"
        self.tap("#new-game")
        assert not any(self.screen["columns"]) and "column 1" in self.screen["prompt"]
        return ending

    def start(self):
        self.tap()
        self.tap("#tens")
        self.tap("#tab-game")
        self.tap(".variants button", VARIANTS.index(self.deck.variant))
        self.tap("#tab-play")
        if any(self.deck.columns):
            self.tap("#enter")
            self.enter()

    def enter(self, discards=0):
        """Answer whatever the page asks about a table that is under way. It may have so many `discards` already."""
        self.did["entries"] += 1
        for _ in range(12):
            if column := re.match(r"Column (\d)", self.screen["title"]):
                for _ in self.screen["columns"][int(column[1]) - 1]:
                    self.tap("#remove")
                for card in self.deck.columns[int(column[1]) - 1]:
                    self.name(card.value)
            elif "discards" in self.screen["title"]:
                for _ in range(discards):
                    self.tap("#remove")
                for card in self.random.sample(self.deck.discards, len(self.deck.discards)):
                    self.name(card.value)
            elif "count-stock" in self.screen["ids"]:
                self.tap(f"[data-count='{len(self.deck.stock)}']")
            self.tap(f"#{(button := self.screen['primary'])}")
            if button == "start":
                return self.obey()
        raise AssertionError("the page never lets the game start")

    def turn(self):
        """Deal a card, or a few with slips among them, and now and then do something else."""
        self.deal(is_slip=self.random.random() < 0.04)
        patience = self.random.choice((0, 0, 2, 5, 12, 30))
        while self.slips and patience and self.deck.unseen and self.screen["prompt"].startswith("Deal"):
            if not self.deal(is_slip=len(self.slips) == 1 and self.random.random() < 0.15):
                break
            patience -= 1
        if self.slips:
            self.correct()
        luck = self.random.random()
        if luck < 0.02 and self.earlier:
            self.undo(self.random.randint(1, min(3, len(self.earlier))))
        elif luck > 0.99:
            self.reopen()

    def deal(self, is_slip):
        """Deal a card and tap it. If the page refuses it because of an earlier slip, put it back and give False."""
        deck, before = self.deck, self.deck.copy()
        assert f"column {deck.next + 1}" in self.screen["prompt"], f"{self.screen['prompt']}: it is {deck.next + 1}"
        assert any("Shuffle the" in line for line in self.screen["lines"]) == (not deck.stock), "a shuffle is misplaced"
        deck.restock()
        card = deck.stock[0]
        if is_slip:
            others = [value for value in range(1, 11) if value != card.value]
            likely = [slip.value for slip in self.slips if slip.value != card.value]  # two slips may hide each other
            self.name(wrong := self.random.choice(likely or others))
            if not self.screen["notice"]:
                self.before_slips, self.since_slip = (self.before_slips, self.since_slip) if self.slips else (before, 0)
                card.tapped = wrong
                self.slips.append(card)
        if not card.tapped:
            self.name(card.value)
            if self.screen["notice"]:
                assert self.slips, f"a real {card.value} is refused: {self.screen['notice']}"
                return False
        deck.deal()
        self.earlier.append(before)
        self.since_slip += 1
        self.did["cards"] += 1
        self.obey()
        return True

    def obey(self, skip=0):
        """Take the cards that the page says to take, and make the choices that it offers."""
        for line in [line for line in self.screen["lines"] if re.match(r"Take \d", line)][skip:]:
            self.take(line)
        self.choose()

    def choose(self):
        self.compare()
        if choices := self.screen["choices"]:
            nth = self.screen["advised"]
            if nth < 0 or self.random.random() < 0.25:
                nth = self.random.randrange(len(choices))
            self.did["choices" if nth == self.screen["advised"] else "own choices"] += 1
            self.earlier.append(self.deck.copy())
            self.take(choices[nth])
            self.tap("[data-take]", nth)
            return self.obey(skip=1)
        assert not self.deck.ways(as_told=True), f"the page misses three cards in column {self.deck.last + 1}"

    def take(self, words):
        """Take any three cards that fit the words. A player who has made a slip takes the cards on trust."""
        deck = self.deck
        column, named = re.search(r"column (\d)", words, re.I), re.search(r"Take (\d+ \d+ \d+)", words)
        places = [way for way, pattern in PLACES.items() if re.search(pattern, words)] or list(PLACES)
        ways = [
            way
            for way in deck.ways(as_told=True)
            if (way in places or len(deck.columns[deck.last]) == 3)
            and (not named or named[1] == " ".join(str(card.told) for card in deck.cards(way)))
        ]
        assert ways and (not column or int(column[1]) == deck.last + 1), f"illegal: {words}"
        deck.take(self.random.choice(ways))

    def compare(self):
        real = [[card.told for card in column] for column in self.deck.columns]
        shown = [[card["value"] for card in column] for column in self.screen["columns"]]
        assert shown == real, f"the page's table is {shown}, and the real one {real}"
        counts = {place.lower(): int(n) for place, n in re.findall(r"(?i)(stock|discards) (\d+)", self.screen["felt"])}
        real = {"stock": len(self.deck.stock), "discards": len(self.deck.discards)}
        assert {"discards": 0} | counts == real, f"the page counts {counts}, and there are {real}"

    def undo(self, count):
        self.did["undos"] += 1
        for _ in range(count):
            self.tap("#undo")
            later, self.deck = self.deck, self.earlier.pop()
        if self.random.random() < 0.3 and not self.slips:
            self.tap("#redo")
            self.earlier.append(self.deck)
            self.deck = later
        self.slips = []
        self.choose()

    def reopen(self):
        self.did["reopenings"] += 1
        old, self.page = self.page, self.open_tab(url=self.page.url, beside=self.page)
        old.close()
        self.tap()
        self.compare()

    def correct(self):
        """Undo a slip that was the last tap. Fix any other, and move the real cards as the page then says."""
        if self.earlier[-1] is self.before_slips and self.random.random() < 0.5:
            return self.undo(1)
        allowed = {deck.state: deck for deck in self.before_slips.outcomes(self.since_slip)}
        self.tap("#tab-mend")
        if (
            "afresh" in self.screen["ids"]
            and self.random.random() < 0.15
            and self.did["cards"] > 10
            and "won" not in allowed
        ):
            return self.enter_again(allowed)
        self.did["fixes"] += 1
        for card in self.random.sample(self.slips, len(self.slips)):
            self.did["clashes"] += "Which" in self.screen["title"]
            if "another" in self.screen["ids"]:
                self.tap("#another")
            self.point_at(card)
            self.name(card.value)
        if "doesn't fit" in self.screen["title"]:
            return self.enter_again(allowed)
        for card in self.slips:
            card.tapped = 0
        lines = self.screen["lines"]
        if "done" in self.screen["ids"]:
            self.tap("#done")
        self.tap("#tab-play")
        self.rearrange(lines)
        assert self.deck.state in allowed, f"after a fix, no play by the rules gives the real table {self.deck.state}"
        self.deck, self.slips, self.earlier = allowed[self.deck.state], [], []
        self.choose()

    def enter_again(self, allowed):
        """Put the real table right without help, and enter it as it then lies."""
        discards, self.slips, self.earlier = len(self.deck.discards), [], []
        self.deck = self.random.choice(list(allowed.values()))
        self.deck.unseen = len(self.deck.stock)
        self.tap("#afresh")
        self.enter(discards)

    def point_at(self, card):
        for number, column in enumerate(self.deck.columns, 1):
            if card in column:
                nth = self.screen["columns"][number - 1][column.index(card)]["nth"]
                return self.tap(f".pt-card[data-place='{number}']", nth)
        self.did["fixes of taken cards"] += 1
        pile = self.deck.discards if self.deck.variant == "shuffle" else self.deck.stock
        assert "taken" in self.screen["ids"], "a card that was taken away can't be fixed"
        return self.tap("#taken button", pile[::-1].index(card))

    def rearrange(self, lines):
        """Pick up the discards and the places that the lines name, and lay those out again as they say."""
        deck, text = self.deck, "\n".join(lines)
        rows = {int(number) - 1: row for number, row in re.findall(r"(?m)^Column (\d): (.*)", text)}
        hand = deck.discards + [card for index in rows for card in deck.columns[index]]

        def from_hand(row):
            wanted = list(map(int, re.findall(r"\d+", row)))
            assert not Counter(wanted) - Counter(values(hand)), f"the cards {wanted} are not to be had"
            return [hand.pop(values(hand).index(value)) for value in wanted]

        if stock := re.search(r"(?m)^Stock: keep its top (\d+)(.*)", text):
            hand += deck.stock[int(stock[1]) :]
            deck.stock[int(stock[1]) :] = from_hand(stock[2])
        for index, row in rows.items():
            deck.columns[index] = from_hand(row)
            deck.cleared = deck.cleared - {index} if deck.columns[index] else deck.cleared | {index}
        deck.discards = hand
        self.did["rearrangements"] += bool(rows)
        if rows and (column := re.search(r"column (\d)", " ".join([self.screen["prompt"], *self.screen["choices"]]))):
            # The columns that are cleared have changed, and with them perhaps whose turn it is.
            deck.last = (int(column[1]) - 1 - (not self.screen["choices"])) % 7


@click.command()
@click.option("--games", default=100, help="Play the games from seed 0 up to this many.")
@click.option("--log", type=click.Path(path_type=Path), required=True, help="A line a game. A run goes on from it.")
@click.option("--url", help="A table that is served already. Default: one that is started for this run.")
def main(games, log, url):
    from playwright.sync_api import sync_playwright

    from .conftest import FLAGS
    from .serving import serving

    log.touch()
    rows = list(map(json.loads, log.read_text().splitlines()))
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with nullcontext((None, url)) if url else serving() as (_, address), sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=FLAGS)
        for seed in range(len(rows), games):
            with browser.new_context(viewport={"width": 375, "height": 553}, reduced_motion="reduce") as context:
                errors = []
                context.on("weberror", lambda error, errors=errors: errors.append(str(error.error)))

                def open_tab(url=address, beside=None, context=context):
                    (page := context.new_page()).goto(url)
                    return page

                player = Player(open_tab, seed)
                try:
                    outcome = {"ending": player.play()}
                    assert not errors, errors
                except AssertionError as error:
                    outcome = {"ending": "failure", "why": str(error)}
            rows.append({"seed": seed, "variant": player.deck.variant, **outcome, "did": player.did})
            with log.open("a") as file:
                print(json.dumps(rows[-1]), file=file)
    endings = Counter(row["ending"] for row in rows)
    click.echo(f"{len(rows)} games: {dict(endings)}\n{dict(sum((Counter(row['did']) for row in rows), Counter()))}")
    sys.exit(bool(endings["failure"]))


if __name__ == "__main__":
    main()
