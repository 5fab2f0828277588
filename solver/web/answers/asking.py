"""What all the questions share: their shape, and the limits of their searches."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ...errors import DealError

MAX_SECONDS = 10
MEMORY = "256M"  # for each search

Body = dict[str, Any]
Progress = Callable[[int], object]


def limits(progress: Progress) -> Body:
    return {"timeout": MAX_SECONDS, "memory": MEMORY, "progress": progress}


@contextmanager
def reading() -> Iterator[None]:
    """For taking a body apart. It comes from a browser's storage, so it may have any shape."""
    try:
        yield
    except DealError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise DealError("this game is damaged, and can't be read") from None
