"""Takes needless moves out of a plan. The search counts no draws, but a person has to make each one."""

from collections.abc import Sequence

from ...cards import UNSEEN
from ..referee.moves import DRAW, FOUNDATION, REDEAL, WASTE, Move
from ..referee.position import Position


def shortened(position: Position, plan: Sequence[Move]) -> tuple[Move, ...]:
    """A plan that shows the same card. It leads to the same table, or to one from which that can still be reached."""
    moves = _merged(plan)
    return _in_drawing_order(position, [move for move in moves if move.card]) if is_at_hand(position) else tuple(moves)


def is_at_hand(position: Position) -> bool:
    """Whether the player knows the stock, and can have any of its cards at any time."""
    return position.rules.draw == 1 and position.rules.passes is None and UNSEEN not in position.waste + position.stock


def _merged(plan: Sequence[Move]) -> list[Move]:
    """`3D W-5` in place of `3D W-F, 3D F-5`."""
    moves: list[Move] = []
    for move in plan:
        # A card that comes back to its pile has turned up the one under it.
        if moves and move.card and moves[-1].card == move.card and moves[-1].source != move.target:
            moves[-1] = Move(move.card, moves[-1].source, move.target)
        else:
            moves.append(move)
    return moves


def _in_drawing_order(position: Position, moves: list[Move]) -> tuple[Move, ...]:
    """The card `moves` with few draws between them, in a game whose stock is at hand.

    Moves that share no pile and no foundation can be made in either order. So each is made as soon as those that it
    waits for have been, and its card is in reach. One that the last move doesn't wait for is made only if its card
    comes by. If it is left out, it can still be made afterwards.
    """
    waste, stock = list(position.waste), list(position.stock)
    played: list[Move] = []
    while moves:
        ready = _ready(moves)
        while (at := next((at for at in ready if moves[at].source != WASTE or [moves[at].card] == waste[-1:]), -1)) < 0:
            played.append(DRAW if stock else REDEAL)
            waste, stock = ([*waste, stock[0]], stock[1:]) if stock else ([], waste)
        played.append(moves[at])
        waste = waste[:-1] if moves[at].source == WASTE else waste
        moves = moves[:at] + moves[at + 1 :] if at < len(moves) - 1 else []
    return tuple(played)


def _ready(moves: list[Move]) -> list[int]:
    """Which of the card moves share no pile and no foundation with an earlier one."""
    ready, in_use = [], set[str]()
    for at, (card, *ends) in enumerate(moves):
        places = {card.suit if place == FOUNDATION else place for place in ends if card and place != WASTE}
        ready += [at] * places.isdisjoint(in_use)
        in_use |= places
    return ready
