"""A real deck of 10-20-30 on a kitchen table. Its rules are its own: it imports nothing of the solver."""

from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

WAYS = {"first two": (0, 1, -1), "last two": (0, -2, -1), "last three": (-3, -2, -1)}


@dataclass(eq=False)
class Card:
    value: int
    tapped: int = 0
    """What the player told the page, if that was wrong."""

    @property
    def told(self):
        return self.tapped or self.value


def values(cards):
    return [card.value for card in cards]


@dataclass
class Deck:
    variant: str
    seed: int
    stock: list
    columns: list = field(default_factory=lambda: [[] for _ in range(7)])
    discards: list = field(default_factory=list)
    cleared: set = field(default_factory=set)
    last: int = 6
    """The index of the column dealt to last."""
    unseen: int = 52
    """How many cards on top of the stock the player doesn't know."""

    @classmethod
    def shuffled(cls, variant, seed):
        cards = [Card(min(rank, 10)) for rank in range(1, 14) for _ in range(4)]
        Random(seed).shuffle(cards)
        return cls(variant, seed, cards)

    def copy(self):
        return deepcopy(self)

    @property
    def next(self):
        return next(index % 7 for index in range(self.last + 1, self.last + 8) if index % 7 not in self.cleared)

    @property
    def ending(self):
        if len(self.cleared) == 7:
            return "win"
        return None if self.stock or self.discards or self.ways() else "loss"

    @property
    def state(self):
        if self.ending == "win":
            return "won"
        stock = sorted(values(self.stock)) if self.variant == "shuffle" else values(self.stock)
        turn = None if self.ending else self.next
        return str([list(map(values, self.columns)), stock, sorted(values(self.discards)), turn])

    def ways(self, *, as_told=False):
        """The ways in which the rules let three cards be taken from the column dealt to last."""
        row = [card.told if as_told else card.value for card in self.columns[self.last]]
        ways = [way for way, places in WAYS.items() if row[2:] and sum(row[place] for place in places) % 10 == 0]
        return ways[:1] if self.variant == "contest" or len(row) == 3 else ways

    def cards(self, way):
        return [self.columns[self.last][place] for place in WAYS[way]]

    def take(self, way):
        cards = self.cards(way)
        self.columns[self.last] = [card for card in self.columns[self.last] if card not in cards]
        (self.discards if self.variant == "shuffle" else self.stock).extend(cards)
        if not self.columns[self.last]:
            self.cleared.add(self.last)

    def restock(self):
        if not self.stock:
            self.seed += 10**6
            self.stock, self.discards, self.unseen = self.discards, [], len(self.discards)
            Random(self.seed).shuffle(self.stock)

    def deal(self):
        self.restock()
        self.last, self.unseen = self.next, max(self.unseen - 1, 0)
        self.columns[self.last].append(self.stock.pop(0))
        return self.columns[self.last][-1]

    def step(self):
        """Take three cards in the first way that there is, or else deal."""
        return self.take(ways[0]) if (ways := self.ways()) else self.deal()

    def outcomes(self, cards):
        """Every table that the rules allow once so many more cards have been dealt."""
        if not cards or self.ending == "win":
            yield self
        for way in self.ways():
            (after := self.copy()).take(way)
            yield from after.outcomes(cards)
        if cards and not self.ways() and not self.ending:
            (after := self.copy()).deal()
            yield from after.outcomes(cards - 1)


def under_way(variant, ending, random):
    """A game that has some way to go to this ending, if the first way is always taken. A draw is any long game."""
    while True:
        seed = random.getrandbits(32)
        deck, steps = Deck.shuffled(variant, seed), 0
        while not deck.ending and steps < 1000:
            deck.step()
            steps += 1
        if (deck.ending or "draw") == ending:
            deck = Deck.shuffled(variant, seed)
            for _ in range(max(steps - random.randint(10, 70), 7)):
                deck.step()
            deck.unseen = len(deck.stock)
            return deck
