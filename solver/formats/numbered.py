"""Numbered deals: `SCHEME:NUMBER`, ranges of them, and Green Felt's addresses."""

import math
import re
from collections.abc import Iterator

from ..cards import CODES, DECK, Card
from ..errors import DealError
from ..messages import Message
from ..options import check_choice
from ..text import quoted, regex
from ..warning import warn
from . import shuffles
from .parsed import Parsed

SCHEMES = {
    "random": range(2**64),
    "pysolfc": range(1, 10**20 + 1),
    "pysolfc-ms": range(1, 2**33),
    "kpat": range(1, 2**31),
    "greenfelt": range(1, 2**31 - 1),
    "solvitaire": range(2**32),
    "klondike-solver": range(2**31),
    "ksolve": range(2**32),
    "microsoft": range(math.factorial(52)),
}
"""The numbers that each scheme has."""

LIKE_A_NAME = regex(r"[a-zA-Z][\w-]+:\s*#?[0-9][-0-9]*")
"""A text that has the shape of `SCHEME:NUMBER`, whether or not there is such a scheme."""

_NUMBER = r"([0-9]{1,80}|[0-9]{1,3}(?:[,_][0-9]{3}){1,26})"
_RANGE = regex(rf"{_NUMBER}(?:\s*[-–]\s*{_NUMBER})?")
_PYSOL_NUMBER = regex(r"[#\s]*(ms)?([0-9][-–0-9.,_\s]{0,80})", re.IGNORECASE)
_PYSOL_TWISTER_FROM = 32000
_GREENFELT = regex(r"(?:https?://)?(?:www\.)?greenfelt\.net/([^?#\s]*+)(\S*+)", re.IGNORECASE)
_GREENFELT_DRAWS = {"klondike": 1, "klondike3": 3}
_DASHED = Message(
    "this could be one PySolFC number or a range: leave out the dash",
    kind="not-a-deal-number",
    remedy=", or give the range to {call:solve_many}",
)
_SHORT = "so short a microsoft number is not the one in the game's log, which has about 68 digits: this is another deal"


def parse(name: str, *, in_batch: bool) -> Iterator[tuple[str, Parsed]]:
    """The id and the deck of each deal of `SCHEME:NUMBER`, a range or a Green Felt address."""
    name, rules = _read_url(url) if (url := _GREENFELT.fullmatch(name.strip())) else (name, {})
    if not (run := parse_range(name)):
        raise DealError("this is neither SCHEME:NUMBER nor the address of a Green Felt deal", kind="not-a-deal-number")
    scheme, numbers = run
    if scheme.startswith("pysolfc") and not in_batch and numbers[1:]:
        raise DealError(_DASHED)
    for number in numbers:
        yield f"{scheme}:{number}", Parsed(decks(scheme, number, 1), rules=rules)


def is_name(text: str) -> bool:
    """Whether `text` names numbered deals, rightly or wrongly."""
    scheme, colon, _ = text.partition(":")
    return bool((colon and scheme.strip().lower() in SCHEMES) or _GREENFELT.fullmatch(text.strip()))


def parse_range(text: str) -> tuple[str, range] | None:
    """The scheme and numbers of `SCHEME:NUMBER` or `SCHEME:FIRST-LAST`; `None` if `text` names no scheme."""
    scheme, colon, rest = text.partition(":")
    scheme, rest = scheme.strip().lower(), rest.strip()
    if not colon or scheme not in SCHEMES:
        return None
    if scheme.startswith("pysolfc"):
        scheme, rest = _tidy_pysol(scheme, rest)
    match = _RANGE.fullmatch(rest)
    if not match:
        raise DealError(
            f"{quoted(rest)} is not a deal number: write {scheme}:24, or {scheme}:1-1000 for a range",
            kind="not-a-deal-number",
        )
    first, last = (int(number.replace(",", "")) for number in (match[1], match[2] or match[1]))
    if first > last:
        raise DealError(f"the range {scheme}:{first}-{last} runs backwards; if it is one number, leave out the dash")
    _check_numbers(scheme, first, last)
    if scheme == "microsoft" and first < 10**60:  # as one in 80 million of the game's own numbers is
        warn(Message(_SHORT, kind="likely-slip"))
    return scheme, range(first, last + 1)


