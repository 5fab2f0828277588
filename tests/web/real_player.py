"""A player with a real deal of Klondike behind the screen, who uses the card table for advice.

The player tells the page only what a person could see, reads each plan as words, and plays it on the real cards.
Nothing here looks at the game that the table stores. A game fails if a step is illegal with the real cards, if the
table differs from them, if the advice comes back to a position, or if the table says what isn't so of the real game.
A player who takes the way out by Undo must win, unless the game can't be won from where the table's record starts.
"""

import random
import re
from collections import Counter
from dataclasses import replace

import solver
from solver.cards import DECK, SUITS, Card
from solver.klondike import DRAW, Move, Rules
from solver.klondike.referee.moves import PILES, REDEAL

from .real_screen import Screen

MOST_TURNS = 400
FACES = {card.face: card for card in DECK}
FACE = r"(?:10|[2-9AJQK])[♣♦♥♠]"
RULES = [  # The commoner rules come more than once.
    *[Rules(3)] * 6,
    *[Rules(1), Rules(3, 3)] * 3,
    Rules(1, 1),
    Rules(1, 3),
    Rules(2),
    Rules(3, 2, worry_back=False),
    Rules(3, 5, empty="any"),
    Rules(3, build="same-suit"),
]


class Misread(AssertionError):
    """A step of a plan doesn't fit the real cards."""


def read_step(words, real):
    """The moves of a step such as "8♥ and 2 more from pile 4 to 9♣ in pile 5", if it fits the real cards."""
    if found := re.match(r"Draw(?: (\d+) times)?", words):
        moves = [DRAW] * int(found[1] or 1)
    elif words.startswith("Turn the waste over"):
        moves = [REDEAL]
    else:
        found = re.match(rf"({FACE}).* from (?:pile|the) (\w).*? to (?:({FACE}) in |empty )?(?:pile|the) (\w)", words)
        moves = [Move(FACES[found[1]], found[2].upper(), found[4].upper())]
        if found[3] and real.piles[int(found[4]) - 1].top != FACES[found[3]]:
            raise Misread(f"{words}: that card isn't there")
    try:
        before = real.replay(moves[:-1])
        before.play(moves[-1])
    except solver.IllegalMove as error:
        raise Misread(f"{words}: illegal in the real game, as {error}") from None
    said = re.search(rf"(?:so that|turning up) ({FACE})", words)
    if said and before.shown_by(moves[-1])[-1:] != (FACES[said[1]],):
        raise Misread(f"{words}: another card shows")
    return moves


def read_going_back(words, line):
    """What is left of `line`, the real game's positions, after a step such as "Take back 9 moves, until ...".

    Apps count moves in different ways, so the player goes by what they see. The count must lead to the same table.
    """
    if words == "Start the deal again":
        return line[:1]
    count, signs = re.fullmatch(r"Take back (\d+) moves?, until (.*)", words).groups()
    left = line
    for sign in signs.split(", and then until "):
        while left and not is_so(sign, left[-1]):
            left = left[:-1]
    counted = line[: -int(count)]
    if not left or not counted or left[-1] != counted[-1]:
        raise Misread(f"{words}: in the real game, that is so after {len(line) - len(left)} moves")
    return counted


def is_so(sign, real):
    if sign == "the waste is empty":
        return not real.waste
    face, place = re.fullmatch(rf"({FACE}) is (?:back|on top) (?:in pile|on the|of the) (\w+)", sign).groups()
    cards = {"waste": real.waste[-1:], "foundation": real.foundation_tops}.get(place)
    return FACES[face] in (real.piles[int(place) - 1].up if cards is None else cards)


def figure_in(words):
    found = re.search(r"(\d+)%|(–?)\$(\d+)", words)
    return found and (int(found[1]) if found[1] else int(found[3]) * (-1 if found[2] else 1))


def rows_of(position):
    """The face-down and the face-up cards of each place on the table, from the bottom up."""
    rows = {"S": (position.stock[::-1], ()), "W": ((), position.waste)} | dict(zip(PILES, position.piles, strict=True))
    for suit, height in zip(SUITS, position.foundations, strict=True):
        rows[f"F{suit}"] = (), tuple(Card(rank + 1, suit) for rank in range(height))
    return rows


