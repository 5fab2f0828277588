"""Runs the parts of one search on several threads."""

from collections.abc import Callable, Sequence
from threading import Thread

WATCH_SECONDS = 0.02


def at_once(parts: Sequence[Callable[[], object]], watch: Callable[[], object], stop: Callable[[], object]) -> None:
    """Call the first part on this thread, and each other on a new one. They have all ended when this does.

    `watch` is called now and then while this thread waits. If anything is raised, `stop` must make the parts end soon.
    """
    errors: list[BaseException] = []
    threads, own = [], [parts[0]]

    def guarded(part: Callable[[], object]) -> None:
        try:
            part()
        except BaseException as error:
            errors.append(error)
            stop()

    def finish() -> None:
        for part in own:
            part()
        for thread in threads:
            while thread.is_alive():
                watch()
                thread.join(WATCH_SECONDS)

    for part in parts[1:]:
        threads.append(Thread(target=guarded, args=[part], name="solver"))
        try:
            threads[-1].start()
        except RuntimeError:  # the system allows no more threads
            own.append(part)
    guarded(finish)
    for thread in filter(Thread.is_alive, threads):
        thread.join()
    if errors:
        raise errors[0]
