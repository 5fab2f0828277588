"""The best chance of a small game, by trying every move of the referee and every card that could show."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from solver.cards import UNSEEN
from solver.klondike import DRAW, Pile
from solver.klondike.advice.sight import hidden
from solver.klondike.referee.brute import identity

from ..klondike.games import small_game


def small_hidden_game(seed, **ways):
    """A small game with 2 to 4 unseen cards: face down, in the stock, or under the top of the waste."""
    rng = random.Random(seed)
    while True:
        position = small_game(rng.getrandbits(32), **ways)
        pool = [card for pile in position.piles for card in pile.down]
        if rng.random() < 0.6:
            pool += position.stock + position.waste[:-1]
        if position.ranks <= 4 and len(pool) >= 2:
            return hidden(position, rng.sample(pool, min(rng.randint(2, 4), len(pool))))


def turned(position, move, top_only=False):
    """How many cards of the waste are in sight after `move`."""
    return min(position.rules.draw, len(position.stock)) if move == DRAW and not top_only else 1


def outcomes(position, in_sight):
    """The position with each way to show the `??` that are in sight; nothing if there is none."""
    piles = [i for i, pile in enumerate(position.piles) if UNSEEN in pile.up]
    places = [i for i, card in enumerate(position.waste) if card == UNSEEN and i >= len(position.waste) - in_sight]
    for cards in permutations(position.unseen, len(piles) + len(places)) if piles or places else ():
        tableau, waste = list(position.piles), list(position.waste)
        for i, card in zip(piles, cards, strict=False):
            tableau[i] = Pile(tableau[i].down, (card,))
        for i, card in zip(places, cards[len(piles) :], strict=True):
            waste[i] = card
        yield replace(position, piles=tuple(tableau), waste=tuple(waste))


class TooLarge(Exception):
    pass


class Expectimax:
    def __init__(self, top_only=False, effort=2000):
        self.known, self.top_only, self.effort = {}, top_only, effort

    def endings(self, start):
        """For each play that shows a card, the positions that may come of it; and `[]` for a win."""
        seen, stack = {identity(start)}, [start]
        while stack:
            position = stack.pop()
            self.effort -= 1
            if not self.effort:
                raise TooLarge
            if position.is_won:
                yield []
            for move, after in sorted(position.successors(), key=lambda pair: sum(pair[1].foundations)):
                if shown := list(outcomes(after, turned(position, move, self.top_only))):
                    yield shown
                elif identity(after) not in seen:
                    seen.add(identity(after))
                    stack.append(after)

    def best(self, position):
        key = identity(position), position.foundations
        if key not in self.known:
            best = 0
            for ending in self.endings(position):
                best = max(best, self.mean(ending))
                if best == 1:
                    break
            self.known[key] = best
        return self.known[key]

    def mean(self, positions):
        return Fraction(sum(map(self.best, positions)), len(positions)) if positions else 1

    def after(self, position, moves):
        """The best chance after `moves`, of which the last, and no other, must show a card."""
        for move in moves[:-1]:
            position, in_sight = position.play(move), turned(position, move, self.top_only)
            assert not list(outcomes(position, in_sight))
        shown = list(outcomes(position.play(moves[-1]), turned(position, moves[-1], self.top_only)))
        assert shown
        return self.mean(shown)
