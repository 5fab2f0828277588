"""10-20-30 values as one stream, as in the contest's files: line breaks mean nothing, and a 0 ends it.

If a value is missing, every later deck is shifted, and one shifted deck in seven still has the right counts. So a deck
is given out only when those around it are right too, or when its line breaks show where it starts and ends.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress

from .. import spelling
from ..errors import DealError
from ..text import tidy, without_colour, without_comment
from . import quick
from .lines import DECK_SIZE, ROWS, Kind, Line, Lines, joined

_DECKS_IN_VIEW = 12
_SLACK = 6  # a line within this many values of 52 is meant as a deck
_NO_VALUE = 0
_ADRIFT = "values are missing or wrong near this deck, so it is not certain where it starts and ends"
LATE_ZERO = (
    "this 0 closes a contest file, but the pipe was too long to see it coming, so the values were read "
    "under another variant: give --format contest"
)


def closes_with_zero(lines: Lines) -> bool:
    """Whether the text ends with a 0, as far as can be seen."""
    ending = [line.raw for line in lines.waiting] + lines.text.last_lines().splitlines()
    rows = filter(None, (tidy(without_comment(without_colour(raw))).split() for raw in reversed(ending)))
    last, before = next(rows, []), next(rows, None)
    is_mistyped_row = len(last) == DECK_SIZE and (before is None or len(before) == DECK_SIZE)
    return last[-1:] == ["0"] and all(map(spelling.is_value, last)) and not is_mistyped_row


class Stream:
    """Cuts the lines of values that come next into decks."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._items: list[str] = []
        self._values = b""
        self._ends = [0]  # for each line in view: how many values it and those before it hold
        self._view = [Line(0, Kind.VALUES)]
        self._at = 0
        self._is_over = False
        self._zero: Line | None = None
        self._recent: list[bool] = []  # for the last few decks: whether it was 52 values, but wrong ones

    def rows(self, *, has_variant: bool) -> Iterator[Line]:
        label = "contest" if self._lines.is_contest else ""
        while self._fill():
            size, is_sure = self._next_deck()
            end, is_deck = self._at + size, self._is_deck(self._at)
            view = self._view[bisect_right(self._ends, self._at) : bisect_left(self._ends, end) + 1]
            raw = joined(view) if len(view) > 1 and not is_deck else ""  # to find the line of a wrong word
            row = Line(view[0].number, Kind.VALUES, raw, label=label, items=tuple(self._items[self._at : end]))
            yield row if is_sure else Line(row.number, Kind.FAULT, body=_ADRIFT)
            self._recent = [*self._recent[-_DECKS_IN_VIEW:], size == DECK_SIZE and not is_deck]
            self._at = end
        if self._zero and self._lines.peek():
            yield Line(self._zero.number, Kind.FAULT, body="this 0 ends a contest file, but more follows it")
        elif self._zero and self._zero.items == ("0",) and not (self._lines.is_contest or has_variant):
            yield Line(self._zero.number, Kind.FAULT, body=LATE_ZERO)

    def _next_deck(self) -> tuple[int, bool]:
        """How many values the next deck has, and whether it can be trusted if they are right."""
        at, left = self._at, len(self._values) - self._at
        starts = range(at, at + min(left, _DECKS_IN_VIEW * DECK_SIZE), DECK_SIZE)
        wrong = sum(not self._is_deck(start) for start in starts)
        is_calm = not any(self._recent)
        if not wrong and is_calm:
            return DECK_SIZE, True
        if self._is_line_end(at) and (size := self._size_by_lines()):
            return size, not (self._is_deck(at) and size == DECK_SIZE and self._is_rewrapped(starts))
        if left <= DECK_SIZE + _SLACK and left != DECK_SIZE:
            return left, True
        is_ragged = self._is_over and left % DECK_SIZE
        is_sure = not is_ragged and wrong + (not is_calm) <= 1
        return DECK_SIZE, is_sure or not self._is_deck(at)

    def _size_by_lines(self) -> int | None:
        """The size of the next deck, if the line breaks show it."""
        first = bisect_right(self._ends, self._at)
        sizes = [end - self._at for end in self._ends[first : first + 2 * DECK_SIZE] if end - self._at < 2 * DECK_SIZE]
        if sizes[:2] == [1, 2]:  # a value a line shows nothing
            return None
        if DECK_SIZE in sizes:
            return DECK_SIZE
        for size in sorted(sizes, key=lambda size: abs(size - DECK_SIZE)):
            after = self._at + size
            is_row = size == sizes[0] and abs(size - DECK_SIZE) <= _SLACK
            if is_row or (self._is_deck(after) and self._is_line_end(after + DECK_SIZE)):
                return size
        return None

    def _is_rewrapped(self, starts: range) -> bool:
        """Whether the line breaks came after the fault: decks take several lines, and most around here are wrong."""
        if self._ends[bisect_right(self._ends, self._at)] == self._at + DECK_SIZE:
            return False
        wrong = sum(self._is_line_end(start + DECK_SIZE) and not self._is_deck(start) for start in starts)
        return wrong >= max(2, len(starts) // 2) or sum(self._recent[-3:]) >= 2

    def _is_deck(self, start: int) -> bool:
        return quick.deck_of_values(self._values[start : start + DECK_SIZE]) is not None

    def _is_line_end(self, at: int) -> bool:
        return self._ends[bisect_right(self._ends, at) - 1] == at

    def _fill(self) -> bool:
        """Bring enough values into view, and say whether any are left."""
        wanted = (_DECKS_IN_VIEW + 1) * DECK_SIZE
        if not self._is_over and len(self._values) - self._at < wanted:
            done = bisect_right(self._ends, self._at) - 1
            self._items, self._values = self._items[self._at :], self._values[self._at :]
            self._ends, self._view = [end - self._at for end in self._ends[done:]], self._view[done:]
            self._at = 0
            while not self._is_over and len(self._values) < 4 * wanted:
                self._take_line()
        return self._at < len(self._values)

    def _take_line(self) -> None:
        line = self._lines.peek()
        is_mistyped = line and line.kind in (*ROWS, Kind.PROSE) and len(line.body) <= 3 and " " not in line.body
        if line is None or not (line.kind == Kind.VALUES or (is_mistyped and len(self._values) % DECK_SIZE)):
            self._is_over = True
            return
        self._lines.next()
        items = line.items if line.kind == Kind.VALUES else tuple(line.body.split())
        if items == ("0",) or (items[-1] == "0" and not self._lines.peek()):
            items, self._zero, self._is_over = items[:-1], line, True
        if items:
            self._items += items
            self._values += quick.values_of_line(" ".join(items)) or bytes(map(_value, items))
            self._ends.append(len(self._values))
            self._view.append(line)


def _value(word: str) -> int:
    with suppress(DealError):
        return min(spelling.value(word), 11)
    return _NO_VALUE
