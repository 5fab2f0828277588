"""What a player sees of a position, and how far a line goes before it shows them more."""

from collections.abc import Iterable
from dataclasses import replace

from ...cards import UNSEEN
from ...errors import IllegalMove
from ..moves import Move
from ..position import Pile, Position


def blinded(position: Position) -> Position:
    """`position` with `??` for every face-down card of its piles."""
    if all(card == UNSEEN for pile in position.piles for card in pile.down):
        return position
    return replace(position, piles=tuple(Pile((UNSEEN,) * len(down), up) for down, up in position.piles))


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
