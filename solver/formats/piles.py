"""What the formats that show a Klondike table have in common."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise

from .. import spelling
from ..cards import DECK, SUITS, UNSEEN, Card, check_deck
from ..errors import DealError
from ..klondike import Pile, Position, Rules
from ..klondike.referee.rules import fits_on
from ..messages import Message
from ..options import MAX_STOCK
from ..text import listed, quoted, regex

PILES = 7
OPENING = list(range(1, PILES + 1))
"""The sizes of the piles as dealt."""

NOTHING = ("", "-", "--", "–", "—", "empty", "none")
"""Ways to say that a place has no cards."""

VISIBLE_ONLY = (
    "31 cards instead of 52: these look like the cards that can be seen, but the 21 face-down ones matter too. "
    "Write a position with ?? for each of them, on lines such as `stock: 8D 4D 7H ...`, `pile 1: 5H`, "
    "`pile 2: ?? 8S`, `pile 3: ?? ?? TS`, and so on to pile 7"
)
FROM_THE_RIGHT = "run from 7 cards to 1: start their lines with `pile 7:` down to `pile 1:`"

_MOST_NAMED = 4
_BRACKETED = regex(r"[<\[(]([^<>\[\]()]*)[>\])]")
_SUIT_LABEL = rf"({'|'.join((*spelling.SUIT_WORDS, *spelling.SUIT_NAMES))})(?:-| ?[:=])"
_SUIT_AND_TOP = regex(rf"(?<!\S){_SUIT_LABEL}(?: ?(?!{_SUIT_LABEL})(?P<top>\S+))?", re.IGNORECASE)


def read_cards(text: str) -> tuple[Card, ...]:
    """The cards of a stock or a waste, where brackets mean nothing."""
    return () if text.lower() in NOTHING else tuple(map(Card.parse, spelling.split(_BRACKETED.sub(r" \1 ", text))))


def read_pile(text: str, *, top_first: bool = False) -> Pile:
    """A pile whose face-down cards are in brackets or left of a bar. Without such marks, all its cards are `up`."""
    if text.count("|") > 1:
        raise DealError("a pile has one bar, between its face-down and its face-up cards")
    down, _, up = text.rpartition("|")
    marked = [(card, True) for card in read_cards(down.strip())]
    for index, part in enumerate(_BRACKETED.split(up)):
        marked += [(card, index % 2 == 1) for card in read_cards(part.strip())]
    return pile_of(marked[::-1] if top_first else marked)


def pile_of(marked: Sequence[tuple[Card, bool]]) -> Pile:
    """The pile of these cards, bottom first, each with whether it is face down."""
    for (under, under_is_down), (card, is_down) in pairwise(marked):
        if is_down and not under_is_down and under != UNSEEN:
            raise DealError(
                "{card} is face down on {under}, which is face up: is the pile the wrong way round?",
                kind="impossible",
                card=card,
                under=under,
            )
    depth = max((index + 1 for index, (_, is_down) in enumerate(marked) if is_down), default=0)
    return _with_depth(Pile(up=tuple(card for card, _ in marked)), depth)


def read_foundations(text: str) -> tuple[int, ...]:
    """The heights, from top cards (`AH 2C`), suits with top ranks (`H-A C: 2C D-0`), or all the cards played."""
    words = [word for word in _SUIT_AND_TOP.sub(_top_card, text).split() if word not in NOTHING]
    if zero := next((word for word in words if word[0] == "0"), None):
        raise DealError(f"{quoted(zero)} could be a ten or an empty foundation: write a ten as T, or leave it out")
    return heights(read_cards(" ".join(words)))


def _top_card(labelled: re.Match[str]) -> str:
    suit, top = spelling.SUIT_NAMES[labelled[1][0].upper()], labelled["top"] or ""
    if spelling.is_card(top) and Card.parse(top).suit != suit:
        raise DealError(f"{quoted(labelled[0])} puts a card on the foundation of another suit")
    return "" if top.lower() in ("0", *NOTHING) else top if spelling.is_card(top) else top + suit


def heights(cards: Iterable[Card]) -> tuple[int, ...]:
    """The foundations' heights, given for each suit its top card or all its cards in order."""
    played: dict[str, list[Card]] = {suit: [] for suit in SUITS}
    for card in cards:
        if card == UNSEEN:
            raise DealError("a foundation can't hold ??")
        played[card.suit].append(card)
    for suit in played.values():
        ranks = [card.rank for card in suit]
        if len(ranks) > 1 and list(range(1, len(ranks) + 1)) not in (ranks, ranks[::-1]):
            raise DealError(
                "a foundation can't hold {cards: }: it runs from the ace up, with no gap",
                kind="impossible",
                cards=suit[:14],
            )
    return tuple(max((card.rank for card in suit), default=0) for suit in played.values())


