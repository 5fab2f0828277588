"""The lines above a file's first deal: titles, and the names of a spreadsheet's columns."""

import csv
import re
from typing import NamedTuple

from ..messages import Message
from ..text import regex
from . import reports
from .header import HEADERS, Header
from .lines import DECK_SIZE, ROWS, Kind, Lines, TextLine, holds_cards

_MOST_TITLES = 5
_LONGEST_TITLE = 40  # words; a longer line is a damaged deck
_LONGEST_DATE = 6  # words, as in `Lost 12 May 2024`
_WORD = regex(r"[^\W0-9]{3}")
_SCHEME_AND_WORD = regex(r"[\w-]+: [^\W0-9]{2,} ")  # as in `KPat: my deal`
_DECK_COLUMNS = ("deck", "cards", "values", "digits", "deal")
_NUMBERED_COLUMN = regex(r"[^\W0-9]{0,20}[ _]?([0-9]{1,2})")
_PLACE = regex(r"\b(?:pile|tableau|stock|talon|waste|col)", re.IGNORECASE)
_RULE = regex(r"(?:draw|passes|worry[-_ ]?back|variant|redeals(?:[-_ ]?used)?)\b", re.IGNORECASE)
_RULE_COLUMN = regex(rf"{_RULE.pattern}|vegas|build|empty|turn|draw[-_ ]?(?:count|mode|size)", re.IGNORECASE)
_SETTING = regex(r"[^\W0-9][\w-]*(?: [^\W0-9][\w-]*){0,3} ?[:=] ?(?!//)(\S.*)")  # name: value
_RULE_VALUE = regex(r"yes|no|true|false|on|off|(?:not )?allowed|unlimited|[0-9]+", re.IGNORECASE)
_SWITCH = regex(r"[\w-]+ (?:yes|no|true|false)", re.IGNORECASE)  # a spreadsheet's row has no colon
_SEVERAL = r"(?:[2-9]|two|three|four|five|six|seven)"
_HINTS = {
    "draw": (
        rf"(?:draw|turn|flip|by)[- ]?{_SEVERAL}s?|deal three|three[- ]card|{_SEVERAL}[- ]?cards?[- ](?:draw|turn)",
        "`draw: N`, or {option:draw}",
    ),
    "passes": (
        rf"vegas|(?:1|one|single|no|{_SEVERAL})[- ](?:pass|passes|re-?deals?)",
        "`passes: N` or `vegas: yes`, or {option:passes}",
    ),
    "worry_back": (r"(?:no|without)[- ]worry\w*[-_ ]?back", "`worry_back: no`, or {option:worry_back=False}"),
    "build": (r"(?:same|any)[- ]suit|buil\w+ (?:in|by) suit|^build [a-z-]+$", "`build: NAME`, or {option:build}"),
    "empty": (r"(?:any|no) cards? (?:\w+ ){1,4}(?:empty|spaces?)|^empty [a-z-]+$", "`empty: NAME`, or {option:empty}"),
    "variant": (r"(?:choice|contest) (?:variant|rules)", "`variant: NAME`, or {option:variant}"),
    "titled_game": (r"10-20-30|ten[- ]twenty[- ]thirty|free ?cell|spider|yukon", "`game: NAME`, or {option:game}"),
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


def skip(lines: Lines, header: Header) -> tuple[list[TextLine], list[Message]]:
    """Pass the titles and header lines above the first deal. Returns the titles, and the warnings about them."""
    skipped: list[TextLine] = []
    warnings = []
    last_rule = None
    while line := lines.peek():
        if line.label == reports.NAME:
            reports.skip(line, lines)
        elif line.kind == Kind.HEADER:
            header.set(line.label, line.body, line.number)
            last_rule = lines.next()
        elif len(skipped) < _MOST_TITLES and _is_title(line):
            if any(map(_columns, skipped)):
                warnings.append(_about(line, "was skipped as a title, though it is a row of the table", "ignored-line"))
            skipped.append(lines.next())
            if (table := _columns(line)) and table.wanted != tuple(range(table.width)):
                lines.pick = table.pick
            # `pick` must be set before this peek, which classifies the table's first row.
            is_above_rule = (after := lines.peek()) is not None and after.kind == Kind.HEADER
            if fault := _misleading(line, bool(last_rule) and (is_above_rule or not line.after_gap)):
                header.settings.setdefault("unknown", fault)
            elif _SETTING.fullmatch(line.body):
                warnings.append(_about(line, "was skipped as a title, and sets no rule", "ignored-line"))
            _heed_hints(line, header)
        else:
            break
    return skipped, warnings


def heed_junk(line: TextLine, header: Header, *, among_rules: bool) -> None:
    """For a line below the first deal that is no deal. If it looks like a rule, the later deals are refused too."""
    setting = _SETTING.fullmatch(line.body)
    if setting and (among_rules or _is_misspelt(line)):
        header.settings["unknown"] = _not_a_rule(line)


def _heed_hints(title: TextLine, header: Header) -> None:
    """A title sets no rules. If it names one, the deals under it are refused unless something else gives that rule."""
    for rule, (pattern, setting) in _HINTS.items():
        if match := re.search(rf"\b(?:{pattern})\b", title.body, re.IGNORECASE):
            words = (
                "the title says {text!r}, but a title sets no rules: give " + setting + ", or start the title with #"
            )
            fault = Message(words, kind="rule-in-title", text=match[0])
            header.settings.setdefault(rule, fault.at(line=title.number))


def _is_title(line: TextLine) -> bool:
    if line.kind == Kind.PROSE and len(line.items) < _LONGEST_TITLE:
        return not holds_cards(line)
    if line.kind == Kind.VALUES and len(line.items) <= _LONGEST_DATE and _WORD.search(line.body):
        return True
    if line.kind == Kind.NUMBERED:
        return bool(_SCHEME_AND_WORD.match(line.body))
    return line.kind in (Kind.PROSE, *ROWS) and (_counts_up(line.body) or _columns(line) is not None)


def _columns(line: TextLine) -> Columns | None:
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


def _misleading(line: TextLine, among_rules: bool) -> Message | None:
    """Why the deals under a title would be misread if it were skipped; `None` if it is harmless."""
    if (table := _columns(line)) and any(map(_RULE_COLUMN.fullmatch, _cells(line.raw, table.delimiter))):
        words = "a column of rules is not read: give them as options, or on lines such as `draw: 3`"
        return Message(words, kind="rule").at(line=line.number)
    if not table and not _counts_up(line.body) and len(_PLACE.findall(line.body)) > 2:
        words = "piles side by side in columns are not read: give each pile a line, as in `pile 2: 9S | 8S`"
        return Message(words, kind="bad-format").at(line=line.number)
    setting = _SETTING.fullmatch(line.body)
    is_unknown = setting and (among_rules or _RULE_VALUE.fullmatch(setting[1]))
    is_malformed = _RULE.match(line.body) or _SWITCH.fullmatch(line.body) or _is_misspelt(line)
    return _not_a_rule(line) if is_unknown or is_malformed else None


def _is_misspelt(line: TextLine) -> bool:
    from difflib import get_close_matches  # slow to import

    label, _, rest = line.body.lower().partition(":")
    return len(rest.split()) == 1 and label != "name" and bool(get_close_matches(label, _LIKE_HEADERS, cutoff=0.75))


def _not_a_rule(line: TextLine) -> Message:
    words = (
        "looks like a rule, but isn't one of `draw: N`, `passes: N`, `worry_back: no`, "
        "`vegas: yes`, `build: NAME`, `empty: NAME`, `variant: NAME` and `redeals_used: N`; "
        "if it is a title, start it with #"
    )
    return _about(line, words, "rule")


def _about(line: TextLine, words: str, kind: str) -> Message:
    return Message("{text!r} " + words, kind=kind, text=line.body).at(line=line.number)


def _counts_up(text: str) -> bool:
    """Whether the numbers in `text` are 1, 2, 3 and so on, past any card's rank."""
    numbers = [int(number) for number in re.findall("[0-9]{1,9}", text)]
    return len(numbers) > 13 and numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _cells(raw: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([raw.strip("\r\n")], delimiter=delimiter), [])]
    except csv.Error:
        return []
