"""A text as lines, each with its kind: a header line, a labelled place, a row of cards, prose, and so on."""

import re
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from .. import spelling
from ..errors import DealError
from ..messages import Message
from ..options import BUILDS, EMPTIES, MAX_STOCK, VARIANTS
from ..text import quoted, regex, tidy, without_comment
from . import hashes, quick
from .header import HEADERS, game_named
from .numbered import SCHEMES
from .piles import NOTHING
from .streams import NOT_TEXT, SIZE_LIMIT, Text

DECK_SIZE = 52


class Kind(Enum):
    HEADER = "header"  # draw: 3
    PLACE = "place"  # pile 3: TC JC | TS
    PILE = "pile"  # cards after a colon, or with marks of a pile
    CARDS = "cards"
    DIGITS = "digits"
    VALUES = "values"
    NUMBERED = "numbered"  # solvitaire:2, Game: 8721
    OPENING = "opening"  # the first line of the format that `label` names
    PROSE = "prose"
    FAULT = "fault"  # the line can't be read


ROWS = (Kind.CARDS, Kind.DIGITS, Kind.VALUES)


class TextLine(NamedTuple):
    """A line, or several that have been joined into one deck or one document."""

    number: int
    kind: Kind
    raw: str = ""
    """The text as it was read."""
    body: str = ""
    """The tidy text, less any label and comment."""
    label: str = ""
    """What a header line or a place is called, such as `draw` or `pile 3`. For an opening, the format's name."""
    items: tuple[str, ...] = ()
    """A row's words."""
    after_gap: bool = False
    """Whether a blank line came before it."""
    fault: Message | None = None
    """Why a line of the kind `FAULT` can't be read."""

    def line_of(self, word: str) -> int:
        """The number of the first line that holds `word`, or else of the first."""
        is_joined = "\n" in self.raw[:-1]
        found = is_joined and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", self.raw, re.IGNORECASE)
        return self.number + (self.raw.count("\n", 0, found.start()) if found else 0)

    def blame(self, error: DealError) -> int:
        """The number of the line that holds the word which `error` is about."""
        return self.line_of(error.word) if error.word and isinstance(error.word, str) else self.number


def faulty(number: int, fault: Message, raw: str = "") -> TextLine:
    return TextLine(number, Kind.FAULT, raw, fault=fault)


def joined(lines: Sequence[TextLine]) -> str:
    """The raw text of the lines, with blank ones where any were skipped, so that line numbers still hold."""
    text = ""
    for line in lines:
        text += "\n" * (line.number - lines[0].number - text.count("\n")) + line.raw
    return text


_PLACES = {  # each label, and the ways to write it
    "stock": "(?:draw|stock) ?pile|stock",
    "waste": "waste(?: ?pile)?",
    "foundations": "foundations?",
    "discards": "discard ?pile|discards?",
    "nalot": "nalot|nolat",
} | {label: label.replace("_", "[-_ ]?") for label in ("talon", "drawcount", "small", *HEADERS)}
_NAMED = "|".join(f"(?P<{label}>{pattern})" for label, pattern in _PLACES.items())
_ROW = "(?P<row>pile|column|col|tableau|foundation)[-_ ]?(?P<index>[0-9]{1,2})"
_LABEL = regex(rf"(?:{_ROW}|{_NAMED})(?: ?:| ?=(?!=)| |$)", re.IGNORECASE | re.ASCII)
# A title or a card may start with one of these words too. So each is a label only if a colon and cards follow it.
_EVERYDAY = {"aces": "foundations", "deck": "stock"} | {suit: suit for suit in spelling.SUIT_WORDS}
_EVERYDAY_LABEL = regex(rf"({'|'.join(_EVERYDAY)}|[0-9]{{1,2}}) ?:(?![0-9]{{2}}\b)", re.IGNORECASE | re.ASCII)
_BLANK = regex(r"[\s,;]*+(?:#(?![A-Z])|$)")
_PEER_NUMBER = regex(r"(game ?:|ran ?:|[gr] ?[ :]) ?(-?[0-9]+)", re.IGNORECASE | re.ASCII)
_PEER_SCHEMES = {"g": "klondike-solver", "r": "ksolve"}
_NAME_CELL = regex(r'\s*+(?:"[^"]*+"|[^,;:\t]*+)[,;:\t]')
_FOUNDATION = regex(r"[CDHS]-", re.IGNORECASE)
_LARGE = regex(r"(?![0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}$)[0-9]{3}|[2-9][0-9]$")  # but not a date
_SETTING_WORDS = ("one", "three", "unlimited", "yes", "no", "true", "false", "on", "off", *VARIANTS, *BUILDS, *EMPTIES)
_LIST_BRACKETS = str.maketrans("[]()", "    ")
_LONGEST_LINE = 1 << 16  # only JSON, XML and contest values can rightly be longer
_LONGEST_PLACE = 30  # words
_FEWEST_TO_BE_A_ROW = 8  # a line with so many cards or values is a damaged row, however many other words it has


