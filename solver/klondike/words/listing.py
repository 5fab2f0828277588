"""Klondike moves written for a player to follow. reading.py reads them back."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from ...cards import UNSEEN
from ...messages import Message
from ...text import counted
from ..referee.moves import FOUNDATION, REDEAL, WASTE, Move
from ..referee.position import Position

_PLACES = {WASTE: "the waste", FOUNDATION: "the foundation"}


def describe_move(position: Position, move: Move, *, times: int = 1, peek: bool = True) -> str:
    """`move`, which is legal in `position`, as one would tell it to a player. A draw may be made several `times`.

    Without `peek`, it doesn't name the card that the move will show.
    """
    if move == REDEAL:
        return "Turn the waste over"
    if move.card is None:
        drawn, top = "Draw" if times == 1 else f"Draw {times} times", position.replay([move] * times).waste[-1]
        return f"{drawn}, which shows {top.face}" if peek and top != UNSEEN else drawn
    card, source, target = move.card, move.source, move.target
    subject, goal, turned = card.face, place_name(target), ""
    if source not in _PLACES:
        up = position.piles[int(source) - 1].up
        if riders := len(up) - up.index(card) - 1:
            subject += f" and {riders} more"
        for shown in move.shown or position.shown_by(move):
            turned = f", turning up {shown.face if peek and shown != UNSEEN else 'a card'}"
    if target not in _PLACES:
        parent = position.piles[int(target) - 1].top
        goal = f"{parent.face} in {goal}" if parent else f"empty {goal}"
    return f"{subject} from {place_name(source)} to {goal}{turned}"


def describe_moves(position: Position, moves: Sequence[Move]) -> Iterator[str]:
    """A line for each move from `position`, numbered as a solution's length counts. Draws in a row share a line."""
    number = 0
    for (move, _), repeats in groupby(moves, lambda move: (move, move.shown)):
        times = len(list(repeats))
        label = f"{number + 1}." if times == 1 else f"{number + 1}-{number + times}."
        notation = str(move) if times == 1 else f"{move} x{times}"
        yield f"{label if move.is_counted else '':>8} {notation:<9} {describe_move(position, move, times=times)}"
        position, number = position.replay([move] * times), number + times * move.is_counted


def describe_going_back(then: Position, taken_back: Sequence[Move]) -> str:
    """How to find the position `then`, from which the moves `taken_back` were played, in any app.

    Apps differ in what one Undo takes back, so the words give what the player will see, and not only a count.
    """
    if then.is_new:
        return "Start the deal again"
    signs = _signs(list(accumulate(taken_back, Position.play, initial=then)), taken_back)
    return f"Take back {counted(len(taken_back), 'move')}, until {', and then until '.join(signs)}"


def _signs(positions: Sequence[Position], moves: Sequence[Move]) -> list[str]:
    """What to look for, in turn, on the way back to the first of `positions`. No sign shows before its time."""
    then, (card, source, _) = positions[0], moves[0]

    def is_so(position: Position) -> bool:
        if not card:
            return position.waste[-1:] == then.waste[-1:]
        if source == FOUNDATION:
            return card in position.foundation_tops
        return source != WASTE and card in position.piles[int(source) - 1].up

    if card:
        sign = f"{card.face} is back {'on' if source in _PLACES else 'in'} {place_name(source)}"
    else:
        sign = f"{then.waste[-1].face} is on top of the waste" if then.waste else "the waste is empty"
    # A later move that makes the sign true again must be taken back first. So must any card move after a draw.
    later = next((n for n in range(1, len(moves)) if is_so(positions[n + 1]) or (moves[n].card and not card)), 0)
    return [*_signs(positions[later:], moves[later:]), sign] if later else [sign]


def in_short(moves: Sequence[Move], most: int = 8) -> Message:
    """The start of some moves on one line, as a file of moves takes them: `draw x2, 7H W-3`."""
    runs = [(move, len(list(repeats))) for move, repeats in groupby(moves)]
    words = [f"{move} x{times}" if times > 1 else move for move, times in runs]
    return Message("{moves:, }", kind="moves", moves=words if len(words) <= most else [*words[:most], "..."])


def place_name(place: str) -> str:
    return _PLACES.get(place, f"pile {place}")
