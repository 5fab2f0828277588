"""The progress bar of the commands that work through many deals."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from threading import Event, Thread
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 0.5
REFRESH_SECONDS = 0.2
PAUSE_SECONDS = 0.001
COUNT_AT_ONCE = 200  # deals counted between two pauses, which let the searches have the GIL


class Reading(NamedTuple):
    """How far a run is. The `inherited` part of what is `done` was no work, so it doesn't count towards the speed."""

    done: int
    note: str
    inherited: int = 0


@contextmanager
def progress_bar(
    read: Callable[[], Reading], counts: Iterable[int], *, quiet: bool, uses_stdout: bool
) -> Iterator[None]:
    """Show a bar on standard error, if that is a terminal that the output isn't scrolling through.

    `counts` add up to the total. They are summed on the side, since reading a large corpus twice takes a while.
    """
    if quiet or not sys.stderr.isatty() or (uses_stdout and sys.stdout.isatty()):
        yield
        return
    over = Event()
    thread = Thread(target=_show, args=(read, iter(counts), over), daemon=True)
    with suppress(RuntimeError):  # if the system allows no more threads, there is no bar
        thread.start()
    try:
        yield
    finally:
        over.set()
        if thread.is_alive():
            thread.join()


def _show(read: Callable[[], Reading], counts: Iterator[int], over: Event) -> None:
    if over.wait(QUIET_SECONDS):
        return
    bar = _make_bar()
    task = bar.add_task("", total=None, rate="", count="")
    total, is_counted, inherited = 0, False, 0
    with bar:
        while not over.is_set():
            reading = read()
            if reading.inherited != inherited:
                inherited = reading.inherited
                bar.reset(task, completed=reading.done)
            speed = bar.tasks[0].speed
            bar.update(
                task,
                description=reading.note,
                completed=reading.done,
                total=total if is_counted and total else None,
                count=f"{reading.done:,}" + (f"/{total:,}" if is_counted and total else ""),
                rate="" if speed is None else f"{speed:,.{0 if speed >= 10 else 2}f}/s",
                refresh=True,
            )
            due = time.monotonic() + REFRESH_SECONDS
            while not is_counted and time.monotonic() < due and not over.wait(PAUSE_SECONDS):
                more = sum(islice(counts, COUNT_AT_ONCE))
                total, is_counted = total + more, not more
            over.wait(due - time.monotonic())


def _make_bar() -> Progress:
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    from .terminal import progress_console

    console = progress_console()
    console.width -= 3  # room for the terminal's ^C, which would otherwise wrap and leave the bar behind
    return Progress(
        BarColumn(bar_width=None),
        TextColumn("{task.fields[count]}"),
        TextColumn("{task.fields[rate]}"),
        TimeRemainingColumn(),
        TextColumn("left  {task.description}"),
        console=console,
        expand=True,
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
