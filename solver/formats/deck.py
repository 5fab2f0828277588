"""A deck in dealing order: as cards, as 10-20-30 values, and as the digits of other solvers."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate

from .. import klondike, spelling, ten_twenty_thirty
from ..cards import CODES, SUITS, UNSEEN, Card, check_deck, names
from ..errors import DealError
from ..messages import Message
from ..options import MAX_STOCK
from ..ten_twenty_thirty.position import check_values
from ..ten_twenty_thirty.rules import spell
from ..text import quoted
from . import contest, hashes, piles, quick
from .header import TENS, Header
from .lines import DECK_SIZE, ROWS, Kind, Lines, TextLine, digit_groups, faulty, joined
from .parsed import Parsed

_FEWEST_TO_NAME = 26  # if a deck has fewer cards than this, a list of the missing ones wouldn't help
_FEW_MISSING = 6  # a deck of values that lacks more is rather the cards that have been dealt so far
_IN_PLAY = ". For a game in play, copy your table into the position that {call:template} gives"
_DIGITS = {f"{rank:02}{index}": Card(rank, suit) for rank in range(1, 14) for index, suit in enumerate(SUITS, 1)}
_GROUPS = {card: group for group, card in _DIGITS.items()}
_UNLABELLED_PILES = Message(
    "lines of 1 to 7 cards are piles, not a deck in dealing order. Put the stock above them, first drawn first, "
    "on a line that starts with `Talon:`; or start their lines with `pile 1:` to `pile 7:` and add `stock:`",
    kind="bad-format",
)
_PILES_OR_ROWS = Message(
    f"these lines are piles, not a deck in dealing order. They {piles.FROM_THE_RIGHT}, and add `stock:`",
    kind="bad-format",
    remedy=". If they are rather the rows of the deal, with the stock below them, give {option:format=deck}",
)
_ONE_DECK_AT_MOST = DECK_SIZE * 3 // 2  # more cards than this are taken for several decks
_MOST_LINES = 3 * DECK_SIZE + 1  # a digit a line


def recognises(row: TextLine, _header: Header) -> bool:
    return row.kind != Kind.DIGITS


def has_values(row: TextLine, header: Header) -> bool:
    has_bare_ranks = row.kind == Kind.CARDS and not all(map(spelling.is_card, row.items))
    return row.kind == Kind.VALUES or (has_bare_ranks and header.get("game") == TENS)


def has_digits(row: TextLine, _header: Header) -> bool:
    return row.kind == Kind.DIGITS


def read(row: TextLine, header: Header) -> Parsed:
    if not has_values(row, header):
        return parsed(read_cards(row))
    is_contest = row.label == "contest" and "variant" not in header.settings
    return Parsed(_read_values(row), TENS, {"variant": "contest"} if is_contest else {})


def parsed(cards: Sequence[Card]) -> Parsed:
    """A deck of card codes has no place for an unseen card, so one with `??` is dealt out."""
    return Parsed(klondike.Position.deal(cards) if UNSEEN in cards else bytes(CODES[card] for card in cards))


def read_cards(row: TextLine) -> Sequence[Card]:
    cards = _read_digits(row.items) if row.kind == Kind.DIGITS else tuple(map(Card.parse, row.items))
    for number, raw in enumerate(row.raw.split("\n") if len(cards) < DECK_SIZE else (), row.number):
        if refusal := hashes.swallowed(raw):
            raise DealError(refusal).at(line=number)
    if len(cards) == piles.PILES + MAX_STOCK and UNSEEN not in cards:
        raise DealError(piles.VISIBLE_ONLY)
    if len(cards) < _FEWEST_TO_NAME:
        raise DealError("wrong deck: {count} of 52 cards", kind="short-deck", remedy=_IN_PLAY, count=len(cards))
    check_deck(cards)
    return cards


def _read_digits(groups: Sequence[str]) -> Sequence[Card]:
    digits = "".join(groups)
    if len(digits) % 3 and digits.isdigit():
        raise DealError(f"{len(digits)} digits instead of {3 * len(_DIGITS)}: a card takes three", kind="wrong-digits")
    for number, group in enumerate(groups, 1):
        if group not in _DIGITS:
            raise DealError(
                f"card {number} is {quoted(group)}, not a rank from 01 to 13 and a suit from 1 to 4", word=group
            )
    return [_DIGITS[group] for group in groups]


def _read_values(row: TextLine) -> bytes:
    """Card codes for a deck of 10-20-30 values."""
    if deck := quick.deck_of_values(quick.values_of_line(" ".join(row.items)) or b""):
        return deck
    values = list(map(spelling.value, row.items))
    for word, value in zip(row.items, values, strict=True):
        if not 1 <= value <= 10:
            fault = f"wrong deck: {value} can't be a card's value, which is from 1 (an ace) to 10 (a ten or a court)"
            raise DealError(fault, kind="wrong-deck", word=word)
    if len(values) < DECK_SIZE - _FEW_MISSING:
        remedy = _IN_PLAY + " with {option:game=10-20-30}"
        raise DealError("wrong deck: {count} of 52 values", kind="short-deck", remedy=remedy, count=len(values))
    check_values(values)
    deck = quick.deck_of_values(bytes(values))
    assert deck
    return deck


def write(position: klondike.Position | ten_twenty_thirty.Position) -> list[str]:
    if isinstance(position, klondike.Position):
        return [names(_dealt(position, "deck"))]
    if not position.is_new or not position.stock_known or position.small:
        raise DealError("this format holds only a new deal in known order: write this one as a position")
    return [spell(position.stock)]


def write_digits(position: klondike.Position) -> list[str]:
    return ["".join(_GROUPS[card] for card in _dealt(position, "digits"))]


def _dealt(position: klondike.Position, format: str) -> list[Card]:
    cards = piles.dealing_order(position)
    if cards is None:
        raise DealError(f"the {format} format holds only a new deal, not a game in play: write this one as a position")
    return cards


# Which lines make up one deck


def take(first: TextLine, lines: Lines, header: Header) -> Iterable[TextLine]:
    if first.kind == Kind.VALUES and lines.is_contest is None:
        lines.is_contest = header.get("format") == "contest" or contest.closes_with_zero(lines)
    if first.kind == Kind.VALUES and (lines.is_contest or not lines.by_line):
        return contest.decks(lines, has_variant="variant" in header.options or "variant" in header.settings)
    if first.kind not in (*ROWS, Kind.PILE):
        return ()
    row = _take_row(lines, header)
    return [faulty(row.number, contest.LATE_ZERO) if row.items == ("0",) and not lines.peek() else row]


def _take_row(lines: Lines, header: Header) -> TextLine:
    """The next deck, which may be wrapped over several short lines.

    Short lines are joined if they are the whole text, or if together they make a right deck. In a corpus, which is read
    `by_line`, a short line is more likely a damaged deck, so there it stays by itself.
    """
    run = _take_short_lines(lines)
    first, by_line = run[0], lines.by_line
    sizes = [len(line.items) for line in run]
    if piles.run_as_dealt(sizes, 1) and first.kind != Kind.VALUES:
        return faulty(first.number, _UNLABELLED_PILES)
    are_rows = sizes[0] == piles.PILES and header.get("format") == "deck"
    if piles.run_as_dealt(sizes, -1) and first.kind in (Kind.CARDS, Kind.PILE) and not are_rows:
        return faulty(first.number, _PILES_OR_ROWS)

    totals = list(accumulate(_thirds(first, line) for line in run))
    is_alone = len(run) > 1 and totals[-1] < 3 * _ONE_DECK_AT_MOST and not lines.peek()
    if is_alone and (lines.is_first or not by_line):
        return _joined(run)
    length = 1
    if first.kind == Kind.DIGITS or not by_line:  # wrapped digits are common in the files of other solvers
        length = bisect_left(totals, 3 * DECK_SIZE) + 1
        if not _is_right(_joined(run[:length])) and (by_line or sizes[0] > DECK_SIZE // 2):
            length = 1
    lines.put_back(run[length:])
    return _joined(run[:length])


def _thirds(first: TextLine, line: TextLine) -> int:
    """A line's length in thirds of a card. A card takes three digits, and a line of digits may end within one."""
    return sum(map(len, line.items)) if first.kind == Kind.DIGITS else 3 * len(line.items)


