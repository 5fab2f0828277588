"""Values to and from plain JSON."""

import inspect
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import field, fields, is_dataclass
from typing import Any, TypeVar

from .errors import DealError
from .text import one_line

T = TypeVar("T")

FORMAT_VERSION = 1
MOST_BRACKETS = 1_000_000

SHAPES = {
    "klondike": '{"piles": [{"down": [], "up": ["5C"]}, {"down": ["AS"], "up": ["8H"]}, ...], "stock": ["5S", ...]}',
    "10-20-30": '{"columns": [[5, 8], [1, 3], ...], "stock": [7, 10, ...], "discards": []}',
}
"""Each game's JSON in short, to show to someone who gave another shape."""


def unwritten(default: object) -> Any:
    """A dataclass's field that its JSON leaves out while it has this default."""
    return field(default=default, metadata={"unwritten": True})


def plain(value: object) -> Any:
    """`value` in JSON's types: dataclasses as objects, tuples as lists, and named ones (cards, moves) as text."""
    if isinstance(value, tuple):
        return list(map(plain, value)) if type(value) is tuple else str(value)
    if is_dataclass(value):
        items = ((each, getattr(value, each.name)) for each in fields(value))
        return {each.name: plain(item) for each, item in items if not (each.metadata and item == each.default)}
    return value


def loads(text: str) -> Any:
    """The value of a JSON text. One that is mostly brackets would take 25 times its size, so it is refused unparsed."""
    if text.count("{") + text.count("[") > MOST_BRACKETS:
        raise ValueError(f"it has over {MOST_BRACKETS:,} objects and arrays")
    return json.loads(text)


def made(kind: Callable[..., T], given: Mapping[str, Any]) -> T:
    """`kind(**given)`, for the keys of a JSON object. One that `kind` doesn't have is bad input."""
    for key in given.keys() - inspect.signature(kind).parameters.keys():
        raise DealError("{name} has no key {key!r}", kind="bad-format", name=kind.__name__, key=key, word=key)
    return kind(**given)


@contextmanager
def fields_of(data: Mapping[str, Any], game: str) -> Iterator[dict[str, Any]]:
    """The keys of a position's JSON, for the block to build it from. An unknown key or a wrong shape is bad input."""
    try:
        given = dict(data)
        for key, expected in (("version", FORMAT_VERSION), ("game", game)):
            if (found := given.pop(key, expected)) != expected:
                raise DealError(
                    f'"{key}" must be {expected!r} here, not {found!r:.40}', word=game if key == "game" else found
                )
        yield given
    except DealError:
        raise
    except KeyError as error:
        raise DealError(
            f"this position of {game.title()} has no {error}. Write {SHAPES[game]}", word=error.args[0]
        ) from None
    except (TypeError, ValueError, AttributeError) as error:
        fault = f"this is not the JSON of a position of {game.title()}, as to_dict gives it: {one_line(str(error))}"
        raise DealError(f"{fault}. Write {SHAPES[game]}", kind="bad-format") from None
