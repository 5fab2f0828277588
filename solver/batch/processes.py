"""The same jobs in other processes, for work that is mostly Python, which runs on only one thread at a time."""

import signal
from concurrent.futures import Future
from queue import SimpleQueue

import loky

from ..budgets import budget_for
from ..options import Options
from .workers import Done, Finished, Job, Worker

IDLE_SECONDS = 30  # after which a process ends, so that none is left behind by a run that was killed


class Processes:
    """Processes that share the memory allowed. With loky's, a caller's script needs no `__main__` guard."""

    job_seconds = 0.2

    def __init__(self, options: Options, count: int) -> None:
        self.finished: Finished = SimpleQueue()
        self._options, self._count = options, count
        # Ctrl-C reaches every process of a terminal, but only the caller's is to act on it.
        deaf = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
        self._executor = loky.ProcessPoolExecutor(count, timeout=IDLE_SECONDS, **deaf)

    def width(self) -> int:
        return self._count

    def submit(self, ticket: int, job: Job) -> None:
        def report(future: Future[Done]) -> None:
            error = future.exception()
            if isinstance(error, loky.BrokenProcessPool):
                error = ChildProcessError("one of the run's processes died. Try it with one job, to see why")
            self.finished.put((ticket, error or future.result()))

        self._executor.submit(_run, job, self._options, self._count).add_done_callback(report)

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)


def _run(job: Job, options: Options, count: int) -> Done:
    return Worker(budget_for(options, threads=count)).run(job)
