"""Solving many deals: as results for Python, or as rows of a file."""

import errno
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from os.path import exists, isdir, isfile
from pathlib import Path
from typing import Unpack
from zlib import crc32

from .. import formats
from ..errors import DealError
from ..formats import Deal, DealLike
from ..games import Position, Rules, game_of
from ..options import POLICIES, Options, check_choice, checked
from ..result import Block, Result, Row
from . import resume
from .chunks import Feed, Item, Numbered, count, in_order, items_of, workers_for
from .files import STYLES
from .output import Output
from .summary import Summary, Tally
from .workers import Worker, Workers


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
    start_workers = workers_for(task.options, jobs, scheduler)
    given = iter([deals] if isinstance(deals, str | Path | Position) else deals)
    feed = Feed(items_of(given, task.options, are_sources=False))

    def results() -> Generator[Result, None, None]:
        with start_workers() as workers:
            for block in in_order(task, feed, workers):
                yield from block

    return results()


class Batch:
    """A run of `solve batch`: a line of text, in the style `to`, for each deal of the command line's `sources`."""

    def __init__(
        self,
        sources: Sequence[str],
        *,
        to: str = "jsonl",
        jobs: int | None = None,
        scheduler: str | None = None,
        moves: bool = False,
        verify: bool = False,
        **options: Unpack[Options],
    ) -> None:
        self._sources, self._style = sources, STYLES[check_choice("to", to, tuple(STYLES))]
        self._task = Solving(checked(options), moves, verify)
        self._start_workers = workers_for(self._task.options, jobs, scheduler)
        self._feed = Feed(self._items())
        self._tally = Tally()
        self._inherited = 0

    def counts(self) -> Iterator[int]:
        """Counts that add up to the number of deals; none if a source can be read only once, as a pipe can."""
        if all(source != "-" and (isfile(source) or isdir(source) or not exists(source)) for source in self._sources):
            yield from map(count, self._items())

    def progress(self) -> tuple[int, int, int, int]:
        """The rows so far, and how many are wins, errors, and found in a resumed file. Any thread may ask."""
        return self._tally.rows, self._tally.wins, self._tally.errors, self._inherited

    def write(self, path: Path | None = None, *, overwrite: bool = False) -> Summary:
        """Write the rows to a file that is new, unless `overwrite` allows otherwise, or to standard output."""
        try:
            output = Output(path, self._sources, overwrite=overwrite)
        except FileExistsError as error:
            raise DealError(f"{error}, or --resume to go on with it") from None
        with self._start_workers() as workers, _advice_if_full(path), output:
            return self._add_rows(workers, output, self._style.header)

    def resume(self, path: Path, *, retry: bool = False) -> Summary:
        """Add the rows that a file lacks, if any, and with `retry` solve its undecided ones again."""
        if not self._style.start:
            raise DealError("the judge's lines don't name their deals, so they can't be resumed")
        if not path.is_file():
            return self.write(path)
        output = Output(path, self._sources, overwrite=True)
        with self._start_workers() as workers, _advice_if_full(path), output:
            matched = resume.matched(path, self._style, self._feed, self._task.checksum)
            if retry:
                undecided = Feed(item for (_, kind, *_), item in matched if kind.verdict == "undecided")
                retried = _stopping(in_order(self._task, undecided, workers), workers)
                with resume.rewritten(path, self._style, retried, self._tally) as copy:
                    return self._add_rows(workers, copy, "")
            self._tally.add(self._inherit(row for row, _ in matched))
            output.keep(size := resume.size_of_whole_lines(path))
            return self._add_rows(workers, output, "" if size else self._style.header)

    def _items(self) -> Iterator[Item]:
        return items_of(self._sources, self._task.options, are_sources=True)

    def _inherit(self, rows: Iterator[Row]) -> Iterator[Row]:
        for row in rows:
            self._inherited += 1
            yield row

    def _add_rows(self, workers: Workers, output: Output, header: str) -> Summary:
        output.write(header)
        for block in in_order(self._task, self._feed, workers):
            output.write("".join(self._style.lines(block)))
            self._tally.add(block.rows())
        return self._tally.summary()


def _stopping(blocks: Iterator[Block], workers: Workers) -> Iterator[Block]:
    try:
        yield from blocks
    except KeyboardInterrupt:
        workers.close()  # at once, whatever the caller still has to save
        raise


@contextmanager
def _advice_if_full(path: Path | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if path and error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
            raise OSError(error.errno, f"{error.strerror}: make room, then go on with --resume", str(path)) from None
        raise


class Solving:
    """What a worker does with a chunk of a batch: it makes a row for each deal."""

    def __init__(self, options: Options, moves: bool = False, verify: bool = False) -> None:
        self.options, self._verify = options, verify
        self._shows_evidence = moves or options.get("shortest", False)
        # These would otherwise be found out deal by deal, and give an error row for each.
        for name, choices in (("format", formats.READABLE), ("policy", POLICIES)):
            check_choice(name, options.get(name, choices[0]), choices)
        # Result files keep this, so its recipe can't change. It is 0 when no option adds to a row.
        extras = (moves, *map(options.get, ("shortest", "difficulty", "trials", "seed", "policy")))
        self._salt = crc32(" ".join(str(extra or "") for extra in extras).rstrip().encode())

    def checksum(self, item: Item) -> int | None:
        """A number that changes with the deal, unless that is numbered, and with the options that add to a row."""
        if isinstance(item, Numbered):
            return self._salt or None
        if item.error is not None:
            return None
        return crc32(item.deck or formats.write(item.layout or item.position, with_rules=False).encode(), self._salt)

    def __call__(self, chunk: list[Item], worker: Worker) -> list[Block]:
        blocks = []
        for rules, group in groupby(
            chunk, lambda item: item.rules if isinstance(item, Numbered) or item.deck else None
        ):
            items = list(group)
            if rules is not None and self._is_bare(rules):
                blocks.append(self._decide(worker, items, rules))
            else:
                blocks.append(self._solve(worker, items))
        return blocks

    def _is_bare(self, rules: Rules) -> bool:
        wants_odds = self.options.get("trials") and game_of(rules).plays_out
        return not (self._shows_evidence or self._verify or self.options.get("difficulty") or wants_odds)

    def _decide(self, worker: Worker, items: list[Item], rules: Rules) -> Block:
        decks: list[bytes] = []
        ids: list[str | None] = []
        checksums: list[int | None] = []
        for item in items:
            if isinstance(item, Numbered):
                decks.append(item.decks())
                ids += item.ids()
                checksums += [self.checksum(item)] * count(item)
            elif item.deck:
                decks.append(item.deck)
                ids.append(item.id)
                checksums.append(self.checksum(item))
        return replace(worker.decide(b"".join(decks), rules), ids=ids, checksums=checksums)

    def _solve(self, worker: Worker, items: list[Item]) -> Block:
        deals = [(deal, item) for item in items for deal in (item.deals() if isinstance(item, Numbered) else [item])]
        return Block.of([self._result(worker, deal) for deal, _ in deals], [self.checksum(item) for _, item in deals])

    def _result(self, worker: Worker, deal: Deal) -> Result:
        try:
            result = worker.solve(deal, self.options, evidence=self._shows_evidence)
        except DealError as error:
            return Result(id=deal.id, verdict="error", error=str(error))
        if self._verify and result.winnable and not self._shows_evidence:
            # A search of its own, so that verifying changes no row. The referee replays whatever evidence it finds.
            replayed = worker.solve(deal, self.options | {"difficulty": False}, evidence=True)
            if not replayed.winnable:
                return replace(replayed, reason=None)  # the time ran out, so no win is claimed
        return result
