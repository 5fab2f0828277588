"""The limits of a search, from a caller's options."""

from collections.abc import Callable

from .kernel.limits import Budget
from .options import Options

_DEFAULT_MEMORY = 2 << 30
_INTERPRETER = 48 << 20  # what Python and the libraries take, of the memory allowed


def budget_for(options: Options, *, threads: int = 1, progress: Callable[[int], object] | None = None) -> Budget:
    """The limits for one of `threads` searches that share the memory allowed."""
    memory = int(options.get("memory") or _DEFAULT_MEMORY) - _INTERPRETER
    return Budget(options.get("timeout"), options.get("max_states"), memory // threads, progress)
