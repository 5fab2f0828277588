"""Solving many deals: as results for Python, or as rows of a file."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Unpack

from .. import klondike, ten_twenty_thirty
from ..errors import DealError
from ..options import Options, checked
from ..result import Result
from .feed import Feed, from_arguments, from_sources
from .lanes import Lanes, check_lanes, open_lanes
from .output import check_apart, check_output, locked
from .pipeline import in_order
from .resuming import check_start, drop_torn_line, matched, rewrite
from .rows import Block, Row, rows_of
from .tally import Tally
from .worker import Solving
from .writing import STYLES

if TYPE_CHECKING:
    from ..formats import DealLike

_STDOUT = Path("/dev/stdout")  # where there is such a link, it leads to the file that the shell has opened


def solve_many(
    deals: Iterable[DealLike] | str | Path,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    moves: bool = False,
    verify: bool = False,
    **options: Unpack[Options],
) -> Generator[Result, None, None]:
    """Solve `deals` on `jobs` threads (default: every core), and yield their results lazily, in order.

    Besides what `solve` takes, a deal may be a range such as `"random:1-1000"`, or the `Path` of a corpus or a folder.
    A bad deal yields an error result. `moves` adds solutions, and `verify` has the referee replay every win.
    `scheduler` is the address of a Dask cluster to run on.
    """
    task = Solving(checked(options), moves, verify)
    check_lanes(jobs, scheduler)
    if isinstance(deals, str | Path | klondike.Position | ten_twenty_thirty.Position):
        deals = [deals]
    feed = Feed(from_arguments(iter(deals), task.options))

    def results() -> Generator[Result, None, None]:
        with closing(open_lanes(task, task.options, jobs, scheduler)) as lanes:
            for row in _rows(feed, lanes):
                yield row.result

    return results()


def _rows(feed: Feed, lanes: Lanes[Block]) -> Iterator[Row]:
    try:
        yield from (row for blocks in in_order(feed, lanes) for block in blocks for row in rows_of(block))
    except KeyboardInterrupt:
        lanes.close()  # at once, whatever the caller still has to save
        raise


class Batch:
    """A run of `solve batch`: a row of text for each deal of `sources`. `tally` counts the rows as they are written."""

    def __init__(
        self,
        sources: Sequence[str],
        options: Options,
        *,
        to: str = "jsonl",
        jobs: int | None = None,
        scheduler: str | None = None,
        moves: bool = False,
        verify: bool = False,
    ) -> None:
        check_lanes(jobs, scheduler)
        self.tally = Tally()
        self.inherited = 0  # the rows that a resumed run found in its file
        self._sources, self._to, self._style = sources, to, STYLES[to]
        self._task = Solving(options, moves, verify)
        self._feed = Feed(from_sources(sources, options))
        self._jobs, self._scheduler = jobs, scheduler

    def print(self) -> None:
        """Write the rows to standard output."""
        if _STDOUT.is_file():
            check_apart(_STDOUT.resolve(), self._sources)
        with self._open_lanes() as lanes:
            self._write(lanes, sys.stdout.buffer, header=True)

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Write the rows to a file that is new, unless `overwrite` allows otherwise."""
        check_output(path, self._sources, overwrite=overwrite, hint=", or --resume to go on with it")
        with self._open_lanes() as lanes, locked(path, "ab") as file:
            if path.is_file():
                file.truncate(0)
            self._write(lanes, file, header=True)

    def resume(self, path: Path, *, retry: bool = False) -> None:
        """Add the rows that a file lacks, if any, and with `retry` solve its undecided ones again."""
        if self._to == "judge":
            raise DealError("the judge's lines don't name their deals, so they can't be resumed")
        check_output(path, self._sources, overwrite=True)
        if not path.is_file():
            return self.save(path)
        check_start(path, self._style, self._to)
        with self._open_lanes() as lanes:
            with locked(path, "r+b") as file:
                rows = matched(path, self._feed, self._task)
                if not retry:
                    for record, _ in rows:
                        self.tally.add(record)
                        self.inherited += 1
                    return self._append(lanes, file)
                undecided = Feed(item for record, item in rows if record.verdict == "undecided")
                rewrite(path, self._style, _rows(undecided, lanes), self.tally)
            with locked(path, "r+b") as file:
                return self._append(lanes, file)

    def _open_lanes(self) -> closing[Lanes[Block]]:
        return closing(open_lanes(self._task, self._task.options, self._jobs, self._scheduler))

    def _append(self, lanes: Lanes[Block], file: BinaryIO) -> None:
        drop_torn_line(file)
        self._write(lanes, file, header=not file.tell())

    def _write(self, lanes: Lanes[Block], stream: BinaryIO, *, header: bool) -> None:
        stream.write(self._style.header.encode() if header else b"")
        for blocks in in_order(self._feed, lanes):
            stream.write(self._style.text(blocks).encode())
            stream.flush()
            for block in blocks:
                self.tally.add_block(block)
