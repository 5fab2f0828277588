"""A game in which moves may be taken back."""

from collections.abc import Iterable

from ...cards import UNSEEN
from ...errors import IllegalMove
from .moves import UNDO, WASTE, Move
from .position import Pile, Position


class Trail:
    """The `moves` of a game that haven't been taken back, and the `positions` before and after each.

    A card that a move showed stays known when `UNDO` takes the move back. So a position has all that the player knew
    when they last stood there, which may be more than the move before it showed.
    """

    def __init__(self, start: Position, moves: Iterable[Move] = ()) -> None:
        self.positions = [start]
        self.moves: list[Move] = []
        self.extend(moves)

    @property
    def now(self) -> Position:
        return self.positions[-1]

    def play(self, move: Move) -> None:
        if move != UNDO:
            self.positions.append(self.now.play(move))
            self.moves.append(move)
        elif self.moves:
            later = self.positions.pop()
            self.positions[-1] = _with_hindsight(self.now, self.moves.pop(), later)
        else:
            raise IllegalMove("{move}: there is no move left to take back", move=move)

    def extend(self, moves: Iterable[Move]) -> None:
        """An `IllegalMove` gives the number of the move at fault."""
        for number, move in enumerate(moves, 1):
            try:
                self.play(move)
            except IllegalMove as error:
                raise error.at(move=number) from None

    def in_hindsight(self) -> list[Position]:
        """The `positions`, each with every card that is known now."""
        known = [self.now]
        for position, move in zip(self.positions[-2::-1], reversed(self.moves), strict=True):
            known.append(_with_hindsight(position, move, known[-1]))
        return known[::-1]


def _with_hindsight(earlier: Position, move: Move, later: Position) -> Position:
    """`earlier`, with the cards that are known in `later`, to which `move` leads."""
    # No move changes the order of the waste and the stock, or where a face-down card lies in its pile.
    talon, drawn = later.waste + later.stock, len(earlier.waste)
    if move.card and move.source == WASTE:
        talon = (*talon[: drawn - 1], move.card, *talon[drawn - 1 :])
    piles = tuple(
        Pile((now.down + now.up)[: len(then.down)], now.up if then.up == (UNSEEN,) else then.up)
        for then, now in zip(earlier.piles, later.piles, strict=True)
    )
    return earlier._with(piles=piles, waste=talon[:drawn], stock=talon[drawn:])