def _read_url(url: re.Match[str]) -> tuple[str, dict[str, int]]:
    """The name of a Green Felt address's deal, and the rules of its page. Nothing is fetched."""
    draw = _GREENFELT_DRAWS.get(url[1].lower().rstrip("/"))
    games = re.findall(r"[?&#]game=([0-9]{1,20})(?=$|[&#])", url[2], re.IGNORECASE)
    if draw is None:
        raise DealError(f"Green Felt's {quoted(url[1])} is another game: only klondike and klondike3 can be solved")
    if len(games) != 1:
        raise DealError("a Green Felt address needs its deal number, as in https://greenfelt.net/klondike?game=815")
    return f"greenfelt:{games[0]}", {"draw": draw} if draw != 1 else {}


def decks(scheme: str, first: int, count: int) -> bytes:
    """The `count` decks numbered from `first` on, joined: 52 card codes each, in dealing order."""
    check_choice("the scheme", scheme, tuple(SCHEMES))
    if count <= 0:
        return b""
    _check_numbers(scheme, first, first + count - 1)
    if scheme == "microsoft":
        return b"".join(map(_microsoft, range(first, first + count)))
    if scheme.startswith("pysolfc"):
        return b"".join(_pysol(scheme, number) for number in range(first, first + count))
    return shuffles.deal(scheme, first, count)


def _check_numbers(scheme: str, first: int, last: int) -> None:
    numbers = SCHEMES[scheme]
    for number in (first, last):
        if not numbers.start <= number < numbers.stop:
            raise DealError(
                "there is no {scheme}:{number}: its numbers run from {first} to {last}",
                kind="no-such-deal",
                scheme=scheme,
                number=number,
                first=numbers[0],
                last=numbers[-1],
            )


def _tidy_pysol(scheme: str, text: str) -> tuple[str, str]:
    """Drop the punctuation that players copy with a PySolFC number. A lone dash, without `#`, makes a range."""
    match = _PYSOL_NUMBER.fullmatch(text)
    if not match:
        return scheme, text
    parts = [re.sub("[^0-9]", "", part) for part in re.split("[-–]", match[2])]
    is_range = len(parts) == 2 and "#" not in text
    if ".." in text or (is_range and any(len(part) > 1 and part[0] == "0" for part in parts)):
        raise DealError(f"{quoted(text)} could be one number or a range: write {scheme}:1000 or {scheme}:1-1000")
    return "pysolfc-ms" if match[1] else scheme, ("-" if is_range else "").join(parts)


def _microsoft(number: int) -> bytes:
    deck = bytearray(_MICROSOFT_FRESH)
    for left in range(len(deck), 1, -1):
        number, pick = divmod(number, left)
        deck[left - 1], deck[pick] = deck[pick], deck[left - 1]
    return bytes(reversed(deck))


def _pysol(scheme: str, number: int) -> bytes:
    from pysol_cards.cards import ms_rearrange
    from pysol_cards.random import LCRandom31, MTRandom

    # The generator is chosen here, since the library's own choice differs from the game's for exactly 32000.
    if scheme == "pysolfc" and number >= _PYSOL_TWISTER_FROM:
        cards = MTRandom(number).shuffle(list(_PYSOL_FRESH))
    else:
        cards = LCRandom31(number).shuffle(ms_rearrange(_PYSOL_FRESH))
    return bytes(cards[-1 - turn] for turn in _PYSOL_TURNS)


def _suit_major(suits: str) -> bytes:
    return bytes(CODES[Card(rank, suit)] for suit in suits for rank in range(1, 14))


def _pysol_turns() -> list[int]:
    """For each card of our dealing order, when PySol deals it: face-down rows from the right, then the face-up row."""
    places = [(row, pile) for row in range(6) for pile in range(6, row, -1)]
    places += [(pile, pile) for pile in range(6, -1, -1)]
    return [places.index(place) for place in sorted(places)] + list(range(len(places), len(DECK)))


_MICROSOFT_FRESH = _suit_major("SHCD")
_PYSOL_FRESH = _suit_major("CSHD")
_PYSOL_TURNS = _pysol_turns()
