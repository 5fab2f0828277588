"""The deals of one text, in any mix of formats. A bad one becomes an error, and the reading goes on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeVar

from ..errors import DealError
from ..options import Options
from ..text import quoted
from . import contest, parts, quick, titles
from .block import LineError, take_block
from .deal import Deal
from .documents import take_json, take_xml
from .lines import ROWS, Kind, Line, Lines
from .rows import take_row
from .rules import TENS, Header, Rules, read_setting
from .text import Text

Part = TypeVar("Part")

_LATE_ZERO = (
    "this 0 closes a contest file, but the pipe was too long to see it coming, so the values were read a deck a line "
    "under another variant: give --format contest"
)


class Reader:
    """Reads `text`, which messages call `name`. With `by_line`, a short row is never made up from the next."""

    def __init__(self, name: str, text: Text, options: Options, *, by_line: bool) -> None:
        self._name = name
        self._lines = Lines(text)
        self._options = options
        self._by_line = by_line
        self._header = Header()
        self._unused_header: Line | None = None
        self._is_first = True
        self._is_contest = True if options.get("format") == "contest" else None  # unknown until values are met

    def deals(self) -> Iterator[Deal]:
        titles_seen: list[Line] = []
        while True:
            if not self._is_first:
                yield from self._clean_rows()
            line = self._lines.peek()
            if line is None:
                break
            if line.kind == Kind.HEADER:
                self._set(self._lines.next())
                self._unused_header = line
            elif self._is_first and len(titles_seen) < titles.MOST_TITLES and self._skip_title(line):
                titles_seen.append(line)
            else:
                if line.kind == Kind.PROSE and self._is_first and self._by_line:
                    yield from map(self._junk, titles_seen)
                yield from self._next_deals(line)
                self._header.settings.pop("redeals_used", None)  # a fact about one deal, not a rule
                self._is_first, self._unused_header = False, None
        yield from self._loose_ends(titles_seen)

    def _loose_ends(self, titles_seen: list[Line]) -> Iterator[Deal]:
        if self._is_first and titles_seen:
            yield from map(self._junk, titles_seen if self._by_line else titles_seen[:1])
        elif self._is_first:
            yield Deal.bad(self._id(1), "there is no deal here")
        elif line := self._unused_header:
            yield Deal.bad(self._id(line.number), f"no deal follows this {line.label} line: put it above the deal")

    def _clean_rows(self) -> Iterator[Deal]:
        """The whole, right decks that come next, by the compiled readers."""
        if self._lines.waiting or self._header.settings.get("redeals_used"):
            return
        of_cards, of_digits = self._rules("deck"), self._rules("digits")
        of_values = self._rules("deck", TENS) if self._is_contest is False else None
        for number, raw in self._lines.raw():
            if of_cards and (codes := quick.deck_of_line(raw)):
                yield Deal(f"{self._name}:{number}", of_cards, codes)
            elif of_values and (codes := quick.deck_of_values(quick.values_of_line(raw) or b"")):
                yield Deal(f"{self._name}:{number}", of_values, codes)
            elif of_digits and (codes := quick.deck_of_digits(raw)):
                yield Deal(f"{self._name}:{number}", of_digits, codes)
            elif self._lines.put_back_raw(raw):
                return
            else:
                continue
            self._unused_header = None

    def _rules(self, format: str, game: str | None = None) -> Rules | None:
        """The rules that a right deck in `format` would have here; `None` if it would be refused."""
        try:
            return self._header.rules(self._options, game) if self._options.get("format") in (None, format) else None
        except DealError:
            return None

    def _next_deals(self, line: Line) -> Iterator[Deal]:
        """The deal that starts at `line`; several, if it starts a range or a stream of values."""
        lines = self._lines
        if line.kind == Kind.NUMBERED:
            yield from parts.named(self._id(line.number), lines.next().body, self._header, self._options, self._by_line)
        elif line.kind == Kind.VALUES and self._are_streamed():
            for row in contest.Stream(lines).rows():
                yield self._attempt(row.number, parts.of_row, row)
        elif line.kind in (*ROWS, Kind.PILE):
            row = take_row(lines, is_first=self._is_first, by_line=self._by_line)
            if row.items == ["0"] and not lines.peek():
                row = row._replace(fault=_LATE_ZERO)
            yield self._attempt(row.number, parts.of_row, row)
        elif line.kind == Kind.PLACE or titles.holds_cards(line):
            block = take_block(lines, is_first=self._is_first)
            for header_line in block.headers:
                self._set(header_line)
            yield self._attempt(line.number, parts.of_block, block)
        elif line.kind == Kind.JSON:
            yield self._attempt(line.number, parts.of_json, take_json(lines))
        elif line.kind == Kind.XML:
            yield self._attempt(line.number, parts.of_xml, take_xml(lines))
        else:
            yield self._junk(lines.next())
            while not self._by_line and (more := lines.peek()) and more.kind in (Kind.PROSE, Kind.FAULT):
                lines.next()  # one message is enough for a file that isn't a deal at all

    def _attempt(self, number: int, read: Callable[[str, Part, Header, Options], Deal], part: Part) -> Deal:
        header = self._header
        if self._is_contest and "variant" not in header.settings and getattr(part, "kind", None) == Kind.VALUES:
            header = header.given(variant="contest")
        try:
            return read(self._id(number), part, header, self._options)
        except DealError as error:
            at_fault = error.number if isinstance(error, LineError) else number
            return Deal(self._id(number), error=f"{self._id(at_fault)}: {error}")

    def _are_streamed(self) -> bool:
        if self._is_contest is None:
            self._is_contest = contest.closes_with_zero(self._lines)
        return self._is_contest or not self._by_line

    def _set(self, line: Line) -> None:
        """Take in a header line. A bad one spoils the deals that it governs, lest they be solved under other rules."""
        self._header.settings.pop({"passes": "vegas", "vegas": "passes"}.get(line.label, ""), None)
        try:
            self._header.settings[line.label] = read_setting(line.label, line.body)
        except DealError as error:
            self._header.settings[line.label] = DealError(f"{error} (line {line.number})")

    def _skip_title(self, line: Line) -> bool:
        if not titles.is_title(line):
            return False
        if fault := titles.misleading(line):
            self._header.settings["unknown"] = DealError(f"{fault} (line {line.number})")
        for rule, hint in titles.hinted_rules(line).items():
            self._header.settings.setdefault(rule, DealError(f"{hint} (line {line.number})"))
        if (table := titles.columns(line)) and table.wanted != tuple(range(table.width)):
            self._lines.pick = table.pick
        self._lines.next()
        return True

    def _junk(self, line: Line) -> Deal:
        fault = line.body if line.kind == Kind.FAULT else f"{quoted(line.body)} is not a deal, or a line of one"
        return Deal.bad(self._id(line.number), fault)

    def _id(self, number: int) -> str:
        return f"{self._name}:{number}"
