"""The input of a run, cut into chunks that keep every worker busy, and their output put back in order."""

from __future__ import annotations

import pickle
import time
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from os.path import exists, isdir, isfile
from pathlib import Path
from queue import Empty
from typing import Any, TypeAlias, TypeVar

from .. import formats
from ..cards import DECK
from ..deal import Deal
from ..errors import DealError
from ..formats import numbered
from ..formats.header import rules_for
from ..games import Rules
from ..options import MAX_JOBS, Options, check_whole
from ..warning import warn
from .rows import Serial
from .workers import Done, Threads, Worker, Workers

AHEAD = 2  # chunks in hand for each worker, so that none waits for the next
MAX_CHUNK = 2048  # larger ones are no faster, and show in the peak memory
WAITING_BYTES = 2 << 20  # the packed output that may wait behind a hard deal, for each worker
SLOW_INPUT_SECONDS = 0.1  # a chunk that takes longer than this to fill is sent as it is
WAKE_SECONDS = 0.1  # on Windows, Ctrl-C can't break into a wait


@dataclass(frozen=True, slots=True)
class Numbered:
    """A run of numbered deals. The thread that solves them deals them."""

    scheme: str
    numbers: range
    rules: Rules

    def ids(self) -> Serial:
        return Serial(self.scheme, self.numbers)

    def decks(self) -> bytes:
        return numbered.decks(self.scheme, self.numbers.start, len(self.numbers))

    def deals(self) -> list[Deal]:
        decks, size = self.decks(), len(DECK)
        return [Deal(id, self.rules, decks[size * at : size * (at + 1)]) for at, id in enumerate(self.ids())]

    def __getitem__(self, part: slice) -> Numbered:
        return Numbered(self.scheme, self.numbers[part], self.rules)


Item: TypeAlias = Numbered | Deal
T = TypeVar("T")


def count(item: Item) -> int:
    return item.numbers.stop - item.numbers.start if isinstance(item, Numbered) else 1  # len() stops at 2**63


def deals_of(item: Item) -> list[Deal]:
    return item.deals() if isinstance(item, Numbered) else [item]


def counts_of(sources: list[str], options: Options) -> Iterator[int]:
    """Counts that add up to the number of deals; none if a source can be read only once, as a pipe can."""
    if all(source != "-" and (isfile(source) or isdir(source) or not exists(source)) for source in sources):
        yield from map(count, items_of(sources, options, are_sources=True))


def items_of(deals: Iterable[Any], options: Options, *, are_sources: bool) -> Iterator[Item]:
    """The deals of the command's sources, or else of Python's arguments, where only a `Path` names a file."""
    for deal in deals:
        is_source = are_sources or isinstance(deal, Path)
        try:
            if isinstance(deal, str) and (run := numbered.parse_range(deal)):
                yield Numbered(*run, rules_for(options))
            elif is_source:
                yield from formats.scan(deal, options, by_line=True)
            else:
                yield formats.read(deal, options)
        except DealError as error:
            yield Deal.bad(str(deal), error) if is_source else Deal(None, error=error.message)


class Feed:
    """Hands out the deals in order, as many at a time as are asked for."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._items = iter(items)
        self._rest: Numbered | None = None
        self.failure: Exception | None = None

    def take(self, size: int = 1) -> Item | None:
        """The next deal, or the next run of up to `size` numbered ones."""
        item = self._rest or next(self._items, None)
        if isinstance(item, Numbered):
            item, self._rest = item[:size], item[size:] if count(item) > size else None
        return item

    def chunk(self, size: int) -> list[Item]:
        """Up to `size` deals, fewer if they arrive slowly, and none only at the end or after a `failure`."""
        chunk: list[Item] = []
        deadline = time.monotonic() + SLOW_INPUT_SECONDS
        try:
            while size and not self.failure and (item := self.take(size)):
                chunk.append(item)
                size -= count(item)
                if time.monotonic() > deadline:
                    break
        except Exception as error:
            self.failure = error
        return chunk


def workers_for(options: Options, jobs: int | None, scheduler: str | None) -> Callable[[], closing[Workers]]:
    """Check now where the work is to run. The function returned starts the workers, for a `with` block."""
    if scheduler is None:
        threads = None if jobs is None else check_whole("jobs", jobs, 1, MAX_JOBS)
        return lambda: closing(Threads(options, threads))
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise DealError(f"scheduler must be an address such as tcp://127.0.0.1:8786, not {scheduler!r}")
    if jobs is not None:
        raise DealError("give jobs or scheduler, not both: a cluster uses as many threads as its workers have")
    try:
        from .cluster import Cluster
    except ModuleNotFoundError as error:
        raise DealError("a scheduler needs Dask: pip install distributed") from error
    return lambda: closing(Cluster(options, scheduler))


def in_order(task: Callable[[list[Item], Worker], list[T]], feed: Feed, workers: Workers) -> Generator[T, None, None]:
    """All that `task` makes of each chunk. The input is read on the caller's thread, as the workers need it."""
    running: dict[int, int] = {}  # each chunk's count of deals, by its ticket
    waiting = _Waiting()
    warned: set[str] = set()
    submitted = yielded = 0
    size, has_input = 1, True  # chunks start small, so that a short list of hard deals is spread over the workers
    while has_input or yielded < submitted:
        width = workers.width()
        has_room = len(running) < AHEAD * width and waiting.packed < WAITING_BYTES * width
        if yielded in waiting.outputs:
            yield from waiting.pop(yielded)
            yielded += 1
        elif has_input and has_room and workers.finished.empty():
            chunk = feed.chunk(size)
            if has_input := bool(chunk):
                running[submitted] = sum(map(count, chunk))
                workers.submit(submitted, partial(task, chunk))
                submitted += 1
        elif finished := _next_finished(workers):
            ticket, (output, seconds, messages) = finished
            for message in sorted(set(messages) - warned):
                warn(message)
                warned.add(message)
            waiting.put(ticket, output, pack=ticket > yielded + 2 * AHEAD * width)
            size = _next_size(size, running.pop(ticket), seconds / workers.job_seconds)
    if feed.failure:
        raise feed.failure  # only now, so that the deals before it are not lost


def _next_finished(workers: Workers) -> tuple[int, Done] | None:
    with suppress(Empty):
        ticket, done = workers.finished.get(timeout=WAKE_SECONDS)
        if isinstance(done, BaseException):
            raise done
        return ticket, done
    return None


def _next_size(size: int, deals: int, slowness: float) -> int:
    """One hard deal says little about the next, so the size of a chunk only halves or doubles."""
    if slowness > 2:
        return max(1, size // 2)
    return max(size, min(2 * deals, MAX_CHUNK)) if slowness < 0.5 else size


class _Waiting:
    """The output of chunks that ended before their turn. What is far ahead is packed, and its bytes are counted."""

    def __init__(self) -> None:
        self.outputs: dict[int, Any] = {}
        self.packed = 0

    def put(self, ticket: int, output: Any, *, pack: bool) -> None:
        if pack:
            output = zlib.compress(pickle.dumps(output), 1)
            self.packed += len(output)
        self.outputs[ticket] = output

    def pop(self, ticket: int) -> Any:
        output = self.outputs.pop(ticket)
        if isinstance(output, bytes):
            self.packed -= len(output)
            return pickle.loads(zlib.decompress(output))
        return output
