"""The exceptions that the library raises, and its warning."""


class DealError(ValueError):
    """A deal, rule or option that can't be used. The message says why."""


class IllegalMove(DealError):
    """A move that can be read, but that the rules don't allow where it was played."""


class Undecided(Exception):
    """Neither yes nor no: a limit ended the search, or unseen cards decide the game."""


class DealWarning(UserWarning):
    """The answer stands, but the question may not be the one that was meant. The message says why."""
