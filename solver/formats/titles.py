"""The lines above a file's first deal: titles, and the names of a spreadsheet's columns."""

import csv
import re
from typing import NamedTuple

from ..errors import DealError
from ..text import quoted
from .header import HEADERS, Header
from .lines import DECK_SIZE, ROWS, Kind, Line, Lines, holds_cards

_MOST_TITLES = 5
_LONGEST_TITLE = 40  # words; a longer line is a damaged deck
_LONGEST_DATE = 6  # words, as in `Lost 12 May 2024`
_WORD = re.compile(r"[^\W0-9]{3}")
_SCHEME_AND_WORD = re.compile(r"[\w-]+: [^\W0-9]{2,} ")  # as in `KPat: my deal`
_DECK_COLUMNS = ("deck", "cards", "values", "digits", "deal")
_NUMBERED_COLUMN = re.compile(r"[^\W0-9]{0,20}[ _]?([0-9]{1,2})")
_PLACE = re.compile(r"\b(?:pile|tableau|stock|talon|waste|col)", re.IGNORECASE)
_RULE = re.compile(r"(?:draw|passes|worry[-_ ]?back|variant|redeals(?:[-_ ]?used)?)\b", re.IGNORECASE)
_SEVERAL = r"(?:[2-9]|two|three|four|five|six|seven)"
_HINTS = {
    "draw": (
        rf"(?:draw|turn|flip|by)[- ]?{_SEVERAL}s?|deal three|three[- ]card|{_SEVERAL}[- ]?cards?[- ](?:draw|turn)",
        "`draw: N`, or --draw",
    ),
    "passes": (
        rf"vegas|(?:1|one|single|no|{_SEVERAL})[- ](?:pass|passes|re-?deals?)",
        "`passes: N` or `vegas: yes`, or --passes or --vegas",
    ),
    "worry_back": (r"(?:no|without)[- ]worry\w*[-_ ]?back", "`worry_back: no`, or --no-worry-back"),
}
_LIKE_HEADERS = (*HEADERS, "redeals", "turn", "draw mode", "rules")


class Columns(NamedTuple):
    """Which cells of a table's rows hold the deck, in order."""

    delimiter: str
    width: int
    wanted: tuple[int, ...]

    def pick(self, raw: str) -> str:
        """The deck's cells of a row. A line of another shape stays as it is."""
        cells = _cells(raw, self.delimiter)
        if len(cells) <= max(self.wanted) or any(cells[self.width :]) or raw.startswith("# "):
            return raw
        deck = " ".join(cells[index] for index in self.wanted)
        return deck if len(deck.strip()) >= DECK_SIZE else raw


def skip(lines: Lines, header: Header) -> list[Line]:
    """Pass the titles and header lines above the first deal, and return the titles."""
    skipped: list[Line] = []
    while line := lines.peek():
        if line.kind == Kind.HEADER:
            header.set(line.label, line.body, line.number)
        elif len(skipped) < _MOST_TITLES and _is_title(line):
            _heed(line, lines, header)
            skipped.append(line)
        else:
            break
        lines.next()
    return skipped


def _heed(title: Line, lines: Lines, header: Header) -> None:
    """A title sets no rules. So one that seems to spoils the deals under it, unless something else gives that rule."""
    if fault := _misleading(title):
        header.settings["unknown"] = DealError(f"{fault} (line {title.number})")
    for rule, (pattern, remedy) in _HINTS.items():
        if match := re.search(rf"\b(?:{pattern})\b", title.body, re.IGNORECASE):
            fault = f"the title says {quoted(match[0])}, but a title sets no rules: give {remedy}"
            header.settings.setdefault(rule, DealError(f"{fault}, or start the title with # (line {title.number})"))
    if (table := _columns(title)) and table.wanted != tuple(range(table.width)):
        lines.pick = table.pick


def _is_title(line: Line) -> bool:
    if line.kind == Kind.PROSE and len(line.items) < _LONGEST_TITLE:
        return not holds_cards(line)
    if line.kind == Kind.VALUES and len(line.items) <= _LONGEST_DATE and _WORD.search(line.body):
        return True
    if line.kind == Kind.NUMBERED:
        return bool(_SCHEME_AND_WORD.match(line.body))
    return line.kind in (Kind.PROSE, *ROWS) and (_counts_up(line.body) or _columns(line) is not None)


def _columns(line: Line) -> Columns | None:
    """The table that `line` heads, if it names 52 numbered columns, or one for the whole deck among others."""
    delimiter = max(",;\t", key=line.raw.count)
    cells = [cell.lower() for cell in _cells(line.raw, delimiter)]
    numbered = sorted(
        (int(match[1]), at) for at, cell in enumerate(cells) if (match := _NUMBERED_COLUMN.fullmatch(cell))
    )
    if [number for number, _ in numbered] in (list(range(DECK_SIZE)), list(range(1, DECK_SIZE + 1))):
        return Columns(delimiter, len(cells), tuple(at for _, at in numbered))
    named = [cells.index(name) for name in _DECK_COLUMNS if name in cells]
    return Columns(delimiter, len(cells), (named[0],)) if named and sum(map(bool, cells)) > 1 else None


def _misleading(line: Line) -> str | None:
    """Why the deals under a title would be misread if it were skipped; `None` if it is harmless."""
    from difflib import get_close_matches

    if (table := _columns(line)) and any(map(_RULE.fullmatch, _cells(line.raw, table.delimiter))):
        return "a column of rules is not read: give them as options, or on lines such as `draw: 3`"
    if not table and not _counts_up(line.body) and len(_PLACE.findall(line.body)) > 2:
        return "piles side by side in columns are not read: give each pile a line, as in `pile 2: 9S | 8S`"
    label, _, rest = line.body.lower().partition(":")
    is_misspelt = len(rest.split()) == 1 and label != "name" and get_close_matches(label, _LIKE_HEADERS, cutoff=0.75)
    if is_misspelt or _RULE.match(line.body):
        return (
            f"{quoted(line.body)} looks like a rule, but isn't one of `draw: N`, `passes: N`, `worry_back: no`, "
            "`vegas: yes`, `variant: NAME` and `redeals_used: N`; if it is a title, start it with #"
        )
    return None


def _counts_up(text: str) -> bool:
    """Whether the numbers in `text` are 1, 2, 3 and so on, past any card's rank."""
    numbers = [int(number) for number in re.findall("[0-9]{1,9}", text)]
    return len(numbers) > 13 and numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _cells(raw: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([raw.strip("\r\n")], delimiter=delimiter), [])]
    except csv.Error:
        return []
