"""The deals of one text, in any mix of formats. A bad one becomes an error, and the reading goes on."""

from collections.abc import Iterator
from typing import Any

from ..errors import DealError
from ..games import Rules
from ..options import Options
from ..text import quoted
from . import catalog, numbered, quick, titles
from .header import TENS, Deal, Header
from .lines import Kind, Line, LineError, Lines
from .streams import Text


class Reader:
    """Reads `text`, which messages call `name`. With `by_line`, a short row is never made up from the next."""

    def __init__(self, name: str, text: Text, options: Options, *, by_line: bool) -> None:
        self._name = name
        self._lines = Lines(text, by_line=by_line)
        self._header = Header(options)
        self._unused_header: Line | None = None

    def deals(self) -> Iterator[Deal]:
        lines = self._lines
        skipped = titles.skip(lines, self._header)
        line = lines.peek()
        if line is None and not skipped:
            yield Deal.bad(self._id(1), "there is no deal here")
        elif line is None or (line.kind == Kind.PROSE and lines.by_line):  # they were no titles after all
            yield from map(self._junk, skipped if lines.by_line else skipped[:1])
        while line := lines.peek():
            if line.kind == Kind.HEADER:
                self._header.set(line.label, line.body, lines.next().number)
                self._unused_header = line
            else:
                yield from self._next_deals(line)
                self._header.settings.pop("redeals_used", None)  # a fact about one deal, not a rule
                lines.is_first, self._unused_header = False, None
            yield from self._clean_rows()
        if line := self._unused_header:
            yield Deal.bad(self._id(line.number), f"no deal follows this {line.label} line: put it above the deal")

    def _clean_rows(self) -> Iterator[Deal]:
        """The whole, right decks that come next, by the compiled readers."""
        if self._lines.waiting or self._header.settings.get("redeals_used"):
            return
        of_cards, of_digits = self._rules("deck"), self._rules("digits")
        of_values = self._rules("deck", TENS) if self._lines.is_contest is False else None
        pick = self._lines.pick
        for number, raw in self._lines.raw:
            row = "" if isinstance(raw, DealError) else pick(raw) if pick else raw
            if of_cards and (codes := quick.deck_of_line(row)):
                yield Deal(f"{self._name}:{number}", of_cards, codes)
            elif of_values and (codes := quick.deck_of_values(quick.values_of_line(row) or b"")):
                yield Deal(f"{self._name}:{number}", of_values, codes)
            elif of_digits and (codes := quick.deck_of_digits(row)):
                yield Deal(f"{self._name}:{number}", of_digits, codes)
            elif self._lines.sort(number, raw):
                return
            else:
                continue
            self._unused_header = None

    def _rules(self, format: str, game: str | None = None) -> Rules | None:
        """The rules that a right deck in `format` would have here; `None` if it would be refused."""
        try:
            return self._header.rules(game) if self._header.get("format") in (None, format) else None
        except DealError:
            return None

    def _next_deals(self, line: Line) -> Iterator[Deal]:
        """The deal that starts at `line`; several, if it starts a range or a stream of values."""
        lines = self._lines
        if line.kind == Kind.NUMBERED:
            yield from numbered.deals(self._id(line.number), lines.next().body, self._header, lines.by_line)
            return
        for take in catalog.TAKES:
            if passages := take(line, lines, self._header):
                yield from (self._attempt(take, passage) for passage in passages)
                return
        yield self._junk(lines.next())
        while not lines.by_line and (more := lines.peek()) and more.kind in (Kind.PROSE, Kind.FAULT):
            lines.next()  # one message is enough for a file that isn't a deal at all

    def _attempt(self, take: catalog.Take, passage: Any) -> Deal:
        id = self._id(passage.number)
        try:
            return catalog.read_passage(take, passage, self._header)._replace(id=id)
        except DealError as error:
            return Deal(id, error=f"{self._id(error.number) if isinstance(error, LineError) else id}: {error}")

    def _junk(self, line: Line) -> Deal:
        fault = line.body if line.kind == Kind.FAULT else f"{quoted(line.body)} is not a deal, or a line of one"
        return Deal.bad(self._id(line.number), fault)

    def _id(self, number: int) -> str:
        return f"{self._name}:{number}"
