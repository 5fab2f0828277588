"""The deals of a source: a file, a folder, standard input, or the name of numbered deals."""

import os
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from ..deal import Deal
from ..errors import DealError
from ..messages import Message
from ..options import Options
from . import numbered, streams
from .catalog import check_format
from .reader import Reader


def scan(source: str | Path, options: Options, *, by_line: bool = False) -> Iterator[Deal]:
    """The deals of a file, a folder, `-`, `SCHEME:NUMBER`, a range or a Green Felt URL, going on after a bad one.

    `by_line` is for a corpus: it is read past any junk, and each line of cards or values is a deal by itself.
    """
    check_format(options)
    reader = Reader(options, by_line=by_line)
    if source == "-":
        return _scan_file(None, reader, "<stdin>")
    if isinstance(source, str) and numbered.is_name(source):
        return reader.named(source)
    if source and os.path.isdir(source):
        deals = _scan_folder(Path(source), reader)
        return chain(
            [next(deals, None) or Deal.bad(str(source), Message("this folder has no files", kind="file"))], deals
        )
    if not os.path.lexists(source):
        return iter([Deal.bad(str(source), _not_found(str(source)))])
    return _scan_file(Path(source), reader, os.fspath(source))


def _not_found(source: str) -> Message:
    words = "no such file"
    if re.match("https?://", source):
        words = "the only addresses that name a deal are Green Felt's, as https://greenfelt.net/klondike?game=815"
    elif numbered.LIKE_A_NAME.fullmatch(source) or source.isdigit():
        words += f" or scheme. A numbered deal is SCHEME:NUMBER, with one of {', '.join(numbered.SCHEMES)}"
    return Message(words, kind="file")


def _scan_file(path: Path | None, reader: Reader, name: str) -> Iterator[Deal]:
    try:
        with streams.streamed(path) as text:
            yield from reader.deals(name, text if reader.by_line else text.limited())
    except DealError as error:
        yield Deal.bad(name, error)


def _scan_folder(folder: Path, reader: Reader) -> Iterator[Deal]:
    """Every file below `folder` that isn't hidden, in the order of their names. Links to folders aren't followed."""
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError as error:
        yield Deal.bad(str(folder), streams.unreadable(error))
        return
    for path in map(folder.joinpath, names):
        if path.is_file() or not path.exists():
            yield from _scan_file(path, reader, str(path))
        elif path.is_dir() and not path.is_symlink():
            yield from _scan_folder(path, reader)
