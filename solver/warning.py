"""The one way in which the library gives a warning, and the one way for a front end to collect them."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from .errors import DealWarning
from .messages import Message
from .options import KLONDIKE_RULES, Options

_ONLY_FOR = {
    "klondike": (*KLONDIKE_RULES, "vegas", "shortest", "difficulty", "most_cards", "cross_check", "proof"),
    "10-20-30": ("variant", "policy"),
}

_collecting: ContextVar[list[Message] | None] = ContextVar("collecting", default=None)


def warn(message: Message) -> None:
    """Issue a `DealWarning`, unless this thread's warnings are being collected."""
    if (heard := _collecting.get()) is None:
        warnings.warn(DealWarning(message), stacklevel=1)
    elif message not in heard:
        heard.append(message)


@contextmanager
def collected() -> Iterator[list[Message]]:
    """Within the block, this thread's warnings go into the list, each once.

    Python's own `catch_warnings` is shared by all threads, so it would mix those of a server's requests.
    """
    heard: list[Message] = []
    token = _collecting.set(heard)
    try:
        yield heard
    finally:
        _collecting.reset(token)


def warn_unused(options: Mapping[str, object], unused: Iterable[str], why: str) -> None:
    """Warn of each of the `unused` options that was asked for. A flag that is off asks for nothing."""
    for name in unused:
        if options.get(name) or (name == "worry_back" and name in options):
            warn(Message("the option {name} is ignored: {why}", kind="ignored-option", name=name, why=why))


def warn_other_game(options: Options, game: str) -> None:
    """Warn of the options that are not for `game`."""
    for other in _ONLY_FOR.keys() - {game}:
        warn_unused(options, _ONLY_FOR[other], f"it is for {other.title()}, and this deal is played as {game.title()}")
