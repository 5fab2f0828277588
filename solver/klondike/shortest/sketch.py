"""Turns the sketch of a win into real moves: it names the piles, and shifts covers out of the way."""

from collections.abc import Sequence

from ...cards import Card
from ..moves import FOUNDATION, Move
from ..position import Position
from ..rules import parents_by
from ..search.winning import Table
from .search import TABLEAU


def moves_of(position: Position, sketch: Sequence[Move]) -> tuple[Move, ...]:
    """The moves of `sketch`, which `Search` found for `position`."""
    table = Table(position)
    for index, (card, _, target) in enumerate(sketch):
        if card is None:
            continue  # the table draws when a stock card is wanted
        if target == FOUNDATION:
            table.send_up(card)
            continue
        pile, *others = sorted(table.piles_for(card), key=lambda pile: table.up[pile][-1:])
        if others and table.up[pile] and _must_be_bare(card, table.up[pile][-1], sketch[index + 1 :]):
            (pile,) = others
        table.put_down(card, pile)
    return tuple(table.moves)


def _must_be_bare(child: Card, parent: Card, later: Sequence[Move]) -> bool:
    """Whether `child` would be in the way on `parent`, or would push its twin into the way on the other parent."""
    lying, parents = {child}, parents_by("alternate")
    for card, _, target in later:
        if card is None:
            continue
        if target == FOUNDATION and card in parents[child]:
            return (card == parent) == (child in lying)
        if parents[card] == parents[child]:
            if target == TABLEAU:
                lying.add(card)
            else:
                lying.discard(card)
            if not lying:
                break
    return False
