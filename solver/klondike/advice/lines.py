"""Turns a plan's steps into moves, and has the referee replay them."""

from collections.abc import Iterable
from dataclasses import replace

from ...cards import UNSEEN, Card
from ...errors import IllegalMove
from ..moves import DRAW, REDEAL, Move
from ..position import Pile, Position
from ..search.winning import Cards, Table


def blinded(position: Position) -> Position:
    """`position` with `??` for every face-down card of its piles."""
    if all(card == UNSEEN for pile in position.piles for card in pile.down):
        return position
    return replace(position, piles=tuple(Pile((UNSEEN,) * len(down), up) for down, up in position.piles))


def moves_of(position: Position, line: Iterable[tuple[Card | None, bool, Cards]]) -> list[Move]:
    """The moves that make the steps of `line`. A look goes once through the stock, as `until_shown` will cut it."""
    table = Table(position)
    for card, goes_up, free in line:
        table.set_free_cards(free)
        if card is None:
            ahead = -(-(len(table.talon) - table.drawn) // position.rules.draw)
            table.moves += [*[DRAW] * ahead, REDEAL, *[DRAW] * len(table.talon)]
        elif goes_up:
            table.send_up_to(card)
        else:
            table.put_down(card)
    return table.moves


def until_shown(start: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    """`moves`, as far as the referee sees one show a card. A failure is our fault, and must not pass for bad input."""
    position, played, fault = start, [], "it shows no card"
    try:
        for move in moves:
            before, position = position, position.play(move)
            played.append(move)
            if UNSEEN in before.shown_by(move):
                return tuple(played)
    except IllegalMove as error:
        fault = str(error)
    raise RuntimeError(f"the referee rejects a plan ({fault}). Please report this position:\n{start}")


def is_showing(position: Position) -> bool:
    """Whether a `??` lies face up, on a pile or the waste."""
    return position.waste[-1:] == (UNSEEN,) or (UNSEEN,) in [pile.up for pile in position.piles]
