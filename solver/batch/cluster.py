"""The same jobs on a Dask distributed cluster. Its scheduler runs again whatever a lost worker had."""

import logging
import pickle
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import Any

import distributed

from ..budgets import budget_for, threads_with_room
from ..errors import DealError
from ..options import Options
from .workers import Done, Finished, Job, Worker

ANSWER_SECONDS = 10  # how long the cluster may take to answer a question
NO_WORKER_SECONDS = 30  # how long a run that has lost all its workers waits for another
CHECK_SECONDS = 2.0  # workers come and go

# Each machine is asked for these with the standard library's `resolve_name`, which needs nothing of ours.
_RELEASE = "solver:__version__"
_DASK_RELEASE = "distributed:__version__"

_dask: Any = distributed  # most of it has no annotations
_log = logging.getLogger("solver")


class Cluster:
    """Whatever goes wrong with it raises a `ConnectionError` that names the cause."""

    job_seconds = 0.3

    def __init__(self, options: Options, address: str) -> None:
        self.finished: Finished = SimpleQueue()
        self._options, self._address = options, address
        self._threads: dict[str, int] = {}  # of each worker, by its address
        self._deserted_at: float | None = None
        self._mismatch = ""  # added to every complaint, if the scheduler's Dask is not ours
        self._client = _connect(address)
        try:
            self._check_dask()
            self._check_workers()
        except BaseException:
            self.close()
            raise
        if not self._threads:
            _log.warning("Waiting for a worker: start one with `dask worker %s`.", address)

    def width(self) -> int:
        if time.monotonic() > self._checked_at + CHECK_SECONDS:
            self._check_workers()
        return max(1, sum(self._threads.values()))

    def submit(self, ticket: int, job: Job) -> None:
        order = pickle.dumps(_Order(resolve_name(_RELEASE), job, self._options))
        with self._asking():
            remote = self._client.submit(pickle.loads, order, pure=False)
        # Dask has one thread for the callbacks of all clients, and a fetch can wait for ever if its client closes.
        fetch = Thread(target=lambda: self.finished.put((ticket, self._outcome(remote))), daemon=True)
        remote.add_done_callback(lambda _remote: fetch.start())

    def close(self) -> None:
        # A client that is closed while it looks for a lost scheduler logs a traceback.
        with _dask.utils.silence_logging_cmgr(logging.CRITICAL), suppress(TimeoutError):
            self._client.close(timeout=CHECK_SECONDS)

    def _check_dask(self) -> None:
        with self._asking():
            theirs = self._client.run_on_scheduler(resolve_name, _DASK_RELEASE, callback_timeout=ANSWER_SECONDS)
        if theirs != _dask.__version__:
            self._mismatch = f". It has Dask {theirs} and this machine has {_dask.__version__}: install the same on all"

    def _check_workers(self) -> None:
        """Count the threads, which shows that the scheduler is alive, and check each worker that has joined."""
        with self._asking():
            threads = self._client.nthreads(callback_timeout=ANSWER_SECONDS)
        if joined := list(threads.keys() - self._threads.keys()):
            self._check_releases(joined)
            if self._mismatch:  # distant versions of Dask may lose a job in silence, so try one
                with self._asking():
                    self._client.submit(int, pure=False, priority=1).result(timeout=ANSWER_SECONDS)
        self._checked_at = time.monotonic()
        if threads:
            self._deserted_at = None
        elif self._threads:
            self._deserted_at = self._checked_at
            _log.warning("The last Dask worker has gone. Waiting %g s for another.", NO_WORKER_SECONDS)
        elif self._deserted_at and self._checked_at > self._deserted_at + NO_WORKER_SECONDS:
            raise ConnectionError(f"the Dask scheduler at {self._address} has no worker left{self._mismatch}")
        self._threads = threads

    def _check_releases(self, workers: list[str] | None = None) -> None:
        asked = {"workers": workers, "on_error": "return", "callback_timeout": ANSWER_SECONDS}
        with self._asking("a worker of the Dask scheduler"):
            releases = self._client.run(resolve_name, _RELEASE, **asked)
        for address, release in releases.items():
            if not isinstance(release, OSError):  # or the worker has just left
                _check_release(address, release, resolve_name(_RELEASE))

    def _outcome(self, remote: Any) -> Done | BaseException:
        try:
            done: Done = remote.result()
        except BaseException as error:
            return self._cause_of(error, is_lost=remote.cancelled() or self._client.status != "running")
        return done

    def _cause_of(self, error: BaseException, *, is_lost: bool) -> BaseException:
        if is_lost:
            return self._lost()
        try:
            self._check_releases()  # the job may have met a worker that has only just joined
        except ConnectionError as cause:
            return cause
        if isinstance(error, _dask.KilledWorker):
            return ConnectionError(f"several Dask workers died on one chunk: try a lower memory limit{self._mismatch}")
        return error

    @contextmanager
    def _asking(self, who: str = "the Dask scheduler") -> Iterator[None]:
        try:
            yield
        except TimeoutError as error:
            silence = f"{who} at {self._address} has not answered for {ANSWER_SECONDS:g} s"
            raise ConnectionError(silence + self._mismatch) from error
        except Exception as error:
            raise self._lost() from error

    def _lost(self) -> ConnectionError:
        return ConnectionError(f"lost the Dask scheduler at {self._address}{self._mismatch}")


class _Client(distributed.Client):
    def start(self, **options: Any) -> None:
        """Its own `timeout` doesn't cover a scheduler that takes the call and then says nothing."""
        try:
            super().start(callback_timeout=ANSWER_SECONDS + CHECK_SECONDS, **options)  # type: ignore[no-untyped-call]
        except TimeoutError:
            self.status = "closed"  # or it would wait once more, to say goodbye
            raise


def _connect(address: str) -> Any:
    try:
        return _Client(address, timeout=ANSWER_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise DealError(f"{address} is not a scheduler's address, such as tcp://127.0.0.1:8786") from error
    except OSError as error:
        raise ConnectionError(f"no Dask scheduler answers at {address}") from error
    except Exception as error:
        raise ConnectionError(
            f"the scheduler at {address} doesn't understand this machine's Dask {_dask.__version__} ({error}): "
            "install the same version on all"
        ) from error


def _check_release(worker: str, theirs: object, ours: str) -> None:
    if theirs != ours:
        fault = f"has patience-solver {theirs}" if isinstance(theirs, str) else f"can't load patience-solver ({theirs})"
        raise ConnectionError(f"the Dask worker at {worker} {fault}: install release {ours} there, and restart it")


@dataclass
class _Order:
    """A job that runs as it is unpickled.

    So the scheduler sees only bytes and needs nothing of ours, and a worker that lacks our code lives to say so.
    """

    release: str
    job: Job
    options: Options

    def __reduce__(self) -> tuple[Any, ...]:
        return _run, (self.release, self.job, self.options)


@cache
def _turns(searches: int) -> Semaphore:
    """Shared by the threads of one worker, of which only so many have the memory to search."""
    return Semaphore(searches)


def _run(release: str, job: Job, options: Options) -> Done:
    """This runs on a worker."""
    host = _dask.get_worker()
    _check_release(host.address, resolve_name(_RELEASE), release)
    mine = host.state.tasks[host.get_current_task()]

    def stop_if_abandoned(_states: int) -> None:
        # Dask can't interrupt a thread, so a hard deal would hold it long after its client had gone.
        if mine.state == "cancelled":
            raise InterruptedError

    searches = threads_with_room(options, host.state.nthreads)
    with _turns(searches):
        return Worker(budget_for(options, threads=searches, progress=stop_if_abandoned)).run(job)
