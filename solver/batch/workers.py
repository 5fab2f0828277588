"""Where jobs run: what any set of workers offers, and this machine's threads."""

import atexit
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue
from threading import Thread, current_thread
from typing import Any, NamedTuple, Protocol, TypeAlias

from ..budgets import budget_for, bytes_needed, count_cores, threads_with_room
from ..cards import DECK
from ..deal import Deal
from ..games import Engine, Rules, game_of
from ..kernel.limits import Budget
from ..messages import Message
from ..options import Options
from ..result import Result
from ..warning import collected, warn, warn_other_game
from .rows import Rows


class Done(NamedTuple):
    """What a job returned, how long it took, and what it would have warned of."""

    output: Any
    seconds: float
    warnings: list[Message]


Job: TypeAlias = Callable[["Worker"], Any]
Finished: TypeAlias = SimpleQueue[tuple[int, Done | BaseException]]
"""Each job's ticket and outcome. Ctrl-C can leave a `Future`'s lock held, and then its thread would never end."""


class Worker:
    """One thread's limits and tables. It keeps one engine at a time, as each may take all of the thread's memory."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._engines: dict[Rules, Engine] = {}

    def run(self, job: Job) -> Done:
        started = time.perf_counter()
        with collected() as warnings:
            output = job(self)
        self.check()
        return Done(output, time.perf_counter() - started, warnings)

    def decide(self, decks: bytes, rules: Rules, options: Options, *, replay: bool = False) -> Rows:
        """The bare verdicts of `decks`. The referee can `replay` each win."""
        warn_other_game(options, rules.game)
        game = game_of(rules)
        if rules not in self._engines:
            self._engines.clear()
            self._engines[rules] = game.engine(rules, self.budget)
        rows = Rows.decided(self._engines[rules], decks, rules, replay=replay)
        for row, kind in enumerate(rows.kind_of if replay and not game.replay_decks else ()):
            if rows.kinds[kind].winnable:
                self.replay(Deal(None, rules, decks[len(DECK) * row : len(DECK) * (row + 1)]))
        return rows

    def solve(self, deal: Deal, options: Options, *, evidence: bool) -> Result:
        self.check()
        self._engines.clear()
        position = deal.position
        game = game_of(position)
        if game.plays_out:
            options = Options(trials=0) | options  # or the evidence would bring odds with it
        self.budget.start()
        return replace(game.solve(position, options, self.budget, evidence), id=deal.id)

    def replay(self, deal: Deal) -> None:
        """Have the referee replay a win of `deal`. No limit applies, as the search that finds one is known to end."""
        self._engines.clear()
        position = deal.position
        budget = Budget(memory=self.budget.memory, progress=lambda _states: self.check())
        if game_of(position).solve(position, Options(trials=0), budget, True).winnable is False:
            raise AssertionError(f"one search wins this deal, and another loses it:\n{position}")

    def check(self) -> None:
        """Raise if the run has been stopped."""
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
    """Threads that share the memory allowed: one for each core, unless `jobs` are given, if it has room.

    A `ThreadPoolExecutor` would keep a program from exiting until the searches of a half-read iterator had ended.
    """

    job_seconds = 0.05

    def __init__(self, options: Options, jobs: int | None) -> None:
        count = threads_with_room(options, jobs or count_cores())
        if jobs and count < jobs:
            needed = math.ceil(bytes_needed(options) / 2**20)
            message = f"the memory allowed has room for {count} of the {jobs} threads: each needs {needed}M"
            warn(Message(message, kind="limit"))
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
            with suppress(RuntimeError):  # the system allows no more threads, so the others do this one's work
                thread.start()
                self._threads.append(thread)
        if self._threads:
            self._queue.put((ticket, job))
        else:
            self.finished.put((ticket, self._workers[0].run(job)))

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
