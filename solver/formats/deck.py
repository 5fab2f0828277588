"""A deck in dealing order: as cards, as 10-20-30 values, and as the digits of other solvers."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate

from .. import klondike, spelling, ten_twenty_thirty
from ..cards import CODES, SUITS, UNSEEN, Card, check_deck, names
from ..errors import DealError
from ..options import MAX_STOCK
from ..ten_twenty_thirty.position import check_values
from ..ten_twenty_thirty.rules import spell
from ..text import quoted
from . import contest, hashes, piles, quick
from .header import TENS, Deal, Header
from .lines import DECK_SIZE, ROWS, Kind, Line, Lines, digit_groups, joined
from .streams import LineError

_FEWEST_TO_NAME = 26  # of a shorter deck, it doesn't help to hear what is missing
_FEW_MISSING = 6  # a deck of values that lacks more is rather the cards that have been dealt so far
_GAME_IN_PLAY = "For a game in play, copy your table into the position that `solve show --template{}` prints"
_DIGITS = {f"{rank:02}{index}": Card(rank, suit) for rank in range(1, 14) for index, suit in enumerate(SUITS, 1)}
_GROUPS = {card: group for group, card in _DIGITS.items()}
_UNLABELLED_PILES = (
    "lines of 1 to 7 cards are piles, not a deck in dealing order. Put the stock above them, first drawn first, "
    "on a line that starts with `Talon:`; or start their lines with `pile 1:` to `pile 7:` and add `stock:`"
)
_PILES_OR_ROWS = (
    f"these lines are piles, not a deck in dealing order. They {piles.FROM_THE_RIGHT}, and add `stock:`. "
    "If they are rather the rows of the deal, with the stock below them, give --format deck"
)
_ONE_DECK_AT_MOST = DECK_SIZE * 3 // 2  # more cards than this are taken for several decks
_MOST_LINES = 3 * DECK_SIZE + 1  # a digit a line


def recognises(row: Line, _header: Header) -> bool:
    return row.kind != Kind.DIGITS


def has_values(row: Line, header: Header) -> bool:
    has_bare_ranks = row.kind == Kind.CARDS and not all(map(spelling.is_card, row.items))
    return row.kind == Kind.VALUES or (has_bare_ranks and header.get("game") == TENS)


def has_digits(row: Line, _header: Header) -> bool:
    return row.kind == Kind.DIGITS


def read(row: Line, header: Header) -> Deal:
    if not has_values(row, header):
        return deal(read_cards(row), header)
    if row.label == "contest" and "variant" not in header.settings:
        header = header.given(variant="contest")
    return header.deal(_read_values(row), TENS)


def deal(cards: Sequence[Card], header: Header) -> Deal:
    return header.deal(klondike.Position.deal(cards) if UNSEEN in cards else bytes(CODES[card] for card in cards))


def read_cards(row: Line) -> Sequence[Card]:
    cards = _read_digits(row.items) if row.kind == Kind.DIGITS else tuple(map(Card.parse, row.items))
    for number, raw in enumerate(row.raw.split("\n") if len(cards) < DECK_SIZE else (), row.number):
        if refusal := hashes.swallowed(raw):
            raise LineError(number, refusal)
    if len(cards) == piles.PILES + MAX_STOCK and UNSEEN not in cards:
        raise DealError(piles.VISIBLE_ONLY)
    if len(cards) < _FEWEST_TO_NAME:
        raise DealError(f"wrong deck: {len(cards)} of 52 cards. {_GAME_IN_PLAY.format('')}")
    check_deck(cards)
    return cards


def _read_digits(groups: Sequence[str]) -> Sequence[Card]:
    digits = "".join(groups)
    if len(digits) % 3 and digits.isdigit():
        raise DealError(f"{len(digits)} digits instead of {3 * len(_DIGITS)}: a card takes three")
    for number, group in enumerate(groups, 1):
        if group not in _DIGITS:
            raise DealError(
                f"card {number} is {quoted(group)}, not a rank from 01 to 13 and a suit from 1 to 4", word=group
            )
    return [_DIGITS[group] for group in groups]


def _read_values(row: Line) -> bytes:
    """Card codes for a deck of 10-20-30 values."""
    if deck := quick.deck_of_values(quick.values_of_line(" ".join(row.items)) or b""):
        return deck
    values = list(map(spelling.value, row.items))
    for word, value in zip(row.items, values, strict=True):
        if not 1 <= value <= 10:
            fault = f"wrong deck: {value} can't be a card's value, which is from 1 (an ace) to 10 (a ten or a court)"
            raise LineError(row.line_of(word), fault)
    if len(values) < DECK_SIZE - _FEW_MISSING:
        raise DealError(f"wrong deck: {len(values)} of 52 values. {_GAME_IN_PLAY.format(' --game 10-20-30')}")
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


def take(first: Line, lines: Lines, header: Header) -> Iterable[Line]:
    if first.kind == Kind.VALUES and lines.is_contest is None:
        lines.is_contest = header.get("format") == "contest" or contest.closes_with_zero(lines)
    if first.kind == Kind.VALUES and (lines.is_contest or not lines.by_line):
        return contest.Stream(lines).rows(has_variant="variant" in header.options or "variant" in header.settings)
    if first.kind not in (*ROWS, Kind.PILE):
        return ()
    row = _take_row(lines, header)
    return [Line(row.number, Kind.FAULT, body=contest.LATE_ZERO) if row.items == ("0",) and not lines.peek() else row]


def _take_row(lines: Lines, header: Header) -> Line:
    """The next deck. Short lines are joined if they are the whole text or, unless read `by_line`, make a right deck."""
    run = _take_short_lines(lines)
    first, by_line = run[0], lines.by_line
    sizes = [len(line.items) for line in run]
    if piles.run_as_dealt(sizes, 1) and first.kind != Kind.VALUES:
        return Line(first.number, Kind.FAULT, body=_UNLABELLED_PILES)
    are_rows = sizes[0] == piles.PILES and header.get("format") == "deck"
    if piles.run_as_dealt(sizes, -1) and first.kind in (Kind.CARDS, Kind.PILE) and not are_rows:
        return Line(first.number, Kind.FAULT, body=_PILES_OR_ROWS)

    totals = list(accumulate(_thirds(first, line) for line in run))
    is_alone = len(run) > 1 and totals[-1] < 3 * _ONE_DECK_AT_MOST and not lines.peek()
    if is_alone and (lines.is_first or not by_line) and not _are_whole_decks(run):
        return _joined(run)
    length = 1
    if first.kind == Kind.DIGITS or not by_line:  # wrapped digits are common in the files of other solvers
        length = bisect_left(totals, 3 * DECK_SIZE) + 1
        if not _is_right(_joined(run[:length])) and (by_line or sizes[0] > DECK_SIZE // 2):
            length = 1
    lines.put_back(run[length:])
    return _joined(run[:length])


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


def _joined(run: Sequence[Line]) -> Line:
    first = run[0]._replace(raw=joined(run))
    if pile := next((line for line in run if line.kind == Kind.PILE), None):
        fault = f"{quoted(pile.body)} has the marks of a pile, but no label and no `Talon:` line above it"
        return Line(pile.number, Kind.FAULT, body=fault)
    if first.kind == Kind.DIGITS and len(run) > 1:
        return first._replace(items=digit_groups([word for line in run for word in line.body.split()]))
    return first._replace(items=tuple(item for line in run for item in line.items))


def _is_right(row: Line) -> bool:
    try:
        return len(row.items) == DECK_SIZE and not read(row, Header({})).error
    except DealError:
        return False
