"""Deals from the command line's sources and Python's arguments, and positions as text.

A text is opened by `streams`, sorted into `lines`, and read by `reader`, which finds each deal's format in `catalog`.
"""

import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

from .. import spelling
from ..cards import Card
from ..errors import DealError
from ..games import Position
from ..options import Options, RuleOptions, check_choice
from ..text import quoted, tidy
from . import catalog, deck, numbered, plain_json, quick, streams
from .catalog import READABLE, WRITABLE, write
from .header import TENS, Deal, Header
from .lines import DECK_SIZE, Kind, Line
from .reader import Reader

__all__ = [
    "READABLE",
    "WRITABLE",
    "Deal",
    "DealLike",
    "only",
    "read",
    "read_text",
    "scan",
    "write",
]

DealLike: TypeAlias = Deal | Position | os.PathLike[str] | str | Mapping[str, Any] | Iterable[Card | str | int]

_LIKE_A_SCHEME = re.compile(r"[a-zA-Z][\w-]+:\s*#?[0-9][-0-9]*")
_LIKE_A_FILE = re.compile(r".*(?:\.[a-zA-Z]\w{0,4}|[/\\][^\s/\\]+)|[\w~.-]*[a-z]{3}[\w.-]*")
_LONGEST_NAME = 300
_MOST_ITEMS = 20 * DECK_SIZE


def scan(source: str | Path, options: Options, *, by_line: bool = False) -> Iterator[Deal]:
    """The deals of a file, a folder, `-`, `SCHEME:NUMBER`, a range or a Green Felt URL, going on after a bad one.

    `by_line` is for a corpus: it is read past any junk, and each line of cards or values is a deal by itself.
    """
    _check_format(options)
    reader = Reader(options, by_line=by_line)
    if source == "-":
        return _scan_file(None, reader)
    if isinstance(source, str) and numbered.is_name(source):
        return numbered.deals(source, source, Header(options), by_line)
    if source and os.path.isdir(source):
        deals = _scan_folder(Path(source), reader)
        return chain([next(deals, None) or Deal.bad(str(source), "this folder has no files")], deals)
    if not os.path.lexists(source):
        return iter([Deal.bad(str(source), _not_found(str(source)))])
    return _scan_file(Path(source), reader, os.fspath(source))


def read(deal: object, options: Options) -> Deal:
    """The one good deal that a Python argument holds (see `DealLike`). A `str` is never opened as a file."""
    _check_format(options)
    if isinstance(deal, Position):
        deal = Deal(None, deal.rules, layout=deal)
    if isinstance(deal, Deal):
        return _read_again(deal, options)
    if isinstance(deal, Mapping):
        return plain_json.read_mapping(deal, Header(options))
    if isinstance(deal, os.PathLike):
        return only(scan(Path(deal), options), os.fspath(deal))
    if isinstance(deal, str):
        return _read_string(deal, options)
    if isinstance(deal, Iterable) and not isinstance(deal, Set | bytes | bytearray):
        return _read_sequence(deal, options)
    raise DealError(
        f"a deal is a position, its dict, a Path, a sequence of cards, or its text, not {type(deal).__name__}"
    )


def read_text(path: str | Path, mebibytes: int = 1) -> str:
    """All of a text file within the size limit; `-` is standard input."""
    try:
        content = streams.whole(None if path == "-" else Path(path), mebibytes)
        if "\ufffd" in content or "\0" in content:
            raise DealError(streams.NOT_UTF8)
    except ValueError as error:
        raise DealError(f"{path}: {error}") from None
    return content


def _check_format(options: Options) -> None:
    if (format := options.get("format")) is not None:
        check_choice("format", format, READABLE)


def _not_found(source: str) -> str:
    if re.match("https?://", source):
        return "the only addresses that name a deal are Green Felt's, as https://greenfelt.net/klondike?game=815"
    if _LIKE_A_SCHEME.fullmatch(source) or source.isdigit():
        return f"no such file or scheme. A numbered deal is SCHEME:NUMBER, with one of {', '.join(numbered.SCHEMES)}"
    return "no such file"


def _scan_file(path: Path | None, reader: Reader, name: str = "<stdin>") -> Iterator[Deal]:
    try:
        with streams.streamed(path) as text:
            yield from reader.deals(name, text if reader.by_line else text.limited())
    except DealError as error:
        yield Deal.bad(name, error)


def _scan_folder(folder: Path, reader: Reader) -> Iterator[Deal]:
    """Every file below `folder` that isn't hidden, in the order of their names. Links to folders aren't followed."""
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError as error:
        yield Deal.bad(str(folder), f"can't be read: {error.strerror}")
        return
    for path in map(folder.joinpath, names):
        if path.is_file() or not path.exists():
            yield from _scan_file(path, reader, str(path))
        elif path.is_dir() and not path.is_symlink():
            yield from _scan_folder(path, reader)


def _read_again(deal: Deal, options: Options) -> Deal:
    """A deal that has been read keeps its game and its rules, except where an option names another."""
    position = deal.layout or deal.position
    if not options.keys() & RuleOptions.__annotations__:
        return deal
    header = Header(options, asdict(position.rules) | {"game": position.game})
    again = header.deal(deal.deck or position, TENS if position.game == TENS else None)
    return again._replace(id=deal.id, history=deal.history if again.rules == deal.rules else None)


def _read_string(content: str, options: Options) -> Deal:
    streams.check_size(len(content))
    name = content.strip()
    if "format" not in options and "\n" not in content.rstrip() and (codes := quick.deck_of_line(name)):
        with suppress(DealError):  # the reader words that
            return Deal("<text>:1", numbered.rules_for(options), codes)
    if "\n" not in name and numbered.is_name(name):
        return only(numbered.deals(name, name, Header(options)), name)
    try:
        return only(Reader(options).deals("<text>", streams.Text(io.StringIO(content, newline=None))), "the text")
    except DealError:
        if _LIKE_A_SCHEME.fullmatch(name):
            raise DealError(f"{quoted(name)} has no known scheme: use {', '.join(numbered.SCHEMES)}") from None
        if len(name) <= _LONGEST_NAME and _LIKE_A_FILE.fullmatch(name):
            raise DealError(
                f"{quoted(name)} is not a deal, and a str is never opened as a file: "
                f"write solver.load({name!r}) or Path({name!r})"
            ) from None
        raise


def _read_sequence(cards: Iterable[object], options: Options) -> Deal:
    items = [tidy(str(card)) for card in islice(cards, _MOST_ITEMS + 1)]
    if len(items) > _MOST_ITEMS:
        raise DealError(f"wrong deck: over {_MOST_ITEMS:,} cards instead of {DECK_SIZE}")
    kind = Kind.VALUES if 2 * sum(map(spelling.is_value, items)) > len(items) else Kind.CARDS
    return catalog.read_passage(deck.take, Line(1, kind, items=tuple(items)), Header(options))


def only(deals: Iterator[Deal], name: str) -> Deal:
    found = list(islice(deals, 2))
    for deal in found:
        if deal.error:
            raise DealError(deal.error)
    if not found:
        raise DealError(f"{name} holds no deal")
    if len(found) > 1:
        raise DealError(f"{name} holds several deals, where one is needed: see `solve batch` and solve_many")
    return found[0]
