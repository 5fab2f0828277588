"""The limits of a search, from a caller's options."""

import os
from collections.abc import Callable

from .kernel.limits import Budget
from .options import Options

_DEFAULT_MEMORY = 2 << 30
_INTERPRETER = 48 << 20  # what Python and the libraries take, of the memory allowed
THREAD_BYTES = 100 << 20  # what a thread needs for the hardest deals known, and for the rows that wait behind them
STATE_BYTES = 64  # what it needs for each state, if the states are limited


def budget_for(
    options: Options, *, threads: int = 1, progress: Callable[[int], object] | None = None, jobs: int = 1
) -> Budget:
    """The limits for one of `threads` searches that share the memory allowed. It may split its work into `jobs`."""
    memory, max_states = int(options.get("memory") or _DEFAULT_MEMORY) - _INTERPRETER, options.get("max_states")
    # A limit on states must be met at the same point on every run, which takes a single thread.
    jobs = 1 if max_states else max(1, min(jobs, memory // threads // THREAD_BYTES))
    return Budget(options.get("timeout"), max_states, memory // threads, progress, jobs)


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def threads_with_room(options: Options, wanted: int) -> int:
    """How many searches may run at once. One that is short of memory can take hours where it would take a second."""
    return max(1, min(wanted, budget_for(options).memory // bytes_needed(options)))


def bytes_needed(options: Options) -> int:
    return min(THREAD_BYTES, STATE_BYTES * (options.get("max_states") or THREAD_BYTES))
