"""The one deal that a Python argument holds, in any of the shapes that the public functions take."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from .. import spelling
from ..cards import Card
from ..deal import Deal
from ..errors import DealError
from ..games import Position
from ..options import Options, RuleOptions
from ..text import regex, tidy
from . import catalog, deck, numbered, plain_json, quick, streams
from .dealing import deal_of
from .header import TENS, Header, rules_for
from .lines import DECK_SIZE, Kind, TextLine
from .parsed import Parsed
from .reader import Reader
from .sources import scan

DealLike: TypeAlias = Deal | Position | os.PathLike[str] | str | Mapping[str, Any] | Iterable[Card | str | int]

TEXT = "<text>"
"""What a message calls a text that was given as a string, in the place of a file's name."""

_LIKE_A_FILE = regex(r".*(?:\.[a-zA-Z]\w{0,4}|[/\\][^\s/\\]+)|[\w~.-]*[a-z]{3}[\w.-]*")
_LONGEST_NAME = 300
_MOST_ITEMS = 20 * DECK_SIZE


def read(deal: object, options: Options) -> Deal:
    """The one good deal that `deal` holds (see `DealLike`). A `str` is never opened as a file."""
    catalog.check_format(options)
    if isinstance(deal, Position):
        deal = Deal(None, deal.rules, layout=deal)
    if isinstance(deal, Deal):
        return _read_again(deal, options)
    if isinstance(deal, os.PathLike):
        return only(scan(Path(deal), options), os.fspath(deal))
    if isinstance(deal, str):
        return _read_string(deal, options)
    header = Header(options)
    if isinstance(deal, Mapping):
        return deal_of(plain_json.read_mapping(deal, header), header)[0]
    if isinstance(deal, Iterable) and not isinstance(deal, Set | bytes | bytearray):
        return deal_of(catalog.parse(deck.take, _as_a_line(deal), header), header)[0]
    raise DealError(
        f"a deal is a position, its dict, a Path, a sequence of cards, or its text, not {type(deal).__name__}"
    )


def only(deals: Iterator[Deal], name: str) -> Deal:
    """The deal of a source that must hold just one."""
    found = list(islice(deals, 2))
    for deal in found:
        if deal.error:
            raise DealError(deal.error)
    if not found:
        raise DealError("{name} holds no deal", kind="no-deal", name=name)
    if len(found) > 1:
        words = "{name} holds several deals, where one is needed"
        raise DealError(words, kind="several-deals", remedy=": see {call:solve_many}", name=name)
    return found[0]


def _read_again(deal: Deal, options: Options) -> Deal:
    """A deal that has been read keeps its game and its rules, except where an option names another."""
    position = deal.layout or deal.position
    if not options.keys() & RuleOptions.__annotations__:
        return deal
    own = asdict(position.rules) | {"game": position.game}
    parsed = Parsed(deal.deck or position, TENS if position.game == TENS else None, own, deal.history)
    return deal_of(parsed, Header(options), deal.id)[0]


def _read_string(content: str, options: Options) -> Deal:
    streams.check_size(len(content))
    name = content.strip()
    if "format" not in options and "\n" not in content.rstrip() and (codes := quick.deck_of_line(name)):
        with suppress(DealError):  # if the rules are wrong, the reader below says so
            return Deal(f"{TEXT}:1", rules_for(options), codes)
    if "\n" not in name and numbered.is_name(name):
        return only(Reader(options).named(name), name)
    try:
        return only(Reader(options).deals(TEXT, streams.Text(io.StringIO(content, newline=None))), "the text")
    except DealError:
        if numbered.LIKE_A_NAME.fullmatch(name):
            words = "{text!r} has no known scheme: use {schemes:, }"
            raise DealError(words, kind="not-a-deal-number", text=name, schemes=list(numbered.SCHEMES)) from None
        if len(name) <= _LONGEST_NAME and _LIKE_A_FILE.fullmatch(name):
            words = "{text!r} is not a deal, and a str is never opened as a file"
            remedy = ": write solver.load({literal}) or Path({literal})"
            raise DealError(words, kind="name-of-a-file", remedy=remedy, text=name, literal=repr(name)) from None
        raise


def _as_a_line(cards: Iterable[object]) -> TextLine:
    items = [tidy(str(card)) for card in islice(cards, _MOST_ITEMS + 1)]
    if len(items) > _MOST_ITEMS:
        raise DealError(f"wrong deck: over {_MOST_ITEMS:,} cards instead of {DECK_SIZE}", kind="limit")
    kind = Kind.VALUES if 2 * sum(map(spelling.is_value, items)) > len(items) else Kind.CARDS
    return TextLine(1, kind, items=tuple(items))
