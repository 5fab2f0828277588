"""The exceptions that the library raises, and its warning."""

from collections.abc import Iterable


class DealError(ValueError):
    """A deal, rule or option that can't be used. The message says why.

    A reader finds the line to name from the `word` at fault, as it was written, or from the `places` at fault:
    "stock", "waste", "discards", "foundations", or the number of a pile or a column.
    """

    def __init__(self, *args: object, word: object = None, places: Iterable[object] = ()) -> None:
        super().__init__(*args)
        self.word, self.places = word, tuple(map(str, places))


class IllegalMove(DealError):
    """A move that can be read, but that the rules don't allow where it was played."""

    deal: int | None = None
    """When several deals are verified together, the number of the first whose answer is wrong."""


class Undecided(Exception):
    """Neither yes nor no: a limit ended the search, or unseen cards decide the game."""


class DealWarning(UserWarning):
    """The answer stands, but the question may not be the one that was meant. The message says why."""
