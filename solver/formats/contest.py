"""10-20-30 values as one stream, as in the contest's files: line breaks mean nothing, and a 0 ends it.

If a value is missing, every later deck is shifted, and one shifted deck in seven still has the right counts. So a deck
is given out only once the next few are right too. From a wrong deck on nothing is guessed, and only a line that holds
a whole deck is read.
"""

from collections.abc import Iterator
from itertools import chain, groupby, islice
from operator import itemgetter

from .. import spelling
from ..errors import DealError
from ..messages import Message
from ..text import tidy, without_colour, without_comment
from . import quick
from .lines import DECK_SIZE, Kind, Lines, TextLine, faulty, joined

_DECKS_HELD = 12  # so many shifted decks in a row have the right counts once in ten billion times
_SLACK = 6  # a line within this many values of 52 is meant as a deck
_ADRIFT = (
    "values are missing or wrong in the deck that starts in line {}, so the decks from here on can't be told apart"
)
LATE_ZERO = Message(
    "this 0 closes a contest file, but the pipe was too long to see it coming, so the values were read "
    "under another variant",
    kind="bad-format",
    remedy=": give {option:format=contest}",
)


def closes_with_zero(lines: Lines) -> bool:
    """Whether the text ends with a 0, as far as can be seen."""
    ending = [line.raw for line in lines.waiting] + lines.text.last_lines().splitlines()
    rows = filter(None, (tidy(without_comment(without_colour(raw))).split() for raw in reversed(ending)))
    last, before = next(rows, []), next(rows, None)
    is_mistyped_row = len(last) == DECK_SIZE and (before is None or len(before) == DECK_SIZE)
    return last[-1:] == ["0"] and all(map(spelling.is_value, last)) and not is_mistyped_row


def decks(lines: Lines, *, has_variant: bool) -> Iterator[TextLine]:
    """The lines of values that come next, cut into decks. Each that can't be trusted is a fault."""
    closing: list[TextLine] = []
    yield from _cut(_values(lines, closing), "contest" if lines.is_contest else "")
    if closing and lines.peek():
        yield faulty(closing[0].number, Message("this 0 ends a contest file, but more follows it", kind="bad-format"))
    elif closing and closing[0].items == ("0",) and not (lines.is_contest or has_variant):
        yield faulty(closing[0].number, LATE_ZERO)


def _values(lines: Lines, closing: list[TextLine]) -> Iterator[TextLine]:
    """The lines of values that come next, less a closing 0. The line that has that 0 is put into `closing`."""
    while not closing and (line := lines.peek()) and line.kind == Kind.VALUES:
        lines.next()
        if line.items == ("0",) or (line.items[-1] == "0" and not lines.peek()):
            closing.append(line)
            line = line._replace(items=line.items[:-1])
        if line.items:
            yield line


def _cut(lines: Iterator[TextLine], label: str) -> Iterator[TextLine]:
    words: list[str] = []  # the values that have not been given out
    homes: list[TextLine] = []  # the line of each
    right = 0  # how many of them make right decks

    def given_out(count: int) -> Iterator[TextLine]:
        for at in range(0, count, DECK_SIZE):
            yield TextLine(homes[at].number, Kind.VALUES, label=label, items=tuple(words[at : at + DECK_SIZE]))
        del words[:count], homes[:count]

    for line in lines:
        words += line.items
        homes += [line] * len(line.items)
        while len(words) - right >= DECK_SIZE and _is_deck(words[right : right + DECK_SIZE]):
            right += DECK_SIZE
        sure = max(right - _DECKS_HELD * DECK_SIZE, 0)
        yield from given_out(sure)
        right -= sure
        if len(words) - right >= DECK_SIZE:
            break
    if right == len(words):
        yield from given_out(right)
        return
    by_line = groupby(zip(homes, words, strict=True), itemgetter(0))
    rest = (line._replace(items=tuple(word for _, word in pairs)) for line, pairs in by_line)
    yield from (row._replace(label=label) for row in _line_by_line(chain(rest, lines), homes[right].number))


def _line_by_line(lines: Iterator[TextLine], wrong: int) -> Iterator[TextLine]:
    """A line of about 52 values is a deck, right or not. Each run of other lines is refused as one."""
    for is_deck, run in groupby(lines, lambda line: abs(len(line.items) - DECK_SIZE) <= _SLACK):
        if is_deck:
            yield from run
            continue
        start = list(islice(run, 2 * DECK_SIZE))
        items = tuple(word for line in start for word in line.items)
        if len(items) <= DECK_SIZE + _SLACK:  # one deck at most, so the parser can name what is wrong with it
            yield TextLine(start[0].number, Kind.VALUES, joined(start), items=items)
        else:
            yield faulty(start[0].number, Message(_ADRIFT.format(wrong), kind="wrong-deck"))


def _is_deck(items: list[str]) -> bool:
    try:
        return bool(quick.deck_of_values(quick.values_of_line(" ".join(items)) or bytes(map(spelling.value, items))))
    except (DealError, ValueError):  # a word that is no value, or a number that is too large for a byte
        return False