def assemble(
    piles: Sequence[Pile],
    stock: Sequence[Card],
    waste: Sequence[Card] = (),
    foundations: Sequence[int] = (0, 0, 0, 0),
    *,
    build: str,
    marked: bool = False,
    ranks: int = 13,
) -> Position:
    """The checked position. Where the text `marked` no card as face down, those that must be are turned over."""
    cards = [card for pile in piles for card in pile.down + pile.up] + [*stock, *waste]
    if len(cards) == PILES + MAX_STOCK and len(stock) == MAX_STOCK and not any(foundations) and ranks == 13:
        raise DealError(VISIBLE_ONLY, places=[PILES])
    played = [card for card in DECK if card.rank <= foundations[SUITS.index(card.suit)]]
    places = {f"pile {number}": pile.down + pile.up for number, pile in enumerate(piles, 1)}
    _check_doubles({"the foundations": played, "the stock": stock, "the waste": waste, **places})
    check_deck(cards + played, ranks)
    fits = partial(fits_on, build=build)
    for number, (down, up) in enumerate(piles, 1):
        is_buried = not down and len(up) > 1 and up[0] != UNSEEN == up[-1] and cards.count(UNSEEN) > 1
        is_rising = len(up) > 1 and all(map(fits, up, up[1:])) and not looks_dealt(piles, [*stock, *waste])
        if is_buried or is_rising:
            raise DealError(
                f"pile {number} looks typed top first: start with its bottom card, as in ?? ?? KD QC", places=[number]
            )

    marked = marked or any(card != UNSEEN for pile in piles for card in pile.down)
    if not marked and looks_dealt(piles, [*stock, *waste]):
        piles = [_with_depth(pile, len(pile.down + pile.up) - 1) for pile in piles]
    else:
        piles = [_hide_unseen(pile) for pile in piles]
        loose = [number for number, (_, up) in enumerate(piles, 1) if not all(map(fits, up[1:], up))]
        if loose and not any(pile.down for pile in piles):
            if run_as_dealt([len(up) for _, up in piles], -1):
                raise DealError(
                    "these piles run from 7 cards to 1: give the pile of one card first, as pile 1", places=[1]
                )
            raise DealError(
                f"no card is marked as face down, yet the cards of pile {listed(loose)} are not a run: "
                "mark the face-down cards, since the piles are not of 1 to 7 cards as dealt",
                places=loose[:1],
            )
    return Position(tuple(piles), tuple(stock), tuple(waste), tuple(foundations), rules=Rules(build=build), ranks=ranks)


def run_as_dealt(sizes: Sequence[int], step: int) -> bool:
    """Whether seven `sizes` in a row are those of the piles as dealt: 1 to 7, or with a `step` of -1, 7 to 1."""
    return any(sizes[at : at + PILES] == OPENING[::step] for at in range(len(sizes)))


def looks_dealt(piles: Sequence[Pile], talon: Sequence[Card]) -> bool:
    """Whether the piles hold 1 to 7 cards and the stock and waste all the rest, as when no card has been played."""
    return [len(pile.down + pile.up) for pile in piles] == OPENING and len(talon) == MAX_STOCK


def dealing_order(position: Position) -> list[Card] | None:
    """The deck that deals `position`, or `None` if it isn't a new deal."""
    piles = position.piles
    if position.waste or not looks_dealt(piles, position.stock) or any(len(pile.up) != 1 for pile in piles):
        return None
    return [(pile.down + pile.up)[row] for row in range(PILES) for pile in piles[row:]] + list(position.stock)


def _check_doubles(places: Mapping[str, Sequence[Card]]) -> None:
    """Name where a doubled card lies. With unseen cards about, it wouldn't help to hear which are missing."""
    homes: dict[Card, list[str]] = {}
    for place, cards in places.items():
        for card in cards:
            homes.setdefault(card, []).append(place)
    is_all_seen = not homes.pop(UNSEEN, None)
    faults: list[str] = []
    at_fault: list[str] = []
    for card, found in homes.items():
        if len(found) > 1 and len(faults) < _MOST_NAMED:
            at_fault += [place.split()[-1] for place in found]  # "stock" for "the stock", and "3" for "pile 3"
            where = listed(dict.fromkeys(found)) if len(set(found)) > 1 else f"{found[0]} more than once"
            faults.append(Message("{cards} is in " + where, kind="doubled-cards", cards=[card]))
    missing = [card for card in DECK if card not in homes]
    if faults:
        if is_all_seen and 0 < len(missing) <= _MOST_NAMED:
            faults.append(Message("{cards} missing", kind="missing-cards", cards=missing))
        raise DealError("{faults:; }", kind="wrong-deck", faults=faults, places=at_fault)


def _with_depth(pile: Pile, depth: int) -> Pile:
    cards = pile.down + pile.up
    return Pile(cards[:depth], cards[depth:])


def _hide_unseen(pile: Pile) -> Pile:
    """A `??` with a card on it is face down, and so is all that lies under it."""
    covered = (pile.down + pile.up)[:-1]
    return _with_depth(pile, max([len(pile.down)] + [at + 1 for at, card in enumerate(covered) if card == UNSEEN]))