class Lines:
    """The lines that aren't blank or comments, with a way to put some back.

    `openings` has, by name, a regular expression for the first line of each format that can be told by it.
    """

    def __init__(self, text: Text, openings: Mapping[str, str], *, by_line: bool) -> None:
        self.text = text
        self.by_line = by_line
        self.is_first = True  # until a deal has been read
        self.is_contest: bool | None = None  # unknown until values are met
        self.raw = enumerate(text, 1)  # the lines that haven't been looked at
        self.waiting: deque[TextLine] = deque()
        self.pick: Callable[[str], str] | None = None  # cuts a table's row down to the cells of its deck
        self._names = list(openings)
        groups = "|".join(f"(?P<_{at}>{pattern})" for at, pattern in enumerate(openings.values()))
        self._opening = re.compile(rf"[\ufeff\s]*+(?:\"(?=\w|-))?(?:{groups})", re.IGNORECASE)

    def peek(self) -> TextLine | None:
        after_gap = False
        while not self.waiting and (entry := next(self.raw, None)):
            self.sort(*entry, after_gap)
            after_gap = after_gap or "#" not in str(entry[1])
        return self.waiting[0] if self.waiting else None

    def next(self) -> TextLine:
        """The line that `peek` has shown."""
        return self.waiting.popleft()

    def sort(self, number: int, raw: str | Message, after_gap: bool = False) -> bool:
        """Classify `raw` and queue it. Returns whether any line is now waiting; a blank line or a comment adds none."""
        if isinstance(raw, Message):
            self.waiting.append(faulty(number, raw))
            return True
        cards = hashes.with_unseen(raw) if "##" in raw else raw
        if _BLANK.match(cards) and not self.pick:
            return False
        if opening := self._opening.match(raw):
            name = self._names[int(str(opening.lastgroup)[1:])]
            self.waiting.append(TextLine(number, Kind.OPENING, raw.lstrip("\ufeff \t"), tidy(raw[:80]), name))
        elif line := classify(number, self.pick(cards) if self.pick else cards):
            self.waiting.append(line._replace(after_gap=True) if after_gap else line)
        return bool(self.waiting)

    def put_back(self, lines: Sequence[TextLine]) -> None:
        self.waiting.extendleft(reversed(lines))

    def document(self, is_last: Callable[[str], bool], goes_on: Callable[[str], bool]) -> TextLine:
        """The next lines joined into one, for a format such as JSON or XML, whose lines mean nothing by themselves.

        `is_last` says that a line completes the document. If it is broken and has no such line, it ends before the
        first line that doesn't look as if it `goes_on`, so that the next deal is still read.
        """
        first = self.next()
        taken, size = [first.raw], len(first.raw)
        is_over = is_last(first.raw)
        while not (is_over or self.waiting) and size <= SIZE_LIMIT and (entry := next(self.raw, None)):
            number, raw = entry
            if isinstance(raw, Message) or not (raw.isspace() or goes_on(raw)) or quick.deck_of_line(raw):
                if self.sort(number, raw):
                    break
                raw = "\n"  # in place of a comment
            taken.append(raw)
            size += len(raw)
            is_over = not raw.isspace() and is_last(raw)
        return first._replace(raw="".join(taken))


def classify(number: int, raw: str) -> TextLine | None:
    """The line, with its kind. `None` if it is blank or only a comment."""
    if quick.values_of_line(raw):
        text = tidy(raw)
        return TextLine(number, Kind.VALUES, raw, text, items=tuple(text.split()))
    content = without_comment(raw)
    if "\ufffd" in content or "\0" in content:
        labelled = _labelled(number, raw, tidy(content))  # a damaged header line must still refuse the deals below it
        return labelled if labelled and labelled.kind == Kind.HEADER else faulty(number, NOT_TEXT, raw)
    if len(content) > _LONGEST_LINE and re.search(r"[^0-9\s,;]", content):
        return faulty(
            number, Message(f"a line of {len(raw):,} characters is not a deal: {quoted(raw)}", kind="limit"), raw
        )
    text = tidy(content)
    if not text:
        return None
    if name := _deal_name(text, content):
        return TextLine(number, Kind.NUMBERED, raw, name)
    if game_named(text):
        return TextLine(number, Kind.HEADER, raw, text, "game")
    if labelled := _labelled(number, raw, text) or _everyday_place(number, raw, text):
        return labelled
    return _named_row(number, raw, content) or _row(number, raw, text)


def holds_cards(line: TextLine) -> bool:
    """Whether a line of prose is rather a place with a mistyped label, as in `stok: 3H 6S`."""
    items = line.body.partition(":")[2].split() if line.kind == Kind.PROSE else []
    return bool(items) and all(spelling.is_card(item) or (spelling.is_value(item) and len(items) > 3) for item in items)


