"""Turns the steps of a win into moves that can be played with real cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from heapq import heappop, heappush

from ...cards import DECK, SUITS, Card, names
from ..moves import DRAW, FOUNDATION, PILES, REDEAL, WASTE, Move
from ..position import Position
from ..rules import parents_by

Cards = frozenset[Card]
Line = Iterable[tuple[Card, bool, Cards]]
"""For each step of an engine: its card, whether that goes up, and the free cards just before."""


@cache
def _kin(build: str) -> tuple[dict[Card, Cards], dict[Card, Cards]]:
    """Each card's children, and its twins with itself."""
    parents = parents_by(build)
    children = {card: frozenset(other for other in DECK if card in parents[other]) for card in DECK}
    type_of = {card: (parents[card], children[card]) for card in DECK}
    return children, {card: frozenset(other for other in DECK if type_of[other] == type_of[card]) for card in DECK}


def winning_moves(line: Line, position: Position) -> tuple[Move, ...]:
    """The moves of the win that an engine has found for `position`. It is long-winded, and has not been replayed."""
    table = Table(position)
    for card, goes_up, free in line:
        table.set_free_cards(free)
        if goes_up:
            table.send_up_to(card)
        else:
            table.put_down(card)
    table.finish()
    return tuple(table.moves)


class Table:
    """Names the piles and the draws for a search that knows only which card moves. The referee checks the `moves`."""

    def __init__(self, position: Position) -> None:
        self.rules, self.ranks = position.rules, position.ranks
        self.down = [list(pile.down) for pile in position.piles]
        self.up = [list(pile.up) for pile in position.piles]
        self.pile_of = {card: i for i, pile in enumerate(position.piles) for card in pile.down + pile.up}
        self.talon = list(position.waste + position.stock)
        self.drawn = len(position.waste)
        self.heights = dict(zip(SUITS, position.foundations, strict=True))
        self.moves: list[Move] = []

    def send_up(self, card: Card) -> None:
        """Send a card up, after moving aside any that cover it."""
        if card in self.pile_of:
            run = self.up[self.pile_of[card]]
            if run[-1] != card:
                self.put_down(run[run.index(card) + 1])
        self.moves.append(Move(card, self._pick_up(card)[0], FOUNDATION))
        self.heights[card.suit] += 1

    def send_up_to(self, card: Card) -> None:
        """Send a card up, after any lower cards of its suit that are still in the stock."""
        for rank in range(self.heights[card.suit] + 1, card.rank + 1):
            self.send_up(Card(rank, card.suit))

    def piles_for(self, card: Card) -> list[int]:
        """Those with a parent come before the empty ones."""
        takes = self.rules.takes
        piles = [pile for pile, run in enumerate(self.up) if takes(run[-1] if run else None, card, self.ranks)]
        return sorted(piles, key=lambda pile: not self.up[pile])

    def put_down(self, card: Card, target: int | None = None) -> None:
        """Move a card, with its run, onto the `target` pile, or the first that takes it."""
        if target is None:
            target = (self.piles_for(card) or [self._clear_a_pile()])[0]
        source, cards = self._pick_up(card)
        self.up[target] += cards
        self.pile_of.update(dict.fromkeys(cards, target))
        self.moves.append(Move(card, source, PILES[target]))

    def set_free_cards(self, target: Cards) -> None:
        """Move cards to and from the tableau until exactly these are free."""
        piles = zip(self.down, self.up, strict=True)
        locked = frozenset(up[0] for down, up in piles if up and (down or not self.may_be_root(up[0])))
        free = frozenset(card for run in self.up for card in run) - locked
        if free == target:
            return
        router = _Router(self, locked, target)
        for card, rises in router.route(free):
            if rises:
                self.send_up(card)
            else:
                self.put_down(card)

    def finish(self) -> None:
        """With no locked card left, the lowest card is always bare or can be drawn."""
        for card in DECK[: 4 * self.ranks]:
            self.send_up_to(card)

    def may_be_root(self, card: Card) -> bool:
        return self.rules.takes(None, card, self.ranks)

    def _clear_a_pile(self) -> int:
        """Where any card may fill a pile, the search counts on each root that has a parent moving onto it."""
        pile = next(i for i, run in enumerate(self.up) if not self.down[i] and self.piles_for(run[0]))
        self.put_down(self.up[pile][0])
        return pile

    def _draw_to(self, card: Card) -> None:
        redealt = False
        while not self.drawn or self.talon[self.drawn - 1] != card:
            if self.drawn < len(self.talon):
                self.drawn = min(self.drawn + self.rules.draw, len(self.talon))
                self.moves.append(DRAW)
            elif redealt:
                raise AssertionError(f"the search played {card}, which no draw reaches")
            else:
                self.drawn, redealt = 0, True
                self.moves.append(REDEAL)

    def _pick_up(self, card: Card) -> tuple[str, list[Card]]:
        """Where the card is, and the run that comes away with it."""
        if card.rank <= self.heights[card.suit]:
            self.heights[card.suit] -= 1
            return FOUNDATION, [card]
        if card not in self.pile_of:
            self._draw_to(card)
            self.drawn -= 1
            del self.talon[self.drawn]
            return WASTE, [card]
        pile = self.pile_of.pop(card)
        run = self.up[pile]
        cut = run.index(card)
        cards = run[cut:]
        del run[cut:]
        if not run and self.down[pile]:
            run.append(self.down[pile].pop())
        return PILES[pile], cards


