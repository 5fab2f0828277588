"""The library's sentences in the terms of someone who looks at a card table, and types no commands."""

import re

from ..cards import Card
from ..klondike.words.listing import place_name

_FOR_PROGRAMMERS = {
    r"<text>:(\d+): ": r"line \1: ",
    r"^(\S+) is not a deal, and a str is never opened.*": r"\1 is not a deal",
    r",? or (?:give )?--[a-z-]+(?: or --[a-z-]+)*": "",
    r"[:,] (?:see|or give the range to) `solve batch`.*": "",
    r"redeals_used is (\d+), but the rules allow (\d+)": r"the waste was turned over \1 times, but the rules allow \2",
    r"worrying back is not allowed": "cards must stay on the foundations",
    r"`": "",
}


def in_faces(sentence: str) -> str:
    """`sentence` with `10♣` for `TC`, and `10♣ from pile 6 to the foundation` for `TC 6-F`.

    It works on finished text because a result's `reason` is a plain string, with no cards behind it to spell anew.
    """

    def spell(match: re.Match[str]) -> str:
        face = Card.parse(match[1]).face
        return f"{face} from {place_name(match[2])} to {place_name(match[3])}" if match[2] else face

    return re.sub(r"\b([2-9TJQKA][CDHS])\b(?: ([1-7WF])-([1-7F])\b)?", spell, sentence)


def for_players(message: object) -> str:
    """An error or a warning as a sentence. One that is about a line of text keeps that text's spelling of cards."""
    text = str(message)
    text = text if text.startswith("<text>") else in_faces(text)
    for pattern, replacement in _FOR_PROGRAMMERS.items():
        text = re.sub(pattern, replacement, text)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")
