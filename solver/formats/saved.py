"""A saved game: a position, a line `moves:`, and the moves that were played from it."""

import re
from collections.abc import Iterable

from ..deal import Deal
from ..errors import DealError
from ..klondike import Move, Position
from ..klondike.referee.trail import Trail
from ..klondike.words.reading import read_moves
from ..messages import Message
from ..text import regex
from .catalog import write as write_position
from .lines import Lines, TextLine

NAME = "moves"
MAX_PLAYED = 5000

# Other solvers print `Moves:` too, but follow it with moves of their own kind.
OPENING = r"moves(?=[\s:=,;\"]*(?:#|$)|[\s\"]*[:=][\s,;\"]*(?:draw|redeal|undo|\S{2,3} [1-7WF] ?-))"
MISPLACED = Message(
    "these moves follow no position: a saved game is a position, a line `moves:`, and the moves", kind="bad-format"
)

_LABEL = regex(r'moves[ \t"]*[:=]?', re.IGNORECASE)
_NEXT_GAME = regex(r"\W*game\b", re.IGNORECASE)


def take(lines: Lines) -> TextLine:
    """The list of moves that comes next. It runs to the end of the text, or to the next game's `game:` line."""
    return lines.document(lambda _: False, lambda raw: not _NEXT_GAME.match(raw))


def played_on(deal: Deal, listing: TextLine) -> Deal:
    """`deal` after the moves of `listing`, with them as its history."""
    if not isinstance(start := deal.position, Position):
        raise DealError("a list of moves is for Klondike. For 10-20-30, give the table as it lies now")
    trail = Trail(start)
    moves: list[Move] = []
    for number, row in enumerate(_LABEL.sub("", listing.raw, count=1).split("\n"), listing.number):
        try:
            for move in read_moves(row):
                trail.play(move)
                moves.append(move)
                if len(moves) > MAX_PLAYED:
                    raise DealError(f"a played game may have at most {MAX_PLAYED:,} moves", kind="limit")
        except DealError as error:
            raise error.at(line=number) from None
    return Deal(deal.id, deal.rules, layout=trail.now, history=(start, tuple(moves))) if moves else deal


def write(start: Position, moves: Iterable[Move]) -> str:
    return write_position(start) + "moves:\n" + "".join(f"{move}\n" for move in moves)
