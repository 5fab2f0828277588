"""Where chunks run: on this machine's threads, unless a Dask scheduler is named."""

from __future__ import annotations

import atexit
import os
import time
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread, current_thread
from typing import Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from ..errors import DealError
from ..options import Options, budget_for, check_whole
from .feed import Item
from .worker import Worker

T = TypeVar("T")
Task: TypeAlias = Callable[[Worker, list[Item]], list[T]]

MAX_JOBS = 1024


class Done(NamedTuple, Generic[T]):
    """A chunk's output, and how long it took to make."""

    blocks: list[T]
    seconds: float


Finished: TypeAlias = SimpleQueue[tuple[int, Done[T] | BaseException]]
"""Each chunk's ticket and outcome. Ctrl-C can leave a `Future`'s lock held, and then its thread would never end."""


class Lanes(Protocol[T]):
    """Runs one task on many chunks, side by side."""

    finished: Finished[T]
    chunk_seconds: float
    """How long a chunk should run, to be worth the cost of sending it."""

    def width(self) -> int:
        """How many chunks can run at once."""

    def submit(self, ticket: int, chunk: list[Item]) -> None: ...

    def close(self) -> None:
        """Stop every search."""


def run_chunk(task: Task[T], worker: Worker, chunk: list[Item]) -> Done[T]:
    started = time.perf_counter()
    blocks = task(worker, chunk)
    worker.budget.check()
    if worker.budget.stopped:
        raise InterruptedError  # a stopped search calls its deal undecided, though no limit was reached
    return Done(blocks, time.perf_counter() - started)


def check_lanes(jobs: int | None, scheduler: str | None) -> None:
    if jobs is not None:
        check_whole("jobs", jobs, 1, MAX_JOBS)
    if scheduler is None:
        return
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise DealError(f"scheduler must be an address such as tcp://127.0.0.1:8786, not {scheduler!r}")
    if jobs is not None:
        raise DealError("give jobs or scheduler, not both: a cluster uses as many threads as its workers have")


def open_lanes(task: Task[T], options: Options, jobs: int | None, scheduler: str | None) -> Lanes[T]:
    if scheduler is None:
        return Threads(task, options, jobs or _cores())
    try:
        from .cluster import Cluster
    except ModuleNotFoundError as error:
        raise DealError("a scheduler needs Dask: pip install 'patience-solver[dask]'") from error
    return Cluster(task, options, scheduler)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads(Generic[T]):
    """Threads that share the memory allowed.

    A `ThreadPoolExecutor` would keep a program from exiting until the searches of a half-read iterator had ended.
    """

    chunk_seconds = 0.02

    def __init__(self, task: Task[T], options: Options, jobs: int) -> None:
        self.finished: Finished[T] = SimpleQueue()
        self._task = task
        self._queue: SimpleQueue[tuple[int, list[Item]] | None] = SimpleQueue()
        self._workers = [Worker(budget_for(options, threads=jobs)) for _ in range(jobs)]
        self._threads: list[Thread] = []
        atexit.register(self.close)

    def width(self) -> int:
        return len(self._workers)

    def submit(self, ticket: int, chunk: list[Item]) -> None:
        if len(self._threads) < len(self._workers):
            thread = Thread(target=self._serve, args=[self._workers[len(self._threads)]], name="solver", daemon=True)
            thread.start()
            self._threads.append(thread)
        self._queue.put((ticket, chunk))

    def close(self) -> None:
        atexit.unregister(self.close)
        for worker in self._workers:
            worker.budget.stop()
            self._queue.put(None)
        for thread in self._threads:
            if thread is not current_thread():  # the garbage collector may close an iterator from any thread
                thread.join()

    def _serve(self, worker: Worker) -> None:
        while (order := self._queue.get()) and not worker.budget.stopped:
            ticket, chunk = order
            try:
                self.finished.put((ticket, run_chunk(self._task, worker, chunk)))
            except BaseException as error:
                self.finished.put((ticket, error))
