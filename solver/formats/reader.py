"""The deals of one text, in any mix of formats. A bad deal becomes an error, and the reading goes on."""

from collections.abc import Iterator
from itertools import chain, groupby, islice
from typing import Any

from ..deal import Deal
from ..errors import DealError
from ..games import Rules
from ..messages import Message, joined
from ..options import Options
from ..warning import warn
from . import catalog, lookalikes, numbered, quick, reports, saved, titles
from .dealing import deal_of
from .header import TENS, Header
from .lines import Kind, Lines, TextLine
from .parsed import Parsed
from .streams import NOT_TEXT, Text

_MOST_WARNINGS = 10
_MOST_BAD_IN_A_ROW = 100
_MOST_BAD_AT_THE_START = 10_000  # of a corpus
_JUNK = ("not-a-deal", NOT_TEXT.kind)  # the kinds of error for a line that is no part of any deal
_OPENINGS = catalog.OPENINGS | {reports.NAME: reports.OPENING, saved.NAME: saved.OPENING}


class Reader:
    """Reads the texts of one source. With `by_line`, a row that is short of cards never takes more from the next."""

    def __init__(self, options: Options, *, by_line: bool = False) -> None:
        self.options = options
        self.by_line = by_line
        self._warned: set[str] = set()

    def deals(self, name: str, text: Text) -> Iterator[Deal]:
        """The deals of `text`, which messages call `name`."""
        self._begin(name)
        self._lines = Lines(text, _OPENINGS, by_line=self.by_line)
        deals = _unless_lookalike(self._deals(), text)
        return _unless_junk_corpus(deals) if self.by_line else _unless_junk(deals, text)

    def named(self, name: str) -> Iterator[Deal]:
        """The deals of `SCHEME:NUMBER`, a range or a Green Felt address."""
        self._begin(name)
        return self._numbered(name, None)

    def _begin(self, name: str) -> None:
        self._name = name
        self._header = Header(self.options)
        self._unused_header: TextLine | None = None  # the last header line, until a deal has come below it
        self._warnings: list[Message] = []  # these are given with the next deal, if that is good

    def _deals(self) -> Iterator[Deal]:
        lines = self._lines
        skipped, self._warnings = titles.skip(lines, self._header)
        line = lines.peek()
        if line is None and not skipped:
            yield self._bad(1, Message("there is no deal here", kind="no-deal"))
        elif line is None or (line.kind == Kind.PROSE and lines.by_line):  # they were no titles after all
            yield from map(self._junk, skipped if lines.by_line else skipped[:1])
        while line := lines.peek():
            if line.kind == Kind.HEADER:
                if line.label == "game" and not self._unused_header:
                    self._header.start_afresh()
                self._header.set(line.label, line.body, lines.next().number)
                self._unused_header = line
            elif line.label == reports.NAME:
                reports.skip(line, lines)
            elif line.label == saved.NAME:
                yield self._bad(saved.take(lines).number, saved.MISPLACED)
            else:
                yield from map(self._with_moves, self._next_deals(line))
                self._header.settings.pop("redeals_used", None)  # a fact about one deal, not a rule
                lines.is_first, self._unused_header = False, None
            yield from self._clean_rows()
        if line := self._unused_header:
            words = f"no deal follows this {line.label} line: put it above the deal"
            yield self._bad(line.number, Message(words, kind="no-deal"))

    def _clean_rows(self) -> Iterator[Deal]:
        """The well-formed decks that come next, one a line. The compiled readers take them over ten times as fast."""
        if self._lines.waiting or self._header.settings.get("redeals_used"):
            return
        of_cards, of_digits = self._rules("deck"), self._rules("digits")
        of_values = self._rules("deck", TENS) if self._lines.is_contest is False else None
        pick = self._lines.pick
        for number, raw in self._lines.raw:
            row = "" if isinstance(raw, Message) else pick(raw) if pick else raw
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

    def _next_deals(self, line: TextLine) -> Iterator[Deal]:
        """The deal that starts at `line`; several, if it starts a range or a stream of values."""
        lines = self._lines
        if line.kind == Kind.NUMBERED:
            yield from self._numbered(lines.next().body, line.number)
            return
        for take in catalog.takes_for(line):
            if passages := take(line, lines, self._header):
                yield from (self._attempt(take, passage) for passage in passages)
                return
        lines.next()
        titles.heed_junk(line, self._header, among_rules=bool(self._unused_header))
        yield self._junk(line)

    def _numbered(self, name: str, line: int | None) -> Iterator[Deal]:
        try:
            for id, parsed in numbered.parse(name, in_batch=self.by_line):
                yield self._deal(parsed, id)
        except DealError as error:
            yield self._bad(line, error)

    def _attempt(self, take: catalog.Take, passage: Any) -> Deal:
        try:
            return self._deal(catalog.parse(take, passage, self._header), f"{self._name}:{passage.number}")
        except DealError as error:
            self._warnings.clear()
            return self._bad(passage.number, error.at(line=error.message.place.line or passage.blame(error)))

    def _deal(self, parsed: Parsed, id: str) -> Deal:
        """A good deal. The warnings about it are given, each once, and only so many for a source."""
        deal, warnings = deal_of(parsed, self._header, id)
        for warning in (*self._warnings, *warnings):
            message = warning.at(source=self._name)
            if message not in self._warned and len(self._warned) < _MOST_WARNINGS:
                self._warned.add(message)
                is_last = len(self._warned) == _MOST_WARNINGS
                warn(joined([message, "(no more warnings are given for this source)"]) if is_last else message)
        self._warnings.clear()
        return deal

    def _with_moves(self, deal: Deal) -> Deal:
        """The deal after the moves below it, if it is a saved game."""
        lines = self._lines
        # To look ahead after every deal would keep a corpus from the compiled readers.
        may_look = lines.waiting or (lines.is_first and not lines.by_line and lines.is_contest is None)
        if not (may_look and (line := lines.peek()) and line.label == saved.NAME):
            return deal
        listing = saved.take(lines)
        try:
            return deal if deal.error else saved.played_on(deal, listing)
        except DealError as error:
            return self._bad(listing.number, error)

    def _junk(self, line: TextLine) -> Deal:
        words = "{text!r} is not a deal, or a line of one"
        return self._bad(line.number, line.fault or Message(words, kind="not-a-deal", text=line.body))

    def _bad(self, line: int | None, fault: object) -> Deal:
        return Deal.bad(self._name, fault, line)


