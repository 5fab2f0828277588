"""Going on with a result file. Its rows are its only record: each is checked against the input, in step."""

import json
import os
import re
import shutil
import signal
import tempfile
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from ..deal import Deal
from ..errors import DealError
from ..options import Options
from ..result import Result
from ..text import one_line
from .chunks import Feed, Item, Numbered
from .files import MAX_LINE, open_results
from .findings import improves, lacking
from .output import Output
from .rows import Rows
from .styles import Style
from .summary import Tally, named

DRAFT_SUFFIX = ".retry-draft"

# How a batch ends a row, and nothing else does. The first release put `length` here.
_ROW_END = re.compile(r'"seconds": \d+\.\d{6}(?:, "length": \d+)?(?:, "checksum": \d+)?}')


def matched(
    path: Path, output: Output, style: Style, feed: Feed, made: Callable[[Item, int | None], bool]
) -> Generator[tuple[Result, Item]]:
    """Each whole row of the file, with the deal of `feed` that it answers. Raises a `DealError` where they part."""
    if not _starts_as_ours(output.reader().readline(MAX_LINE).decode(errors="replace"), style):
        raise DealError(
            f"{path} doesn't start as this batch's output would, so it can't be resumed: "
            "it is in another format, or was made with other --most-cards or --proof, or another program has saved it"
        )

    def pairs() -> Generator[tuple[Result, Item]]:
        with open_results(path, output.reader(), whole_lines=True) as file:
            item = None
            for row in file:
                item = item if _is_within(row, item) else feed.take()
                if fault := _difference(row, file.checksum, item, made) if item else "the input ends before this row":
                    raise DealError(f"{path}:{file.number}: can't resume: {fault}")
                assert item is not None
                yield row, item
            is_header = bool(style.header) and file.number == 1
            if file.torn and not is_header and not _could_be_torn(file.line, style):
                raise DealError(f"{path}:{file.number}: can't resume: this last line is not the start of a row")

    return pairs()


def _starts_as_ours(line: str, style: Style) -> bool:
    if not line.endswith("\n"):
        return style.header.startswith(line.rstrip("\0\r")) if style.header else _could_be_torn(line, style)
    if style.header:
        return line.rstrip() == style.header.rstrip()
    return line.startswith(style.start) and bool(_ROW_END.search(line))


def _could_be_torn(line: str, style: Style) -> bool:
    """Whether a line with no end may be what is left of a row. A power cut can leave zeros after it."""
    line = line.rstrip("\0")
    if not (style.start.startswith(line) or line.startswith(style.start)):
        return False
    try:
        json.JSONDecoder().raw_decode(line)
    except (ValueError, RecursionError):
        return True
    return bool(style.header or _ROW_END.search(line))  # any other whole object is somebody's data


def _is_within(row: Result, item: Item | None) -> bool:
    """Whether `item` is a file that is refused whole, such as a picture, and `row` an error at one of its lines."""
    return (
        isinstance(item, Deal) and not item.rules and row.verdict == "error" and str(row.id).startswith(f"{item.id}:")
    )


def _difference(row: Result, checksum: int | None, item: Item, made: Callable[[Item, int | None], bool]) -> str | None:
    id = item.ids()[0] if isinstance(item, Numbered) else item.id
    if row.id != id and row.id != one_line(id or "") and not _is_within(row, item):
        return f"the row is of {row.id}, but the input has {id} there"
    if row.rules is not None and item.rules is not None and row.rules != item.rules:
        return f"the row is of other rules ({named(row.rules)}) than this run ({named(item.rules)})"
    is_unread = row.verdict == "error" and checksum is None  # it says nothing of the deal, which may be readable now
    if not (is_unread or made(item, checksum)):
        changed = "" if isinstance(item, Numbered) else f"{id} has changed, or "
        flags = "--moves, --shortest, --difficulty, --most-cards, --cross-check, --proof, --trials, --seed or --policy"
        return f"{changed}the row was made with other {flags}"
    return None


@contextmanager
def rewritten(
    path: Path, output: Output, style: Style, retried: Iterator[Rows], tally: Tally, options: Options
) -> Iterator[Path]:
    """A copy of the file, with the `retried` rows in place of its unfinished ones. Ctrl-C keeps those that are done.

    The `with` block puts the copy in the file's place, so no failure can cost a row.
    """
    rows = (
        pair
        for chunk in retried
        for pair in zip(chunk, map(bytes.decode, style.lines(chunk).splitlines(True)), strict=True)
    )

    def latest(row: Result, line: str) -> tuple[Result, str]:
        again = next(rows) if lacking(row, options) else None
        return again if again and improves(again[0], row, options) else (row, line)

    with _ending_gently(), ExitStack() as unless_kept:
        descriptor, name = tempfile.mkstemp(DRAFT_SUFFIX, f"{path.resolve().name}.", path.resolve().parent)
        unless_kept.callback((draft := Path(name)).unlink, missing_ok=True)
        with open(descriptor, "wb") as new:
            new.write(style.header.encode())
            interrupt = _merge(path, output, style, latest, rows, new, tally)
            new.flush()
            os.fsync(new.fileno())
        shutil.copymode(path, draft)
        try:
            yield draft
        except PermissionError:  # Windows can't replace a file that is open, as in a spreadsheet
            unless_kept.pop_all()
            raise DealError(
                f"{path} can't be replaced, perhaps as another program has it open. All of its rows, with those that "
                f"were retried, are in {draft}: close that program, and rename this file to {path.name}"
            ) from None
    if interrupt:
        raise interrupt


@contextmanager
def _ending_gently() -> Iterator[None]:
    """Within the block, SIGTERM and SIGHUP act as Ctrl-C does. They end the process once the block has been left."""
    numbers = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second one mustn't break into the saving of the rows
            raise KeyboardInterrupt

    def pass_on() -> None:
        if received:
            signal.raise_signal(received[0])

    with ExitStack() as stack:
        stack.callback(pass_on)
        for number in numbers:
            if signal.getsignal(number) == signal.SIG_DFL:  # and not ignored, as under nohup, or the caller's to handle
                with suppress(ValueError):  # only the main thread may set a handler
                    stack.callback(signal.signal, number, signal.signal(number, interrupt))
        yield


def _merge(
    path: Path,
    output: Output,
    style: Style,
    latest: Callable[[Result, str], tuple[Result, str]],
    retried: Iterator[object],
    new: BinaryIO,
    tally: Tally,
) -> BaseException | None:
    # The lines read and the bytes written change as one, since Ctrl-C can come between any two statements.
    done = style.header.count("\n"), len(style.header.encode())
    try:
        with open_results(path, output.reader(), whole_lines=True) as old:
            for row in old:
                row, line = latest(row, old.line)
                done = old.number, done[1] + new.write(line.encode())
                tally.add([row])
        next(retried, None)  # the rows after the last unfinished one must match the input too
    except (KeyboardInterrupt, ConnectionError) as interrupt:
        new.seek(new.truncate(done[1]))
        with open_results(path, output.reader()) as old:
            new.writelines(map(str.encode, islice(old.text, done[0], None)))
        return interrupt
    return None
