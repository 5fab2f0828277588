"""Where jobs run: what any set of workers offers, and this machine's threads."""

import atexit
import os
import time
from collections.abc import Callable
from dataclasses import replace
from queue import SimpleQueue
from threading import Thread, current_thread
from typing import Any, Protocol, TypeAlias

from ..formats import Deal
from ..games import Engine, Rules, game_of
from ..kernel.limits import Budget
from ..options import Options, budget_for
from ..result import Block, Result

Job: TypeAlias = Callable[["Worker"], Any]
Done: TypeAlias = tuple[Any, float]
"""What a job returned, and the seconds that it took."""
Finished: TypeAlias = SimpleQueue[tuple[int, Done | BaseException]]
"""Each job's ticket and outcome. Ctrl-C can leave a `Future`'s lock held, and then its thread would never end."""


class Worker:
    """One thread's limits and tables. It keeps one engine at a time, as each may take all of the thread's memory."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._engines: dict[str, Engine] = {}

    def run(self, job: Job) -> Done:
        started = time.perf_counter()
        output = job(self)
        self._check()
        return output, time.perf_counter() - started

    def decide(self, decks: bytes, rules: Rules) -> Block:
        if rules.game not in self._engines:
            self._engines = {rules.game: game_of(rules).engine(self.budget)}
        return self._engines[rules.game].decide_decks(decks, rules)

    def solve(self, deal: Deal, options: Options, *, evidence: bool) -> Result:
        self._check()
        self._engines.clear()
        position = deal.position
        game = game_of(position)
        if game.plays_out:
            options = Options(trials=0) | options  # or the evidence would bring odds with it
        self.budget.start()
        return replace(game.solve(position, options, self.budget, evidence), id=deal.id)

    def _check(self) -> None:
        self.budget.check()
        if self.budget.stopped:
            raise InterruptedError  # a stopped search calls its deal undecided, though no limit was reached


class Workers(Protocol):
    """Runs jobs side by side."""

    finished: Finished
    job_seconds: float
    """How long a job should run, to be worth the cost of sending it."""

    def width(self) -> int:
        """How many jobs can run at once."""

    def submit(self, ticket: int, job: Job) -> None: ...

    def close(self) -> None:
        """Stop every search."""


class Threads:
    """Threads that share the memory allowed: one for each core, unless a `count` is given.

    A `ThreadPoolExecutor` would keep a program from exiting until the searches of a half-read iterator had ended.
    """

    job_seconds = 0.02

    def __init__(self, options: Options, count: int | None) -> None:
        count = count or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
        self.finished: Finished = SimpleQueue()
        self._queue: SimpleQueue[tuple[int, Job] | None] = SimpleQueue()
        self._workers = [Worker(budget_for(options, threads=count)) for _ in range(count)]
        self._threads: list[Thread] = []
        atexit.register(self.close)

    def width(self) -> int:
        return len(self._workers)

    def submit(self, ticket: int, job: Job) -> None:
        if len(self._threads) < len(self._workers):
            thread = Thread(target=self._serve, args=[self._workers[len(self._threads)]], name="solver", daemon=True)
            thread.start()
            self._threads.append(thread)
        self._queue.put((ticket, job))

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
            ticket, job = order
            try:
                self.finished.put((ticket, worker.run(job)))
            except BaseException as error:
                self.finished.put((ticket, error))