def _deal_name(text: str, content: str) -> str | None:
    if peer := _PEER_NUMBER.fullmatch(text):
        return f"{_PEER_SCHEMES[peer[1][0].lower()]}:{peer[2]}"
    scheme, colon, rest = text.partition(":")
    if colon and scheme.strip().lower() in SCHEMES and len(rest.split()) < DECK_SIZE:
        return content.strip(" \t\r\n\ufeff\"',;")
    return text if " " not in text and "greenfelt.net/" in text.lower() else None


def _labelled(number: int, raw: str, text: str) -> TextLine | None:
    """A header or a place. The colon may be missing, as in a spreadsheet, if what follows is clearly the value."""
    match = _LABEL.match(text)
    if not match:
        return None
    label, body = match.lastgroup or "", text[match.end() :].strip()
    if match["row"]:
        label = f"{re.sub('^col$', 'column', match['row'].lower())} {int(match['index'])}"
    has_colon = match[0].endswith((":", "="))
    if label in HEADERS:  # and not a title such as `Game 5` or `Draw poker`
        is_setting = game_named(body) if label == "game" else body.isdigit() or body.lower() in _SETTING_WORDS
        return TextLine(number, Kind.HEADER, raw, body, label) if has_colon or is_setting else None
    body = spelling.counted_out(body)
    is_plain = has_colon or body.lower() in (*NOTHING, "unknown") or _FOUNDATION.match(body)
    is_place = is_plain or _row(number, raw, body).kind != Kind.PROSE
    return TextLine(number, Kind.PLACE, raw, body, label) if is_place else None


def _everyday_place(number: int, raw: str, text: str) -> TextLine | None:
    match = _EVERYDAY_LABEL.match(text)
    if not match:
        return None
    name, body = match[1].lower(), spelling.counted_out(text[match.end() :].strip())
    row = _row(number, raw, body.replace("-", " "))
    kinds = (Kind.CARDS, Kind.PILE, Kind.VALUES) if name.isdigit() else (Kind.CARDS,)
    is_place = row.kind in kinds and len(row.items) <= (_LONGEST_PLACE if name.isdigit() else MAX_STOCK)
    is_place = is_place or body.lower() in (*NOTHING, "unknown", "cleared")
    if not is_place or (name == "deck" and not body):
        return None
    return TextLine(number, Kind.PLACE, raw, body, _EVERYDAY.get(name) or f"pile {int(name)}")


def _named_row(number: int, raw: str, content: str) -> TextLine | None:
    """A whole deck after a first cell that names it. A number can't name a row of values, nor a card one of cards."""
    cell = _NAME_CELL.match(content)
    if not cell or not (name := tidy(cell[0]).rstrip(":")) or (spelling.is_card(name) and name.upper() != "X"):
        return None
    row = _row(number, raw, tidy(content[cell.end() :]))
    is_named = row.kind in ROWS and len(row.items) == DECK_SIZE and _row(number, raw, name).kind != row.kind
    return row if is_named else None


def _row(number: int, raw: str, text: str) -> TextLine:
    is_pile = text.startswith(":") or any(mark in text for mark in "<|")
    if ":" in text[1:] and len(text.split()) <= _LONGEST_PLACE:  # a label that isn't known
        return TextLine(number, Kind.PROSE, raw, text, items=tuple(text.split()))
    bare = re.sub("[<>|:]", " ", text) if is_pile else text
    items = spelling.split(bare.translate(_LIST_BRACKETS))
    if not is_pile and _are_digits(items):
        return TextLine(number, Kind.DIGITS, raw, text, items=digit_groups(items))
    cards = 0 if text in ("x", "X") else sum(map(spelling.is_card, items))  # a lone x is a column's heading
    values = sum(map(spelling.is_value, items))
    if 2 * (cards + values) <= len(items) and cards + values < _FEWEST_TO_BE_A_ROW and not (is_pile and not items):
        return TextLine(number, Kind.PROSE, raw, text, items=tuple(items))
    kind = Kind.PILE if is_pile else Kind.CARDS if cards >= values else Kind.VALUES
    return TextLine(number, kind, raw, text, items=tuple(items))


def _are_digits(items: list[str]) -> bool:
    """Whether the words are mostly made of digits, and too long or large to be values."""
    large = sum(len(item) for item in items if _LARGE.match(item))
    return 2 * large > sum(map(len, items)) and not any(map(str.isalpha, items))


def digit_groups(items: list[str]) -> tuple[str, ...]:
    """Groups of three digits. A spreadsheet with a group in each cell has dropped the leading zeros."""
    if len(items) > 2 and all(len(item) in (2, 3) for item in items) and not any(item[0] == "0" for item in items):
        return tuple(item.zfill(3) for item in items)
    digits = "".join(items)
    return tuple(digits[at : at + 3] for at in range(0, len(digits), 3))
