"""What each kind of sentence about a deadlock claims, in terms of the positions that brute force reaches.

Nothing here reads a sentence's words, or uses the code that found the deadlock.
"""

from collections import Counter

from solver.cards import SUITS
from solver.klondike.referee.rules import fits_on
from solver.messages import Message


class Game:
    """The `start` of a game with every card known, what the sentences were told of it, and all that can follow."""

    def __init__(self, start, told, positions):
        self.start, self.told, self.positions = start, told, positions
        self.talon = start.waste + start.stock
        self.checked = Counter()
        self.lies = {}
        """For each kind, a message that is false in some position."""

    def check(self, value, positions=None):
        """Check each message in `value`, and each one within those. Returns the lies so far."""
        positions = self.positions if positions is None else positions
        for each in value if isinstance(value, list) else ():
            self.check(each, positions)
        if not isinstance(value, Message):
            return self.lies
        values = value.values
        if value.kind in ("until", "once"):
            positions = [p for p in positions if not self.has_moved(p, values["second"])]
            positions = [p for p in positions if value.kind == "until" or self.has_moved(p, values["first"])]
        elif not all(CLAIMS[value.kind](self, p, **values) for p in positions):
            self.lies[value.kind] = value
        self.checked[value.kind] += bool(positions)
        self.check(list(values.values()), positions)
        return self.lies

    # Where a card is

    def is_up(self, p, card):
        return p.foundations[SUITS.index(card.suit)] >= card.rank

    def is_face_up(self, p, card):
        return any(card in pile.up for pile in p.piles)

    def is_bare(self, p, card):
        return any(card == pile.top for pile in p.piles)

    def resting(self, p, card):
        """What a card of the tableau lies on: a card of its run, or else the face-down cards of its pile."""
        for down, up in p.piles:
            if card in down + up:
                row = down + up
                return row[row.index(card) - 1] if card in up[1:] else row[: row.index(card)]
        return "up" if self.is_up(p, card) else "talon"

    def has_moved(self, p, card):
        return self.resting(p, card) != self.resting(self.start, card)

    def is_laid(self, p, card):
        """Whether it has a place on the tableau that it didn't start in."""
        return self.is_face_up(p, card) and self.has_moved(p, card)

    def parents(self, card):
        return {other for other in self.start.cards() if fits_on(card, other, self.start.rules.build)}

    def moves(self, p, card):
        return {move.target for move in p.legal_moves() if move.card == card}

    def is_in_reach(self, p, card):
        return self.is_face_up(p, card) or self.is_up(p, card) or card in p.waste[-1:]

    # What is claimed

    def are_stuck(self, p, cards, **_):
        return not any(self.has_moved(p, card) for card in cards)

    def stay_down(self, p, cards, others=(), **_):
        return not any(self.is_up(p, card) or "F" in self.moves(p, card) for card in [*cards, *others])

    def lie_under(self, p, cards, cover):
        def is_under(card):
            down, up = next(pile for pile in p.piles if card in pile.down + pile.up)
            return cover is None or cover in (down + up)[(down + up).index(card) + 1 :]

        on_tableau = all(self.resting(p, card) not in ("up", "talon") for card in cards)
        return on_tableau and all(is_under(card) and not self.is_bare(p, card) for card in cards)

    def has_no_move(self, p, card, where, **_):
        """It has none, and the sentence accounts for each of its parents."""
        named = {each for clause in where for key in ("cards", "parents") for each in clause.values.get(key, ())}
        return self.parents(card) <= named and not self.moves(p, card)

    def are_taken(self, p, card, cards, parents, **_):
        """By the time that the card and one of those parents are uncovered, the rivals are on the tableau."""
        is_time = self.is_in_reach(p, card) and any(self.is_face_up(p, parent) for parent in parents)
        return not is_time or all(self.is_laid(p, rival) for rival in cards)

    def is_covered_first(self, p, card, cards):
        """With the card uncovered and next for its foundation, one of the rivals lies on it."""
        is_next = p.foundations[SUITS.index(card.suit)] == card.rank - 1
        return not (is_next and self.is_in_reach(p, card)) or any(self.resting(p, each) == card for each in cards)

    def have_room(self, p, cards, count, **_):
        return sum(self.is_laid(p, card) for card in cards) <= count

    def come_to_the_top(self, p, count, cards, played):
        told = dict(zip(self.talon, self.told.waste + self.told.stock, strict=True))
        gone = [told[card] for card in self.talon[:count] if self.has_moved(p, card)]
        tops = [told[card] for card in p.waste[-1:] if card in self.talon[:count]]
        return {*tops} <= {*cards} and {*gone} <= {*played}

    def are_in_place(self, p, cards, where):
        rows = {f"pile {n}": down + up for n, (down, up) in enumerate(self.start.piles, 1)}
        rows |= {"the piles": sum(rows.values(), ()), "the stock": self.start.stock, "the waste": self.start.waste}
        return {*cards} <= {*rows[where]}

    def are_unseen(self, p, cards, **_):
        return {*cards} <= {*self.told.unseen} and not any(self.is_in_reach(p, card) for card in cards)