def _unless_lookalike(deals: Iterator[Deal], text: Text) -> Iterator[Deal]:
    """The deals. If none near the start is good, and the text is of a kind that we know, one refusal says so."""
    first: list[Deal] = []
    for deal in islice(deals, _MOST_BAD_IN_A_ROW + 1):
        first.append(deal)
        if not deal.error:
            break
    else:
        if refusal := lookalikes.of_text(text.start):
            raise DealError(refusal)
    yield from chain(first, deals)


def _unless_junk(deals: Iterator[Deal], text: Text) -> Iterator[Deal]:
    """The deals, with one message for a run of lines that are no deal at all. Many errors in a row end the reading."""
    for is_bad, run in groupby(deals, lambda deal: bool(deal.error)):
        if not is_bad:
            for deal in run:
                text.since_deal = 0
                yield deal
        elif len(bad := list(islice(run, _MOST_BAD_IN_A_ROW + 1))) > _MOST_BAD_IN_A_ROW:
            first = Message.of(bad[0].error)
            words = "{first}; after {count} more errors, the rest was not read"
            unplaced = first.at(source=None, line=None)
            yield bad[0]._replace(
                error=Message(words, kind="limit", place=first.place, first=unplaced, count=len(bad) - 1)
            )
            return
        else:
            for is_junk, alike in groupby(bad, lambda deal: Message.of(deal.error).kind in _JUNK):
                yield from islice(alike, 1 if is_junk else None)


def _unless_junk_corpus(deals: Iterator[Deal]) -> Iterator[Deal]:
    """A corpus has a row for each bad line, but a file that starts with thousands of them is no corpus."""
    for count, deal in enumerate(deals):
        if deal.error and count == _MOST_BAD_AT_THE_START:
            words = f"after {count:,} errors and no deal, the rest of this file was not read"
            yield deal._replace(error=Message(words, kind="limit", place=deal.error.place))
            return
        yield deal
        if not deal.error:
            break
    yield from deals