class RealPlayer:
    """Plays game `number`, which also seeds all that the player does. `did` counts what that was.

    A test may set the `rules`, and give the `chances` of the only things that the player is to do, by their names.
    With `way_out`, the player always goes on with Undo when the table offers that.
    """

    def __init__(self, number, open_page, rules=None, chances=None, way_out=False):
        self.rng, self.chances, self.did = random.Random(number), chances, Counter()
        rules = rules or self.rng.choice(RULES)
        self.line = (replace(solver.parse(f"random:{number}"), rules=rules),)  # the positions that Undo goes through
        self.seen = {pile.top for pile in self.real.piles}
        self.wants_way_out = way_out or None  # None until the table has offered it
        self.is_for_money = rules.is_vegas and self.may("for money", 0.7)
        self.is_top_only = rules.draw > 1 and self.may("top only", 0.45)
        self.screen = Screen(open_page, is_quick=not self.may("closer look", 0.03))
        self.drawn = 1  # how many cards the last move turned onto the waste
        self.slip = None  # a card that was tapped by mistake and not noticed, and the card that was meant
        self.start_afresh()

    @property
    def real(self):
        return self.line[-1]

    def play(self):
        self.begin()
        for _ in range(MOST_TURNS):
            self.name_cards()
            self.compare()
            if self.takes_way_out():
                continue
            if self.is_finished():
                self.did["won" if self.real.is_won else "lost"] += 1
                return self.did
            self.take_a_turn()
        raise AssertionError("the game doesn't end")

    def may(self, what, chance):
        is_so = self.rng.random() < (chance if self.chances is None else self.chances.get(what, 0))
        self.did[what] += is_so
        return is_so

    def move(self, *moves):
        for move in moves:
            self.drawn = len(self.real.shown_by(move)) if move == DRAW else 1
            self.seen.update(self.real.shown_by(move)[-1 if self.is_top_only else 0 :])
            self.line += (self.real.play(move),)

    # Entering the game

    def begin(self):
        """The rules may be entered wrongly, and corrected under Game."""
        screen, rules = self.screen, self.real.rules
        self.did[f"draw {rules.draw}"] += 1
        screen.tap("#copy")
        if self.may("mid-game", 0.6):
            self.play_alone()
            self.enter_table()
        else:
            screen.pick(*(pile.top for pile in self.real.piles))
        if self.real.stock and rules.draw != 2 and self.may("wrong draw", 0.15):
            self.start(replace(rules, draw=4 - rules.draw))
            self.draw_under_the_wrong_rule()
        elif rules.passes and self.may("wrong passes", 0.4):
            self.start(replace(rules, passes=None))
        else:
            return self.start(rules)
        screen.tap("#tab-game")
        self.choose(rules)
        if screen.has("#enter-again"):
            screen.tap("#enter-again")
            self.enter_waste_and_stock()
            self.start(rules)
        screen.tap("#tab-play")

    def play_alone(self):
        """Some moves before the table is opened. They end with a waste of any length, on any pass."""
        for _ in range(self.rng.randrange(70)):
            moves = [move for move in self.real.legal_moves() if move.source != "F"]
            showing = [move for move in moves if move.card and self.real.shown_by(move)]
            turning = [move for move in moves if not move.card]
            choice = (showing if self.rng.random() < 0.3 else []) or turning
            if choice:
                self.move(self.rng.choice(choice))
        self.did.update([f"waste of {len(self.real.waste)}", *["redeals used"] * bool(self.real.redeals_used)])

    def enter_table(self):
        screen = self.screen
        if self.real.rules.build != "alternate":  # or the table would refuse the runs
            screen.tap("#tabs button:nth-child(3)")
            screen.choose("build", self.real.rules.build)
        screen.tap("#tabs button:nth-child(2)")
        for down, up in self.real.piles:
            if up and screen.has("#count-down"):
                screen.tap(f"#count-down [data-count='{len(down)}']")
            screen.pick(*up)
            screen.tap("#next-place")
        screen.pick(*self.real.foundation_tops)
        screen.tap("#next-place")
        self.enter_waste_and_stock()

    def enter_waste_and_stock(self):
        showing = 1 if self.is_top_only else self.rng.randint(1, self.real.rules.draw)
        self.screen.pick(*self.real.waste[-showing:])
        self.screen.tap("#next-place", f"#count-stock [data-count='{len(self.real.stock)}']", "#next-place")
        self.drawn = 1

    def choose(self, rules):
        for name in ("passes", "worry_back", "build", "empty"):
            self.screen.choose(name, getattr(rules, name))
            if self.screen.asks_for_redeals:
                self.screen.tap(f"[data-redeals='{self.real.redeals_used}']")
        self.screen.choose("goal", "cards" if self.is_for_money else "win")
        self.screen.choose("draw", rules.draw)

    def start(self, rules):
        self.choose(rules)
        if self.screen.has("#next-place"):
            self.screen.tap("#next-place")
        if self.screen.has("#count-redeals"):
            self.screen.tap(f"#count-redeals [data-count='{self.real.redeals_used}']")
        self.screen.tap("#start")
        self.entered = self.real
        if self.screen.has("#got-it"):
            self.screen.tap("#got-it")

    def draw_under_the_wrong_rule(self):
        """The player draws up to three times, and names each top card, before they see what is wrong."""
        for _ in range(3):
            if self.real.stock and self.screen.row("S"):
                self.move(DRAW)
                self.screen.tap(".pt-slot[data-place=S]")
                if self.screen.has("#top-only"):
                    self.screen.tap("#top-only")
                self.screen.pick(self.real.waste[-1])

    # A turn

    def take_a_turn(self):
        screen = self.screen
        assert screen.table not in self.visited, f"the advice has come back to a position, with {screen.steps}"
        self.visited.add(screen.table)
        if screen.title.startswith("A sure win") and not self.slip:
            self.was_promised = True
        if screen.title == "Can't be won" and not self.slip:
            self.assert_is_lost()
        self.compare_figures()

        if self.earlier and not self.slip and self.may("undo", 0.02):
            self.undo()
        elif not self.slip and self.may("own move", 0.04):
            self.make_own_move()
        elif not self.slip and self.may("link", 0.01):
            screen.tap("#tab-game")
            screen.follow_link()
            assert ("$" in screen.facts) == self.is_for_money, "the link has changed what the game is played for"
            self.start_afresh()
        else:
            if screen.has("#alternatives") and self.may("other plan", 0.06):
                screen.tap("#alternatives button")
                self.was_promised = False
                self.follow_plan(reopens=self.may("reopened", 0.3))
            else:
                self.follow_plan(reopens=self.may("reopened", 0.01))

    def takes_way_out(self):
        """Ask for advice with Undo. If the game was lost before it was entered, start its deal again."""
        screen = self.screen
        if screen.has("#way-out") and self.wants_way_out is None:
            self.wants_way_out = self.may("wanted a way out", 0.3)
        if screen.has("#way-out") and self.wants_way_out:
            screen.tap("#way-out")
            self.did["way out"] = 1
        elif screen.has("#restart"):
            assert not solver.is_winnable(self.entered), f"the game could be won, under {screen.title}"
            self.line, self.drawn = self.line[:1], 1
            screen.tap("#restart")
            screen.pick(*(pile.top for pile in self.real.piles))
            self.start(self.real.rules)
            self.did["entered the deal again"] += 1
        else:
            return False
        self.start_afresh()
        return True

    def start_afresh(self):
        """Forget the positions that were met, those that Undo could go back to, and any promise of a sure win."""
        self.visited, self.earlier, self.was_promised = set(), [], False

    def follow_plan(self, reopens):
        """Play the plan on the real cards, and only then tell the table, which may have been closed meanwhile."""
        screen, steps, before = self.screen, self.screen.steps, self.line
        if found := re.match(r"Draw (once|\d+ times), then", screen.prompt):
            steps = [f"Draw {found[1]}"]
        elif len(steps) > 1 and self.may("part of a plan", 0.05):
            steps = steps[: self.rng.randrange(1, len(steps))]
        is_part = len(steps) < len(screen.steps)
        try:
            for words in steps:
                if words.startswith(("Take back", "Start the deal")):
                    self.line, self.drawn = read_going_back(words, self.line), 1
                    self.did["went back"] += 1
                else:
                    self.move(*read_step(words, self.real))
        except Misread:
            if not self.slip:
                raise
            self.line = before
            return self.fix_slip()
        self.earlier.append(before)
        if reopens:
            screen.reopen()
        if is_part:
            return screen.tap(f"#plan li:not(.done) button >> {len(steps) - 1}")
        self.hide_covered_cards()
        if screen.has("#picker"):
            self.name_card()
        else:
            screen.tap("#follow")

    def make_own_move(self):
        move = self.rng.choice(self.real.legal_moves())
        self.earlier.append(self.line)
        self.move(move)
        if move.card:
            self.screen.tap(f"#board [data-card='{move.card}']")
        place = "S" if not move.card else move.target + move.card.suit * (move.target == "F")
        self.screen.tap(f".pt-slot[data-place='{place}']")
        self.visited, self.was_promised = set(), False

    def undo(self):
        """Take back a turn or two in the real game, and tap Undo until the table is the same."""
        for _ in range(self.rng.randint(1, min(2, len(self.earlier)))):
            self.line = self.earlier.pop()
        for _ in range(12):
            self.screen.tap("#undo")
            if not self.difference() and not self.screen.prompt.startswith("Tap"):
                break
        if self.screen.has("#offer") and self.may("remembered", 0.5):
            self.screen.tap("#offer")
        self.start_afresh()

    # Naming cards

    def name_cards(self):
        for _ in range(10):
            self.hide_covered_cards()
            if not self.screen.prompt.startswith("Tap"):
                return
            self.name_card()
        raise AssertionError(f"the table goes on asking: {self.screen.prompt}")

    def hide_covered_cards(self):
        if self.is_top_only and "cards drawn" in self.screen.prompt:
            self.screen.tap("#top-only")

    def card_asked_for(self):
        prompt = self.screen.prompt
        if found := re.search(r"new card in pile (\d)", prompt):
            return self.real.piles[int(found[1]) - 1].top
        if found := re.search(r"the (first|second).* of the (\d) cards drawn", prompt):
            assert int(found[2]) == self.drawn, f"{prompt}: the real draw was of {self.drawn}"
            return self.real.waste[-self.drawn + (found[1] == "second")]
        assert "on top of the waste" in prompt, f"no card is asked for: {prompt}"
        return self.real.waste[-1]

    def name_card(self):
        screen, card, prompt = self.screen, self.card_asked_for(), self.screen.prompt
        unseen = [each for each in DECK if each != card and str(each) in screen.usual]
        may_slip = len(unseen) > 5 and not self.slip
        if may_slip and self.may("wrong card, undone", 0.03):
            screen.pick(self.rng.choice(unseen))
            screen.tap(self.rng.choice(["#undo", "#picks"] if screen.has("#picks") else ["#undo"]))
            assert screen.prompt.endswith(prompt.rpartition("ap ")[2]), (
                "after Undo, the wrong card isn't asked for again"
            )
        elif may_slip and self.may("card tapped twice", 0.01):
            screen.pick(self.rng.choice([each for each in DECK if str(each) not in screen.usual]))
            if screen.has("#cancel"):
                screen.tap("#cancel")
        elif may_slip and self.may("wrong card, unnoticed", 0.025):
            in_stock = [each for each in unseen if each in self.real.stock]
            self.slip = self.rng.choice(in_stock or unseen), card
            self.earlier = []
            return screen.pick(self.slip[0])
        screen.pick(card)
        if screen.has("#earlier"):
            self.answer_for_slip()

    def answer_for_slip(self):
        """The card that was tapped by mistake has turned up. The player can say what they meant only if it shows."""
        assert self.slip, f"the table disputes a true card: {self.screen.title}"
        meant = self.slip[1]
        self.screen.tap("#earlier")
        if meant in self.real.waste[-1:] or any(meant in pile.up for pile in self.real.piles):
            self.screen.pick(meant)
        else:
            assert self.screen.has("#unknown"), f"the table asks for a card that can't be seen: {self.screen.prompt}"
            self.screen.tap("#unknown")
            self.did["didn't know"] += 1
        self.slip = None
        self.start_afresh()

    def fix_slip(self):
        self.screen.tap("#tab-mend")
        self.screen.pick(*self.slip)
        self.screen.tap("#tab-play")
        self.slip = None
        self.did["fixed a card"] += 1
        self.start_afresh()

    # Judging the table

    def difference(self):
        """The first place where the table isn't the real game. It needn't know a card that can't be played."""
        as_tapped = dict([self.slip[::-1]] if self.slip else [])
        for place, (down, up) in rows_of(self.real).items():
            shown = self.screen.row(place)
            real = [(str(as_tapped.get(card, card)), n >= len(down)) for n, card in enumerate(down + up)]
            may_be_unknown = len(real) - 1 if place == "W" else len(down)
            if len(shown) != len(real) or any(
                card != true and not (n < may_be_unknown and card == ("?", true[1]))
                for n, (card, true) in enumerate(zip(shown, real, strict=True))
            ):
                return f"place {place} shows {[face for face, _ in shown]}, but has {[face for face, _ in real]}"

    def compare(self):
        assert not (difference := self.difference()), f"the table differs from the real game: {difference}"
        told = {FACES[face] for face in re.findall(FACE, " ".join(self.screen.steps))} - {*(self.slip or ())}
        assert told <= self.seen or len(self.seen) == len(DECK) - 1, f"the plan names {told - self.seen}, yet unseen"
        if self.slip and (len(self.screen.usual) < 5 or not self.screen.steps):
            self.fix_slip()
            self.compare()

    def compare_figures(self):
        """A plan that is called better has no lower figure than the one on display, and any other has no higher."""
        shown, offers = figure_in(self.screen.title), self.screen.offers
        if shown is not None and offers:
            best = figure_in(offers[0]) if "Switch" in offers[0] else None
            figures = [shown, *(figure_in(offer) for offer in offers if "Switch" not in offer)]
            assert max(figures) <= (shown if best is None else best), f"{offers} stand under {self.screen.title}"

    def is_finished(self):
        if self.screen.steps:
            return False
        assert (self.screen.title == "You won!") == self.real.is_won, f"no plan, under {self.screen.title}"
        assert self.real.is_won or not self.was_promised, "a sure win was lost"
        if not self.real.is_won and self.screen.title != "Stop here":
            self.assert_is_lost()
        if not self.real.is_won and self.did["way out"]:
            assert not solver.is_winnable(self.entered), f"Undo could have won, under {self.screen.title}"
        return True

    def assert_is_lost(self):
        assert not solver.is_winnable(self.real), f"the real game can be won, under {self.screen.title}"
