"""The deal that each part of a text holds, by its format."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from .. import klondike, spelling, ten_twenty_thirty
from ..cards import CODES, UNSEEN
from ..errors import DealError
from ..options import Options
from . import deck, numbered, position
from .block import Block
from .deal import Deal, of_deck, of_layout
from .lines import DECK_SIZE, Kind
from .pysol import read_pysol
from .rows import Row
from .rules import KLONDIKE, TENS, Header, read_setting
from .sigoden import is_sigoden, read_sigoden
from .solvitaire import read_solvitaire

_CHUNK = 64  # numbered deals dealt at a time
_DASHED = "this could be one PySolFC number or a range: leave out the dash, or give the range to `solve batch`"


def of_row(id: str | None, row: Row, header: Header, options: Options) -> Deal:
    if row.fault:
        raise DealError(row.fault)
    has_ranks_alone = (
        header.game(options) == TENS and row.kind == Kind.CARDS and not all(map(spelling.is_card, row.items))
    )
    if row.kind == Kind.VALUES or has_ranks_alone:
        _insist(options, "deck", "contest")
        return of_deck(id, deck.read_values(row.items), header, options, TENS)
    if row.kind == Kind.DIGITS:
        _insist(options, "digits")
        cards = deck.read_digits(row.items)
    elif options.get("format") == "minimal-klondike":
        cards = deck.read_minimal_klondike(row.items)
    else:
        _insist(options, "deck")
        cards = deck.read_cards(row.items)
    if UNSEEN in cards:
        return of_layout(id, klondike.Position.deal(cards), header, options)
    return of_deck(id, bytes(map(CODES.__getitem__, cards)), header, options)


def of_block(id: str, block: Block, header: Header, options: Options) -> Deal:
    if block.talon:
        _insist(options, "pysol")
        return of_layout(id, read_pysol(block), header, options)
    if options.get("format") == "sigoden" or (options.get("format") != "position" and is_sigoden(block)):
        _insist(options, "sigoden")
        if "drawcount" in block.places:
            header = header.given(draw=block.read("drawcount", partial(read_setting, "draw")))
        return of_layout(id, read_sigoden(block), header, options)
    _insist(options, "position")
    if position.game_of(block, header.game(options)) == KLONDIKE:
        return of_layout(id, position.read_klondike(block), header, options)
    rules = header.rules(options, TENS)
    assert isinstance(rules, ten_twenty_thirty.Rules)
    return Deal(id, rules, layout=position.read_tens(block, rules))


def of_json(id: str, text: str, header: Header, options: Options) -> Deal:
    _insist(options, "solvitaire")
    return of_layout(id, read_solvitaire(text), header, options)


def of_xml(id: str, text: str, header: Header, options: Options) -> Deal:
    from .kpat import read_kpat  # the XML parser is slow to import

    _insist(options, "kpat")
    layout, draw = read_kpat(text)
    return of_layout(id, layout, header.given(draw=draw) if draw else header, options)


def named(id: str, name: str, header: Header, options: Options, in_batch: bool = False) -> Iterator[Deal]:
    """The deals of `SCHEME:NUMBER`, a range or a Green Felt address. A fault is laid to `id`."""
    try:
        if url := numbered.parse_url(name):
            scheme, (numbers, draw) = "greenfelt", url
            header = header.given(draw=draw) if draw != 1 else header
        elif run := numbered.parse_range(name):
            scheme, numbers = run
            if scheme.startswith("pysolfc") and not in_batch and numbers[1:]:
                raise DealError(_DASHED)
        else:
            raise DealError("this is neither SCHEME:NUMBER nor the address of a Green Felt deal")
        for first in numbers[::_CHUNK]:
            count = min(_CHUNK, numbers.stop - first)
            decks = numbered.decks(scheme, first, count)
            for at in range(count):
                yield of_deck(f"{scheme}:{first + at}", decks[at * DECK_SIZE : (at + 1) * DECK_SIZE], header, options)
    except DealError as error:
        yield Deal.bad(id, error)


def _insist(options: Options, *formats: str) -> None:
    if options.get("format") not in (None, *formats):
        raise DealError(f"this is in the {formats[0]} format, not {options.get('format')}")
