"""The exceptions that the library raises, and its warning."""

from collections.abc import Iterable
from typing import Any, Self

from .messages import Message


class _WithMessage(Exception):
    _KIND = "other"

    def __init__(self, words: object = "", /, **about: Any) -> None:
        """Takes a `Message`, or what makes one."""
        is_made = isinstance(words, Message | _WithMessage)
        super().__init__(Message.of(words) if is_made else Message(str(words), **{"kind": self._KIND, **about}))

    @property
    def message(self) -> Message:
        """What `str` gives, with its kind, its place and its values."""
        return Message.of(self)

    def at(self, **place: Any) -> Self:
        """This exception, with a `source`, a `line` or a `move` added to its message's place."""
        self.args = (self.message.at(**place),)
        return self


class DealError(_WithMessage, ValueError):
    """A deal, rule or option that can't be used. The message says why.

    A reader finds the line to name from the `word` at fault, as it was written, or from the `places` at fault:
    "stock", "waste", "discards", "foundations", or the number of a pile or a column.
    """

    _KIND = "bad-input"

    def __init__(
        self, words: object = "", /, *, word: object = None, places: Iterable[object] = (), **about: Any
    ) -> None:
        super().__init__(words, **about)
        self.word, self.places = word, tuple(map(str, places))


class IllegalMove(DealError):
    """A move that can be read, but that the rules don't allow where it was played."""

    _KIND = "illegal-move"

    deal: int | None = None
    """When several deals are verified together, the number of the first whose answer is wrong."""


class Undecided(_WithMessage):
    """Neither yes nor no: a limit ended the search, or unseen cards decide the game."""

    _KIND = "undecided"


class DealWarning(_WithMessage, UserWarning):
    """The answer stands, but the question may not be the one that was meant. The message says why."""
