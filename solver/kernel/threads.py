"""Runs the parts of one search on several threads."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Self

WATCH_SECONDS = 0.02

Part = Callable[[], object]


class Crew:
    """The caller's thread and some others, which last for a `with` block: a new thread is slow to find a free core.

    `watch` is called now and then while the caller waits. If anything is raised, `stop` must make the parts end soon.
    """

    def __init__(self, size: int, watch: Part, stop: Part) -> None:
        self._size, self._watch, self._stop = size, watch, stop
        self._threads: list[Thread] = []
        self._waiting: SimpleQueue[Part | None] = SimpleQueue()
        self._outcomes: SimpleQueue[BaseException | None] = SimpleQueue()

    def __enter__(self) -> Self:
        with suppress(RuntimeError):  # the system allows no more threads, so fewer do the work
            for _ in range(self._size - 1):
                (thread := Thread(target=self._serve, name="solver", daemon=True)).start()
                self._threads.append(thread)
        return self

    def __exit__(self, *_error: object) -> None:
        for _ in self._threads:
            self._waiting.put(None)
        for thread in self._threads:
            thread.join()

    def run(self, parts: Sequence[Part]) -> None:
        """Call the parts at once, the first of them on this thread, and wait for them all."""
        own, others = (parts[:1], parts[1:]) if self._threads else (parts, ())
        try:
            for part in others:
                self._waiting.put(part)
            for part in own:
                part()
            for _ in others:
                if error := self._next_outcome():
                    raise error
        except BaseException:
            self._stop()
            self.__exit__()
            raise

    def _next_outcome(self) -> BaseException | None:
        while True:
            self._watch()
            with suppress(Empty):
                return self._outcomes.get(timeout=WATCH_SECONDS)

    def _serve(self) -> None:
        while part := self._waiting.get():
            try:
                part()
                self._outcomes.put(None)
            except BaseException as error:
                self._stop()
                self._outcomes.put(error)
