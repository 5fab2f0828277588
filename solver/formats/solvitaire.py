"""The JSON of Solvitaire and lonelybot."""

import json
from collections.abc import Iterable

from ..cards import DECK, SUITS, Card
from ..errors import DealError
from ..klondike import Pile, Position
from . import piles
from .header import HEADERS, Deal, Header
from .lines import Kind, Line, Lines

_PILES = "tableau piles"


def take(first: Line, lines: Lines, _header: Header) -> list[Line]:
    depth = 0

    def is_last(raw: str) -> bool:
        nonlocal depth
        depth += raw.count("{") - raw.count("}")
        return depth <= 0

    return [lines.document(is_last, lambda raw: raw.lstrip()[0] in '"[]},:')] if first.kind == Kind.JSON else []


def read(document: Line, header: Header) -> Deal:
    deal = _load(document.raw)
    table = [_names(pile, _PILES) for pile in _list(deal, _PILES)]
    marks = [[(Card.parse(name), name[-1].islower()) for name in pile] for pile in table]
    if len(marks) != piles.PILES:
        raise DealError(f'"{_PILES}" has {len(marks)} piles instead of 7')
    if all(is_down for pile in marks for _, is_down in pile):  # the case of the letters then says nothing
        marks = [[(card, False) for card, _ in pile] for pile in marks]
    stock, waste = ([Card.parse(name) for name in _names(_list(deal, key), key)] for key in ("stock", "waste"))
    return header.deal(piles.assemble([piles.pile_of(pile) for pile in marks], stock[::-1], waste, _foundations(deal)))


def write(position: Position) -> list[str]:
    deal: dict[str, object] = {_PILES: [_write_pile(pile) for pile in position.piles]}
    deal["stock"] = _write_cards(reversed(position.stock))
    if position.waste:
        deal["waste"] = _write_cards(position.waste)
    if played := [card for card in DECK if card.rank <= position.foundations[SUITS.index(card.suit)]]:
        deal["foundations"] = _write_cards(played)
    return [json.dumps(deal)]


def _load(text: str) -> dict[str, object]:
    try:
        loaded = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise DealError(f"broken JSON: {error}") from None
    if not isinstance(loaded, dict):
        raise DealError("an array of deals is not read: start each deal's object on a new line, without the array")
    deal = {key.lower(): value for key, value in loaded.items() if value is not None}
    if _PILES not in deal:
        hint = ": it looks like a result" if "verdict" in deal else ""
        raise DealError(f'this JSON has no "{_PILES}", so it is not a deal in Solvitaire\'s format{hint}')
    for key in deal.keys() & {*HEADERS, "rules"} - {"version", "game"}:
        raise DealError(f'Solvitaire\'s format has no "{key}": give rules as options, or on lines above the JSON')
    return deal


def _foundations(deal: dict[str, object]) -> tuple[int, ...]:
    key = "foundations" if "foundations" in deal else "foundation"
    entries = _list(deal, key)
    if all(isinstance(entry, list) for entry in entries):
        return piles.heights(Card.parse(name) for entry in entries for name in _names(entry, key))
    return piles.heights(sorted(map(Card.parse, _names(entries, key))))


def _list(deal: dict[str, object], key: str) -> list[object]:
    entries = deal.get(key, [])
    if not isinstance(entries, list):
        raise DealError(f'"{key}" must be an array')
    return entries


def _names(entries: object, key: str) -> list[str]:
    if not isinstance(entries, list) or not all(isinstance(name, str) and name.strip() for name in entries):
        raise DealError(f'"{key}" must hold its cards as arrays of strings, such as ["10H", "AS"]')
    return [name.strip() for name in entries]


def _write_cards(cards: Iterable[Card]) -> list[str]:
    return [str(card).replace("T", "10") for card in cards]


def _write_pile(pile: Pile) -> list[str]:
    return [name[:-1] + name[-1].lower() for name in _write_cards(pile.down)] + _write_cards(pile.up)
