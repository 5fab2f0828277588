"""Which bare lines of cards, digits or values make up one deck."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ..errors import DealError
from ..text import quoted
from . import deck
from .layout import OPENING
from .lines import DECK_SIZE, Kind, Line, Lines, digit_groups

UNLABELLED_PILES = (
    "lines of 1 to 7 cards are piles, not a deck in dealing order. Put the stock above them, first drawn first, "
    "on a line that starts with `Talon:`; or start their lines with `pile 1:` to `pile 7:` and add `stock:`"
)
_ONE_DECK_AT_MOST = DECK_SIZE * 3 // 2  # more cards than this are taken for several decks
_MOST_LINES = 3 * DECK_SIZE + 1  # a digit a line


class Row(NamedTuple):
    """The words of what should be one deck, or the `fault` that rules it out."""

    number: int
    kind: Kind
    items: Sequence[str]
    fault: str | None = None


def take_row(lines: Lines, *, is_first: bool, by_line: bool) -> Row:
    """The next deck. Short lines are joined if they are the whole text or, unless read `by_line`, make a right deck."""
    run = _take_short_lines(lines)
    first = run[0]
    sizes = [len(line.items) for line in run]
    if any(sizes[at : at + len(OPENING)] == OPENING for at in range(len(sizes))) and first.kind != Kind.VALUES:
        return Row(first.number, first.kind, (), UNLABELLED_PILES)

    is_alone = len(run) > 1 and sum(_thirds(first, line) for line in run) < 3 * _ONE_DECK_AT_MOST and not lines.peek()
    if is_alone and (is_first or not by_line) and not _are_whole_decks(run):
        return _joined(run)
    length = 1
    if first.kind == Kind.DIGITS or not by_line:  # wrapped digits are common in the files of other solvers
        length = _lines_of_a_deck(run)
        if not _is_right(_joined(run[:length])) and (by_line or sizes[0] > DECK_SIZE // 2):
            length = 1
    lines.put_back(run[length:])
    return _joined(run[:length])


def _lines_of_a_deck(run: list[Line]) -> int:
    """How many of the lines it takes to hold 52 cards."""
    return min(bisect_left(list(accumulate(_thirds(run[0], line) for line in run)), 3 * DECK_SIZE) + 1, len(run))


def _thirds(first: Line, line: Line) -> int:
    """A line's length in thirds of a card, as it may end within a card's digits."""
    return sum(map(len, line.items)) if first.kind == Kind.DIGITS else 3 * len(line.items)


def _take_short_lines(lines: Lines) -> list[Line]:
    """The next line and, if it is short, the short lines of its kind after it: a deck and a half at most."""
    first = lines.next()
    run, total = [first], _thirds(first, first)
    while _is_short(run[-1]) and total < 3 * _ONE_DECK_AT_MOST and len(run) < _MOST_LINES:
        line = lines.peek()
        if line is None or not _is_short(line) or not _goes_on(first, line):
            break
        run.append(lines.next())
        total += _thirds(first, line)
    return run


def _is_short(line: Line) -> bool:
    return len(line.items) < DECK_SIZE or (line.kind == Kind.DIGITS and len(line.items[-1]) < 3)


def _goes_on(first: Line, line: Line) -> bool:
    # A scrap of wrapped digits looks like a value, and a mistyped card in a column of them like prose.
    is_scrap = line.kind == Kind.VALUES and len(line.items) <= 2
    is_mistyped = line.kind == Kind.PROSE and len(first.items) == 1 and first.kind != Kind.DIGITS
    return line.kind == first.kind or is_scrap or is_mistyped or {first.kind, line.kind} == {Kind.CARDS, Kind.PILE}


def _are_whole_decks(run: list[Line]) -> bool:
    """Whether the lines look like separate decks that were cut short: each repeats cards of the others."""
    items = [item.upper() for line in run for item in line.items]
    return run[0].kind == Kind.CARDS and len(items) - len(set(items) - {"??"}) - items.count("??") > DECK_SIZE // 8


def _joined(run: Sequence[Line]) -> Row:
    first = run[0]
    if pile := next((line for line in run if line.kind == Kind.PILE), None):
        return Row(first.number, Kind.CARDS, (), _stray_pile(pile))
    if first.kind == Kind.DIGITS and len(run) > 1:
        return Row(first.number, first.kind, digit_groups([word for line in run for word in line.body.split()]))
    return Row(first.number, first.kind, [item for line in run for item in line.items])


def _stray_pile(line: Line) -> str:
    return f"{quoted(line.body)} has the marks of a pile, but no label and no `Talon:` line above it"


def _is_right(row: Row) -> bool:
    if len(row.items) != DECK_SIZE:
        return False
    try:
        {Kind.CARDS: deck.read_cards, Kind.DIGITS: deck.read_digits, Kind.VALUES: deck.read_values}[row.kind](row.items)
    except DealError:
        return False
    return True
