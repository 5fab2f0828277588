"""Cards and numbers as people type them. A card's own spelling is its rank and its suit: `TH`."""

import re

from .errors import DealError
from .text import quoted, regex

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))

RANK_WORDS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
SUIT_WORDS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}

RANK_NAMES = {name: rank for rank in range(1, 14) for name in (RANKS[rank - 1], str(rank))}
SUIT_NAMES = {name: names[0] for names in ("C♣♧", "D♦♢", "H♥♡", "S♠♤") for name in names}
CARD_NAMES = dict.fromkeys(("??", "?", "XX", "X"), (0, "?")) | {
    name: (RANK_NAMES.get(rank, 10), SUIT_NAMES[suit])
    for rank in (*RANK_NAMES, "0")
    for suit in SUIT_NAMES
    for name in (rank + suit, suit + rank)
    if name != suit + "0"  # 0H is a ten, but H0 is rather an empty foundation
}
"""The rank and suit of every way to write a card as one word, in upper case."""

_RANK = "(?:1[0-3]|[1-9ATJQK])"
_SUIT = f"[{''.join(SUIT_NAMES)}]"
_GLUED = [regex(rf"({card}|\?\?)[-/.]?") for card in (f"(?:{_RANK}|0){_SUIT}", _SUIT + _RANK)]
_RANK_WORD = f"(?:{'|'.join(RANK_WORDS)}|{_RANK})"
_SUIT_WORD = f"(?:{'?|'.join(SUIT_WORDS)}?)"
_SPELLED = regex(rf"\b(?:({_RANK_WORD}) +(?:of +)?({_SUIT_WORD})|({_SUIT_WORD}) +({_RANK_WORD}))\b", re.I | re.A)
_COUNTED = regex(
    r"(?<![\w?])(?:([0-9]{1,2}) ?(?:(?:hidden|unseen|unknown|face[- ]?down)(?: cards?)?|cards?|[x×*] ?\?\??)"
    r"|\?\?? ?[x×*] ?([0-9]{1,2}))(?![\w?])",
    re.IGNORECASE,
)
_WHOLE = regex(r"([0-9]{1,9})(?:\.0+)?")  # a spreadsheet may add the decimals


def split(text: str) -> list[str]:
    """The words of a tidy text, one to a card: `T♠9♥` is taken apart, and `10 ♥` or `ace of clubs` put together."""
    words = _SPELLED.sub(_abbreviate, text).split()
    if all(map(is_card, words)):
        return words
    return _paired(words) or [part for word in words for part in ((word,) if is_card(word) else _unglue(word))]


def counted_out(text: str) -> str:
    """A place's tidy text with a `??` for each card that it only counts, as in `2 hidden`, `??x4` or `18 cards`."""
    return _COUNTED.sub(lambda count: " ".join(["??"] * int(count[1] or count[2])), text).strip()


def is_card(word: str) -> bool:
    return word.upper() in CARD_NAMES


def is_value(word: str) -> bool:
    """Whether `word` is a number, of any size, or a rank without a suit."""
    return word.upper() in RANK_NAMES or bool(_WHOLE.fullmatch(word))


def value(word: str) -> int:
    """What a number or a card counts in 10-20-30. A number over 10 is left for the check of the deck to name."""
    if number := _WHOLE.fullmatch(word):
        return int(number[1])
    name = word.upper()
    if CARD_NAMES.get(name) == CARD_NAMES["??"]:
        raise DealError(f"10-20-30 has no {name} among known cards: a position may have `stock: unknown`")
    if name in RANK_NAMES or name in CARD_NAMES:
        return min(RANK_NAMES.get(name) or CARD_NAMES[name][0], 10)
    raise DealError("{text!r} is not a card or a value from 1 to 10", kind="not-a-card", text=word, word=word)


def whole(name: str, text: str) -> int:
    """The number that `text` gives for `name`."""
    if number := _WHOLE.fullmatch(text):
        return int(number[1])
    if text.lower() in RANK_WORDS[1:10] or text.lower() == "one":
        return ("one", *RANK_WORDS[1:]).index(text.lower()) + 1
    raise DealError(f"{name} must be a whole number, not {quoted(text)}", word=text)


def _abbreviate(match: re.Match[str]) -> str:
    rank, suit = (match[1] or match[4]).lower(), match[2] or match[3]
    return (RANKS[RANK_WORDS.index(rank)] if rank in RANK_WORDS else rank) + suit[0].upper()


def _paired(words: list[str]) -> list[str] | None:
    """The cards of `6 C Q C 10C`, where a space may part a rank from its suit. `None` if a word is left over."""
    cards, orders, rest = [], set(), iter(words)
    for word in rest:
        if not is_card(word):
            halves = word, next(rest, "")
            order = tuple(half.upper() in SUIT_NAMES for half in halves)
            orders.add(order)
            if len(orders) > 1 or not any(order) or "0" in halves or not is_card(word := "".join(halves)):
                return None
        cards.append(word)
    return cards


def _unglue(word: str) -> list[str]:
    for pattern in _GLUED:
        pieces = pattern.split(word.upper())
        if not any(pieces[::2]):
            return pieces[1::2]
    return [word]
