"""Going on with a result file. Its rows are its only record: each is checked against the input, in step."""

import os
import shutil
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from ..errors import DealError
from ..result import Block, Row
from .chunks import Feed, Item, Numbered
from .files import MAX_LINE, Style, one_line, open_results
from .output import Output
from .summary import Tally, named

DRAFT_SUFFIX = ".retry-draft"


def matched(
    path: Path, style: Style, feed: Feed, checksum: Callable[[Item], int | None]
) -> Generator[tuple[Row, Item]]:
    """Each whole row of the file, with the deal of `feed` that it answers. Raises a `DealError` where they part."""
    with path.open("rb") as raw:
        if not style.start.encode().startswith(raw.read(len(style.start))):
            raise DealError(
                f"{path} doesn't start as this batch's output would, so it can't be resumed: "
                "it is in another format, or was made with other --most-cards, or another program has saved it"
            )

    def pairs() -> Generator[tuple[Row, Item]]:
        with open_results(path, whole_lines=True) as file:
            for row in file:
                item = feed.take()
                if fault := _difference(row, item, checksum(item)) if item else "the input ends before this row":
                    raise DealError(f"{path}:{file.number}: can't resume: {fault}")
                assert item is not None
                yield row, item

    return pairs()


def _difference(row: Row, item: Item, checksum: int | None) -> str | None:
    found_id, kind, _, _, found_checksum = row
    id = item.ids()[0] if isinstance(item, Numbered) else item.id
    if found_id != id and found_id != one_line(id or ""):
        return f"the row is of {found_id}, but the input has {id} there"
    if kind.rules is not None and item.rules is not None and kind.rules != item.rules:
        return f"the row is of other rules ({named(kind.rules)}) than this run ({named(item.rules)})"
    if found_checksum != checksum:
        changed = "" if isinstance(item, Numbered) else f"{id} has changed, or "
        flags = "--moves, --shortest, --difficulty, --most-cards, --cross-check, --trials, --seed or --policy"
        return f"{changed}the row was made with other {flags}"
    return None


def size_of_whole_lines(path: Path) -> int:
    with path.open("rb") as file:
        start = file.seek(max(0, file.seek(0, os.SEEK_END) - 4 * MAX_LINE))  # a character has up to 4 bytes
        tail = file.read()
    return start + max(tail.rfind(b"\n"), tail.rfind(b"\r")) + 1


@contextmanager
def rewritten(path: Path, style: Style, retried: Iterator[Block], tally: Tally) -> Iterator[Path]:
    """A copy of the file, with the `retried` rows in place of its undecided ones. Ctrl-C keeps those that are done.

    The `with` block puts the copy in the file's place, so no failure can cost a row.
    """
    path = path.resolve()
    draft = path.with_name(path.name + DRAFT_SUFFIX)
    rows = (
        pair
        for block in retried
        for pair in zip(block.rows(), map(bytes.decode, style.lines(block).splitlines(True)), strict=True)
    )
    try:
        with Output(draft, overwrite=True) as copy, draft.open("ab") as new:
            copy.write(style.header)
            interrupt = _merge(path, style, rows, new, tally)
            new.flush()
            os.fsync(new.fileno())
        shutil.copymode(path, draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)
    if interrupt:
        raise interrupt


def _merge(
    path: Path, style: Style, retried: Iterator[tuple[Row, str]], new: BinaryIO, tally: Tally
) -> BaseException | None:
    # The lines read and the bytes written change as one, since Ctrl-C can come between any two statements.
    done = style.header.count("\n"), len(style.header.encode())
    try:
        with open_results(path, whole_lines=True) as old:
            for row in old:
                _, kind, *_ = row
                row, line = next(retried) if kind.verdict == "undecided" else (row, old.line)
                done = old.number, done[1] + new.write(line.encode())
                tally.add([row])
        next(retried, None)  # the rows after the last undecided one must match the input too
    except (KeyboardInterrupt, ConnectionError) as interrupt:
        new.truncate(done[1])
        with open_results(path) as old:
            new.writelines(map(str.encode, islice(old.text, done[0], None)))
        return interrupt
    return None