class _Router:
    """Finds the order in which single cards can join and leave the free ones, by counting parents."""

    def __init__(self, table: Table, locked: Cards, target: Cards) -> None:
        self.table, self.locked, self.target = table, locked, target
        self.parents, (self.children, self.twins) = parents_by(table.rules.build), _kin(table.rules.build)
        self.from_stock = sorted(target.intersection(table.talon))

    def route(self, start: Cards) -> list[tuple[Card, bool]]:
        """Each card to move, and whether it goes up. The search is nearest first: only a swap needs a detour."""
        seen = {start}
        queue = [(0, 0, start, self.table.heights, list[tuple[Card, bool]]())]
        while queue:
            _, _, free, heights, route = heappop(queue)
            if free == self.target:
                return route
            for card, rise in self._changes(free, heights):
                if (after := free ^ {card}) not in seen:
                    seen.add(after)
                    raised = heights | {card.suit: heights[card.suit] + rise}
                    heappush(queue, (len(after ^ self.target), len(seen), after, raised, [*route, (card, rise > 0)]))
        raise AssertionError(f"the search left {names(sorted(self.target))} free, which no moves lead to")

    def _changes(self, free: Cards, heights: dict[str, int]) -> Iterator[tuple[Card, int]]:
        """Each card that can move, and what that adds to its foundation."""
        face_up = free | self.locked
        for suit, height in heights.items():
            card = Card(height + 1, suit)
            if card in free and card not in self.from_stock and self._can_be_bare(card, free, face_up):
                yield card, 1
            if height and self.table.rules.worry_back and self._has_place(Card(height, suit), free, face_up):
                yield Card(height, suit), -1
        yield from ((card, 0) for card in self.from_stock if card not in free and self._has_place(card, free, face_up))

    def _can_be_bare(self, card: Card, free: Cards, face_up: Cards) -> bool:
        children = self.children[card] & free
        return len(children) < len(self.twins[card] & face_up) or self._has_pile(min(children), free, face_up)

    def _has_place(self, card: Card, free: Cards, face_up: Cards) -> bool:
        return len(self.twins[card] & free) < len(self.parents[card] & face_up) or self._has_pile(card, free, face_up)

    def _has_pile(self, card: Card, free: Cards, face_up: Cards) -> bool:
        if not self.table.may_be_root(card):
            return False
        types = {self.twins[each]: self.parents[each] for each in free}
        roots = sum(max(len(twins & free) - len(parents & face_up), 0) for twins, parents in types.items())
        return roots + len(self.locked) < len(self.table.up)
