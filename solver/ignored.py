"""Warnings about options that were given, but have no effect or were cut short."""

import warnings
from collections.abc import Iterable, Mapping
from contextvars import ContextVar

from .errors import DealWarning
from .options import KLONDIKE_RULES, Options

_ONLY_FOR = {
    "klondike": (*KLONDIKE_RULES, "vegas", "shortest", "difficulty", "most_cards", "cross_check", "proof"),
    "10-20-30": ("variant", "policy"),
}

held_warnings: ContextVar[set[str] | None] = ContextVar("held_warnings", default=None)
"""Where a batch's worker collects what `warn` would say, so that the caller is told each thing once."""


def warn(message: str) -> None:
    if (held := held_warnings.get()) is None:
        warnings.warn(DealWarning(message), stacklevel=1)
    else:
        held.add(message)


def warn_unused(options: Mapping[str, object], unused: Iterable[str], why: str) -> None:
    """Warn of each of the `unused` options that was asked for. A flag that is off asks for nothing."""
    for name in unused:
        if options.get(name) or (name == "worry_back" and name in options):
            warn(f"the option {name} is ignored: {why}")


def warn_other_game(options: Options, game: str) -> None:
    """Warn of the options that are not for `game`."""
    for other in _ONLY_FOR.keys() - {game}:
        warn_unused(options, _ONLY_FOR[other], f"it is for {other.title()}, and this deal is played as {game.title()}")
