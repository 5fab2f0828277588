"""The same chunks on a Dask distributed cluster. Its scheduler runs again whatever a lost worker had."""

import logging
import time
from queue import SimpleQueue
from typing import Any

import distributed

from ..errors import DealError
from ..options import Options, budget_for
from .workers import Done, Finished, Job, Worker

CONNECT_SECONDS = 10
RECOUNT_SECONDS = 2.0  # workers come and go

_dask: Any = distributed  # most of it has no annotations


class Cluster:
    job_seconds = 0.3

    def __init__(self, options: Options, address: str) -> None:
        self.finished: Finished = SimpleQueue()
        self._options, self._address = options, address
        try:
            self._client = _dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except ValueError as error:
            raise DealError(f"{address} is not a scheduler's address, such as tcp://127.0.0.1:8786") from error
        except OSError as error:
            raise ConnectionError(f"no Dask scheduler answers at {address}") from error
        self._threads = self._count_threads()
        self._counted = time.monotonic()
        if not self._threads:
            logging.getLogger("solver").warning("Waiting for a worker: start one with `dask worker %s`.", address)

    def width(self) -> int:
        if time.monotonic() - self._counted > RECOUNT_SECONDS:
            self._threads, self._counted = self._count_threads(), time.monotonic()
        return max(1, self._threads)

    def submit(self, ticket: int, job: Job) -> None:
        if self._client.status != "running":
            raise self._lost()
        remote = self._client.submit(_run, job, self._options, pure=False)
        remote.add_done_callback(lambda remote: self.finished.put((ticket, self._outcome(remote))))

    def close(self) -> None:
        # A client that is closed while it looks for a lost scheduler logs a traceback.
        with _dask.utils.silence_logging_cmgr(logging.CRITICAL):
            self._client.close()

    def _count_threads(self) -> int:
        try:
            return sum(self._client.nthreads().values())
        except Exception as error:
            raise self._lost() from error

    def _outcome(self, remote: Any) -> Done | BaseException:
        try:
            done: Done = remote.result()
        except _dask.KilledWorker:
            return ConnectionError("several Dask workers died on one chunk: try a lower memory limit")
        except BaseException as error:
            return self._lost() if remote.cancelled() or self._client.status != "running" else error
        return done

    def _lost(self) -> ConnectionError:
        return ConnectionError(f"lost the Dask scheduler at {self._address}")


def _run(job: Job, options: Options) -> Done:
    """This runs on a worker."""
    host = _dask.get_worker()
    mine = host.state.tasks[host.get_current_task()]

    def stop_if_abandoned(_states: int) -> None:
        # Dask can't interrupt a thread, so a hard deal would hold it long after its client had gone.
        if mine.state == "cancelled":
            raise InterruptedError

    return Worker(budget_for(options, threads=host.state.nthreads, progress=stop_if_abandoned)).run(job)
