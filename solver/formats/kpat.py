"""KPatience's saved games: a layout and then the changes that each move made or, in its older kind, a layout alone."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from .. import spelling
from ..cards import SUITS, Card
from ..deal import History
from ..errors import DealError
from ..klondike import DRAW, REDEAL, Position, Rules
from ..klondike.referee.moves import FOUNDATION
from ..messages import Message
from ..options import MAX_STOCK
from ..text import quoted
from . import piles
from .header import Header, read_setting
from .lines import Lines, TextLine
from .parsed import Parsed

Element = Any  # of the XML parser, which is slow to import
Table = dict[str, list[Card]]  # the cards of each pile, bottom first

OPENING = r"<(?:\?|!|kpat|dealer)"

_STOCK = "talon"
_WASTE = "pile"
_PILES = [f"play{index}" for index in range(7)]
_FOUNDATIONS = [f"target{index}" for index in range(4)]
_PLACES = [_STOCK, *_FOUNDATIONS, *_PILES, "", _WASTE]  # by their numbers in the older kind of save
_OLD_DRAWS = {"0": "1", "13": "3", "18": None}  # its numbers for Klondike, with the draw that each implies
_NO_DRAW = Message("this save doesn't say how many cards a draw turns, so it was taken to be 1", kind="likely-slip")


def take(_first: TextLine, lines: Lines, _header: Header) -> list[TextLine]:
    def goes_on(raw: str) -> bool:
        return not raw.startswith("<?xml") and any(mark in raw for mark in "<=>")

    return [lines.document(lambda raw: "</kpat-game>" in raw or "</dealer>" in raw, goes_on)]


def read(document: TextLine, header: Header) -> Parsed:
    """The current position, under the rules that KPatience has at its draw. The cards count, not the deal number."""
    root = _parse(document)
    if root.tag == "kpat-game" and root.get("game-type") == "klondike":
        draw, states = root.get("game-type-options"), _states_played(root)
    elif root.tag == "dealer" and root.get("id") in _OLD_DRAWS:
        draw, states = root.get("options") or _OLD_DRAWS[root.get("id")], [root]
    elif root.tag in ("kpat-game", "dealer"):
        game = root.get("game-type") or f"game {root.get('id')}"
        raise DealError(f"this KPatience save is of {quoted(game)}, not of Klondike", word=game)
    else:
        raise DealError(
            f"this XML starts with {quoted(root.tag)}, and a KPatience save with 'kpat-game'",
            kind="other-file",
            word=root.tag,
        )
    rules: dict[str, Any] = {"draw": read_setting("draw", draw)} if draw else {}
    turned = rules.get("draw") or header.get("draw")
    if turned not in (None, 1):
        rules["worry_back"] = False

    tables: list[Table] = [{name: [] for name in _PLACES if name}]
    face_up: set[Card] = set()
    start, redeals = None, 0
    for state in states:
        before, after = tables[-1], _after(tables[-1], state, face_up)
        redeals += bool(before[_WASTE] and not before[_STOCK] and after[_STOCK])
        tables.append(after)
        if state is states[0]:
            with suppress(DealError):  # only the history needs it
                start = _position(after, face_up)
    end = replace(_position(tables[-1], face_up), redeals_used=redeals)
    history = _history(replace(start, rules=Rules(turned or 1)), tables[2:]) if start else None
    warnings = () if turned else (_NO_DRAW.at(line=document.number),)
    return Parsed(end, rules=rules, history=history, warnings=warnings)


def _parse(document: TextLine) -> Element:
    from xml.parsers.expat import ErrorString

    from defusedxml import ElementTree

    try:
        return ElementTree.fromstring(document.raw)
    except ElementTree.ParseError as error:
        number = document.number + min(error.position[0] - 1, document.raw.rstrip().count("\n"))
        raise DealError(f"broken or unsafe XML: {ErrorString(error.code)}", kind="damaged").at(line=number) from None
    except ValueError as error:  # the safe parser's refusals
        raise DealError(f"broken or unsafe XML: {error}", kind="damaged") from None


def _states_played(root: Element) -> list[Element]:
    """The states up to the current one. Those after it were undone."""
    states: list[Element] = root.findall("state")
    current = [index for index, state in enumerate(states) if state.get("current") == "true"]
    if len(current) != 1 and len(states) != 1:
        raise DealError(f'the save has {len(current)} states with current="true", where it needs one')
    return states[: max(current, default=0) + 1]


def _after(before: Table, state: Element, face_up: set[Card]) -> Table:
    """The table after the changes of a state, which also turns cards in `face_up`."""
    changes = [(*_place(change), [_turn(card, face_up) for card in change.iter("card")]) for change in state]
    moved = {card for _, _, cards in changes for card in cards}
    table = {name: [card for card in pile if card not in moved] for name, pile in before.items()}
    for start, name, cards in sorted(changes):
        if name not in table:
            raise DealError(f"Klondike has no pile {quoted(name)}", word=name)
        if start > len(table[name]):
            raise DealError(f"the save puts a card at position {start} of {name}, which is not that high")
        table[name][start:start] = cards
    return table


def _place(change: Element) -> tuple[int, str]:
    """How high in which pile the cards of a change go."""
    if change.tag == "pile":
        index = spelling.whole("a pile's index", change.get("index", ""))
        return 0, (_PLACES[index] if index < len(_PLACES) else "") or str(index)
    return spelling.whole("a move's position", change.get("position", "")), change.get("pile", "")


def _turn(element: Element, face_up: set[Card]) -> Card:
    is_up: int | None
    if "value" in element.attrib:
        rank, suit = _one_of(element, "value", *map(str, range(1, 14))), _one_of(element, "suit", *"0123")
        is_up = _one_of(element, "faceup", "0", "1")
    else:
        rank, suit = _one_of(element, "rank", *spelling.RANK_WORDS), _one_of(element, "suit", *spelling.SUIT_WORDS)
        is_up = _one_of(element, "turn", "face-down", "face-up") if element.get("turn") else None
    card = Card(rank + 1, SUITS[suit])
    if is_up is not None:
        (face_up.add if is_up else face_up.discard)(card)
    return card


def _one_of(element: Element, name: str, *values: str) -> int:
    value = element.get(name, "").lower()
    if value not in values:
        raise DealError(
            f"{quoted(value)} is not a card's {name}, which runs from {values[0]} to {values[-1]}", word=value
        )
    return values.index(value)


def _position(table: Table, face_up: set[Card]) -> Position:
    tableau = [piles.pile_of([(card, card not in face_up) for card in table[name]]) for name in _PILES]
    played = piles.heights(card for name in _FOUNDATIONS for card in table[name])
    return piles.assemble(tableau, table[_STOCK][::-1], table[_WASTE], played, build="alternate", marked=True)


def _history(start: Position, tables: list[Table]) -> History | None:
    """The legal moves that lead through the tables, if there are any. One state may hold several, or none."""
    position, moves = start, []
    for table in tables:
        goals = {card: str(number) for number, name in enumerate(_PILES, 1) for card in table[name]}
        goals |= {card: FOUNDATION for name in _FOUNDATIONS for card in table[name]}
        for _ in range(len(goals) + MAX_STOCK):
            legal = position.legal_moves()
            wanted = [move for move in legal if move.card and goals.get(move.card) == move.target]
            if not wanted and list(position.waste) != table[_WASTE]:
                wanted = [move for move in legal if move in (DRAW, REDEAL)]
            if not wanted:
                break
            position = position.play(wanted[0])
            moves.append(wanted[0])
        else:
            return None
    return (start, tuple(moves)) if moves else None
