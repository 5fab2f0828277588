"""The sign `#` starts a comment, but people and programs also write it for the back of a card.

If such cards were dropped with the comment, they would be taken for part of an unknown stock, and the answer would be
about another game.
"""

from .. import spelling
from ..messages import Message
from ..text import regex, tidy, without_comment

_BACK = regex("(?<!#)##(?!#)")
_MARKS = str.maketrans("<>[]()|", " " * 7)
_WORD = regex(r"[^\W0-9]{3}")
_DECK_SIZE = 52


def with_unseen(line: str) -> str:
    """`line` with `??` for each `##` that stands among cards, as in Solvitaire's `## ## 8H`."""
    before = without_comment(line)
    rest = _BACK.sub(" ?? ", line[len(before) :])
    if not rest.startswith(" ??"):
        return line
    earlier, later = _words(before), [word for word in _words(without_comment(rest)) if word != "??"]
    if earlier:
        is_among_cards = not later or any(map(spelling.is_card, later))
    else:  # at the start of a line, ## is more often a heading, or a deck that has been commented out
        is_among_cards = bool(later) and all(map(spelling.is_card, later))
    return before + rest if is_among_cards and max(len(earlier), len(later)) < _DECK_SIZE else line


def swallowed(line: str, *, values: bool = False) -> Message | None:
    """A refusal, if the comment of a line of cards seems to be more of its cards. Those may be bare `values`."""
    comment = line[len(without_comment(line)) :].strip()

    def is_mostly_cards(text: str) -> bool:
        words = _words(text)
        fitting = [spelling.is_card(word) or spelling.is_value(word) for word in words]
        is_run = 2 * sum(fitting) > len(words) and fitting[0]
        return is_run and (values or any(map(spelling.is_card, words)))

    is_row_of_backs = comment.count("#") > 1 and not _WORD.search(comment)
    if not (is_row_of_backs or any(map(is_mostly_cards, comment.split("#")))):
        return None
    marks = "" if values else " Write ?? for a card that you haven't seen, and a | after the face-down cards."
    words = "# starts a comment, so {text!r} would be left out." + marks + " If it is a note, start it with a word"
    return Message(words, kind="bad-format", text=comment)


def _words(text: str) -> list[str]:
    return spelling.split(tidy(text[:1000].translate(_MARKS)))
