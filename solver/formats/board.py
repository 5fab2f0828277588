"""The board that Solvitaire prints: piles side by side under three headings, with `##` for a face-down card."""

import re

from ..cards import UNSEEN, Card
from ..errors import DealError
from ..text import regex
from . import piles
from .header import Header
from .lines import Lines, TextLine
from .parsed import Parsed

OPENING = r"-{3,}\s+foundations\s+-{3}"

_HEADING = regex(r"-{3,}\s+([a-z][a-z |]*?)\s+-{3}", re.IGNORECASE)
_SECTIONS = {"foundations": 4, "tableau piles": piles.PILES, "stock | waste": 2}  # and the columns of each
_CELLS = regex(r"(?:[\s,;\"]|##|\[\]|\w{2,3}\b)*+")
_WORD = regex(r"\S+")
_SEPARATORS = str.maketrans(",;", "\t\t", '"')

Rows = list[tuple[int, str]]


def take(_first: TextLine, lines: Lines, _header: Header) -> list[TextLine]:
    def goes_on(raw: str) -> bool:
        is_next_board = re.search(OPENING, raw, re.IGNORECASE)
        return not is_next_board and bool("===" in raw or _HEADING.search(raw) or _CELLS.fullmatch(raw))

    return [lines.document(lambda raw: "===" in raw, goes_on)]


def read(board: TextLine, header: Header) -> Parsed:
    sections: dict[str, Rows] = {name: [] for name in _SECTIONS}
    rows: Rows = []
    for number, raw in enumerate(board.raw.translate(_SEPARATORS).split("\n"), board.number):
        if heading := _HEADING.search(raw):
            name = " ".join(heading[1].lower().split())
            if name not in sections:
                raise DealError(f"Klondike has no {name}: this is the board of another game").at(line=number)
            rows = sections[name]
        elif raw.strip() and "===" not in raw:
            rows.append((number, raw.rstrip()))
    tops, table, (stock, waste) = (_columns(name, rows) for name, rows in sections.items())
    tableau = [piles.pile_of([(card, card == UNSEEN) for card in pile]) for pile in table]
    heights = piles.heights(card for top in tops for card in top)
    return Parsed(piles.assemble(tableau, stock[::-1], waste, heights, build=header.build, marked=True))


def _columns(name: str, rows: Rows) -> list[list[Card]]:
    """A section's columns, each bottom card first. The first row has a cell for each, which shows where it stands."""
    if not rows or len(rows[0][1].split()) != _SECTIONS[name]:
        fault = f"the board's {name} must start with a row of {_SECTIONS[name]} cards, with [] for an empty place"
        raise DealError(fault).at(line=rows[0][0] if rows else None)
    starts = [word.start() for word in _WORD.finditer(rows[0][1].expandtabs())]
    # A new deal can be told even where a web page or a mail has closed up the gaps.
    shape = [(len(raw.split()), raw.count("##")) for _, raw in rows]
    is_dealt = shape == [(size, size - 1) for size in range(len(starts), 0, -1)]
    columns: list[list[Card]] = [[] for _ in starts]
    for depth, (number, raw) in enumerate(rows):
        words = list(_WORD.finditer(raw.expandtabs()))
        if len(words) == len(starts) or (is_dealt and words[0][0] != "##"):
            places = list(range(len(starts) - len(words), len(starts)))
        elif len(starts) == 2 and "[]" in rows[0][1]:  # the stock or the waste alone
            places = [int(rows[0][1].split()[0] == "[]")]
        else:
            places = [starts.index(word.start()) for word in words if word.start() in starts]
        if len(places) != len(words) or any(len(columns[place]) != depth for place in places):
            raise DealError("these cards don't stand under those above: paste the board with its tabs").at(line=number)
        for place, word in zip(places, words, strict=True):
            if word[0] != "[]":
                columns[place].append(UNSEEN if word[0] == "##" else Card.parse(word[0]))
    return columns