def _take_short_lines(lines: Lines) -> list[TextLine]:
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


def _is_short(line: TextLine) -> bool:
    return len(line.items) < DECK_SIZE or (line.kind == Kind.DIGITS and len(line.items[-1]) < 3)


def _goes_on(first: TextLine, line: TextLine) -> bool:
    """Whether `line` is more of the wrapped deck that starts with `first`."""
    # A scrap of wrapped digits looks like a value. In a column of cards, a mistyped card looks like prose.
    is_scrap = line.kind == Kind.VALUES and len(line.items) <= 2
    is_mistyped = line.kind == Kind.PROSE and len(first.items) == 1 and first.kind != Kind.DIGITS
    return line.kind == first.kind or is_scrap or is_mistyped or {first.kind, line.kind} == {Kind.CARDS, Kind.PILE}


def _joined(run: Sequence[TextLine]) -> TextLine:
    first = run[0]._replace(raw=joined(run))
    if pile := next((line for line in run if line.kind == Kind.PILE), None):
        fault = f"{quoted(pile.body)} has the marks of a pile, but no label and no `Talon:` line above it"
        return faulty(pile.number, Message(fault, kind="bad-format"))
    if first.kind == Kind.DIGITS and len(run) > 1:
        return first._replace(items=digit_groups([word for line in run for word in line.body.split()]))
    return first._replace(items=tuple(item for line in run for item in line.items))


def _is_right(row: TextLine) -> bool:
    try:
        return len(row.items) == DECK_SIZE and bool(read(row, Header({})))
    except DealError:
        return False