def _is_before(game, p, card, lower, **_):
    return lower.suit == card.suit and lower.rank < card.rank and not game.is_up(p, lower)


def _must_move(game, p, card, goal, **_):
    return game.is_laid(p, card) or not (game.is_in_reach(p, goal) or game.has_moved(p, card))


def _lie_beneath(game, p, cards, card):
    return any(card in down + up and {*cards} <= {*down[: (down + up).index(card)]} for down, up in game.start.piles)


def _fall_short(game, p, cards, where):
    """Each card has at most the one place that a rival takes: fewer than it has parents, or else none at all."""
    named = {each for clause in where for each in clause.values.get("cards", ())}
    parents = {parent for card in cards for parent in game.parents(card)}
    return named <= parents and game.are_stuck(p, cards)


CLAIMS = {
    # Sentences
    "deadlock": Game.are_stuck,
    "race": lambda game, p, cards, **_: not all(game.has_moved(p, card) for card in cards),
    "no-move": Game.has_no_move,
    "out-of-reach": lambda game, p, card, **_: not game.is_in_reach(p, card),
    "stays-down": lambda game, p, card, **_: game.stay_down(p, [card]),
    "must-move": _must_move,
    "only-way": lambda game, p, mover, card, **_: game.is_laid(p, card) or not game.has_moved(p, mover),
    "only-place": lambda game, p, cards, card, **_: (
        not all(game.is_laid(p, each) for each in cards) or any(game.resting(p, each) == card for each in cards)
    ),
    "needs-a-place": Game.have_room,
    "turned": Game.come_to_the_top,
    "none-unseen": lambda game, p: bool(game.told.unseen) and game.are_unseen(p, game.told.unseen),
    "all-held-down": Game.stay_down,
    "all-short": _fall_short,
    "too-late": Game.are_taken,
    # Clauses
    "cards-in-place": Game.are_in_place,
    "held-down": _is_before,
    "covered-first": Game.is_covered_first,
    "taken": Game.are_taken,
    "no-room": Game.have_room,
    "no-space": lambda game, p: all(pile.up for pile in p.piles),
    "no-filling": lambda game, p: p.rules.empty == "none",
    "lie-under": Game.lie_under,
    "lie-beneath": _lie_beneath,
    "never-turned": lambda game, p, cards, **_: all(c in game.talon and not game.is_in_reach(p, c) for c in cards),
    "unseen": Game.are_unseen,
    "stay-up": lambda game, p, cards, **_: not p.rules.worry_back and all(game.is_up(p, c) for c in cards),
    "stuck": Game.are_stuck,
}
"""For each kind of message, whether what it says is so in one position."""
