"""What other solvers print around a deal: their findings, their moves, and the later positions of the same game."""

import re

from ..klondike.words.notations import SOLVED, holds_moves
from ..text import tidy
from . import block, board
from .header import Header
from .lines import Kind, Lines, TextLine

NAME = "report"

_STEP = r"(?:\d+: )?(?:Move|Recycle|Draw \d+ times? and move|Draw)(?: \d+ cards| [2-9TJQKA][CDHS]) from .*"
_PICTURE = "A +B +C +D +E"  # MinimalKlondike's, of the deal that it has just given in digits
_FINDINGS = (
    r"Minimum Moves(?: Needed)?: \d+|(?:Impossible|Unknown)\. Max cards in foundation .*|Unsolvable\.|Too big\.",
    r"Took \S+ sec\..*|Done \d+:[\d:.]+|-{40}|\[info\] .*|Deal:|Solution:|Solution Type: .*|Backtracks: \d+",
    r"(?:(?:Unique )?States Searched|Dominance Moves|[\w ]+ Cache|\w+ Search Depth|Time Taken \(milliseconds\)): \d+",
)
OPENING = rf"(?:{'|'.join((SOLVED, _STEP, _PICTURE, *_FINDINGS))})[\s,;\"]*$"


def skip(first: TextLine, lines: Lines) -> None:
    """Pass the line of a report that comes next, and what belongs to it."""
    text = tidy(first.raw).lower()
    if re.match(_PICTURE, text, re.IGNORECASE):
        lines.document(lambda raw: "Result:" in raw, lambda raw: "Deal:" not in raw)
        return
    lines.next()
    if text == "solution:" and (boards := _boards(lines)):
        lines.put_back(boards[:1])
    elif re.match(f"{_STEP}|{SOLVED}|took|-", text, re.IGNORECASE):
        if re.match(_STEP, text, re.IGNORECASE) and (line := lines.peek()):
            block.take(line, lines, Header({}))  # the position after that move
        while (line := lines.peek()) and line.kind != Kind.OPENING and holds_moves(tidy(line.raw)):
            lines.next()


def _boards(lines: Lines) -> list[TextLine]:
    """Solvitaire's solution is the board as dealt, and again after each move."""
    boards: list[TextLine] = []
    while (line := lines.peek()) and re.search(board.OPENING, line.raw, re.IGNORECASE):
        boards += board.take(line, lines, Header({}))
    return boards
