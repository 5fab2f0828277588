"""Files that people offer as a deal, in no format that we read. Each gets one refusal that says what it seems to be."""

import re

from ..messages import Message
from ..text import regex

PICKLED = Message(
    "PySolFC's saves are pickles, which are unsafe to load: give the game number, as pysolfc:24", kind="not-text"
)

_TYPE_IT = ". Type its cards into the position that {call:template} gives"
_NAME_THEM = ". Programs number the cards in different ways, so write their names in dealing order, as in AS 7H 10D"
_PICTURE = Message("this is a picture, and only text is read", kind="not-text", remedy=_TYPE_IT)
_DOCUMENT = Message(
    "this is a document, a workbook or an archive, and only text is read: save it as plain text or CSV", kind="not-text"
)
_BY_FIRST_BYTES = {
    rb"\x80[\x02-\x05].{0,20}PySol|(?:X\x07\0\0\0|U\x07|V|S')PySol": PICKLED,
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|mif|avif)|BM....\0\0\0\0|II\*\0|MM\0\*": _PICTURE,
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|%PDF-|\{\\rtf": _DOCUMENT,
}
_OBJECTS = regex(r"""\{(?=[^{}]*\bsuit["']?\s*:)[^{}]*\b(?:rank|value|number|face)["']?\s*:""", re.IGNORECASE)
_LABEL = regex(r"(?:talon|nalot|pile ?[0-9]|col\w* ?[0-9])\W*:|--- ", re.IGNORECASE)
_PILE_NUMBERS = regex(r"^\W*1\W+2\W+3\W+4\W+5\W+6\W+7\W*?\n.*[0-9AJQKT][CDHS♣♦♥♠]", re.MULTILINE | re.IGNORECASE)
_BOXES = regex(r"^(?:[ \t]*\[[^\[\]\n]{1,4}\]){3,7}[ \t]*$", re.MULTILINE)


def of_bytes(start: bytes) -> Message | None:
    """The refusal of a file that starts with these bytes, if they show that it is no text."""
    return next((refusal for pattern, refusal in _BY_FIRST_BYTES.items() if re.match(pattern, start, re.DOTALL)), None)


def of_text(start: str) -> Message | None:
    """The refusal of a text that starts like this, if it is of a known kind. Ask only once no deal could be read."""
    numbers = [int(number) for number in re.findall(r"\b[0-9]{1,2}\b", start)]
    deck = numbers[:52]
    if start.lstrip().startswith("[") and _OBJECTS.search(start):
        return _seeming("a list of cards as objects, each with a rank and a suit" + _NAME_THEM)
    if len(numbers) >= 104 and {len(set(numbers[first:104:2])) for first in (0, 1)} == {4, 13}:
        return _seeming("cards as pairs of numbers, a rank and a suit" + _NAME_THEM)
    if len(set(deck)) == 52 and max(deck) - min(deck) == 51 and deck != sorted(deck):
        return _seeming(f"cards that are numbered from {min(deck)} to {max(deck)}" + _NAME_THEM)
    if not _LABEL.search(start) and (_PILE_NUMBERS.search(start) or len(_BOXES.findall(start)) > 1):
        return _seeming("a drawing of the piles side by side, which is not read", _TYPE_IT)
    return None


def _seeming(what: str, remedy: str = "") -> Message:
    return Message(f"this looks like {what}", kind="bad-format", remedy=remedy)
