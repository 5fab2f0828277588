"""The JSON of Solvitaire and lonelybot."""

import json
from collections.abc import Iterable

from ..cards import DECK, SUITS, UNSEEN, Card
from ..errors import DealError
from ..klondike import Pile, Position
from ..messages import Message
from ..plain import SHAPES
from ..text import regex
from . import piles, plain_json
from .header import KLONDIKE, Header
from .lines import TextLine
from .parsed import Parsed

_PILES = "tableau piles"
_KEYS = (_PILES, "stock", "waste", "foundation", "foundations", "version")
_RULE = regex("draw|pass|build|empty|spaces|redeal|worry|vegas|variant|rules")
_HIDDEN = "##"


def read(document: TextLine, header: Header) -> Parsed:
    deal = _load(document)
    skipped = (
        key for key, value in deal.items() if key not in _KEYS and (key, str(value).lower()) != ("game", KLONDIKE)
    )
    words = "the key {text!r} was skipped, and sets no rule"
    warnings = tuple(Message(words, kind="ignored-line", text=key).at(line=document.line_of(key)) for key in skipped)
    table = [_names(pile, _PILES) for pile in _list(deal, _PILES)]
    marks = [[(_card(name), name == _HIDDEN or name[-1].islower()) for name in pile] for pile in table]
    if len(marks) != piles.PILES:
        raise DealError(f'"{_PILES}" has {len(marks)} piles instead of 7')
    if all(is_down for pile in marks for _, is_down in pile):  # the case of the letters then says nothing
        marks = [[(card, False) for card, _ in pile] for pile in marks]
    stock, waste = ([_card(name) for name in _names(_list(deal, key), key)] for key in ("stock", "waste"))
    tableau = [piles.pile_of(pile) for pile in marks]
    return Parsed(
        piles.assemble(tableau, stock[::-1], waste, _foundations(deal), build=header.build), warnings=warnings
    )


def write(position: Position) -> list[str]:
    deal: dict[str, object] = {_PILES: [_write_pile(pile) for pile in position.piles]}
    deal["stock"] = _write_cards(reversed(position.stock))
    if position.waste:
        deal["waste"] = _write_cards(position.waste)
    if played := [card for card in DECK if card.rank <= position.foundations[SUITS.index(card.suit)]]:
        deal["foundations"] = _write_cards(played)
    return [json.dumps(deal)]


def _load(document: TextLine) -> dict[str, object]:
    deal = {key.lower(): value for key, value in plain_json.load(document).items() if value is not None}
    if _PILES not in deal:
        hint = ": it looks like a result" if "verdict" in deal else f". Write {SHAPES[KLONDIKE]}"
        raise DealError(
            f'this JSON has no "{_PILES}", "piles" or "columns", so it is not a deal{hint}', kind="other-file"
        )
    for key in deal:
        if _RULE.search(key):
            fault = f"Solvitaire's format has no {json.dumps(key[:40])}: give rules as options, or on lines above it"
            raise DealError(fault, kind="rule").at(line=document.line_of(key))
    return deal


def _foundations(deal: dict[str, object]) -> tuple[int, ...]:
    key = "foundations" if "foundations" in deal else "foundation"
    entries = [entry for entry in _list(deal, key) if entry != ""]
    if all(isinstance(entry, list) for entry in entries):
        return piles.heights(_card(name) for entry in entries for name in _names(entry, key))
    return piles.heights(sorted(map(_card, _names(entries, key))))


def _list(deal: dict[str, object], key: str) -> list[object]:
    entries = deal.get(key) or []  # Solvitaire writes "" for an empty array
    if not isinstance(entries, list):
        raise DealError(f'"{key}" must be an array')
    return entries


def _names(entries: object, key: str) -> list[str]:
    entries = [] if entries == "" else entries
    if not isinstance(entries, list) or not all(isinstance(name, str) and name.strip() for name in entries):
        raise DealError(f'"{key}" must hold its cards as arrays of strings, such as ["10H", "AS"]')
    return [name.strip() for name in entries]


def _card(name: str) -> Card:
    return UNSEEN if name == _HIDDEN else Card.parse(name)


def _write_cards(cards: Iterable[Card]) -> list[str]:
    return [str(card).replace("T", "10") for card in cards]


def _write_pile(pile: Pile) -> list[str]:
    return [name[:-1] + name[-1].lower() for name in _write_cards(pile.down)] + _write_cards(pile.up)
