"""The one place that opens text: deals, moves and result files, from a file or a pipe, gzipped or not."""

import io
import json
import math
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from ..errors import DealError
from ..messages import Message
from ..text import without_colour
from . import lookalikes

SIZE_LIMIT = 1 << 20
"""The most characters in a line, in a string, or in a file without a deal among them; the most bytes of moves."""

NOT_TEXT = Message(
    "this is not UTF-8 text: save the file as plain text or CSV, with the encoding UTF-8", kind="not-text"
)
READ_ERRORS = (OSError, EOFError, zlib.error)
"""What reading a file can raise. The last two come from a gzipped file that is damaged."""

_LONGEST_SKIP = 16 * SIZE_LIMIT  # a line with no end in so many characters ends the reading
_LOOK_AHEAD = 8 * SIZE_LIMIT  # how far into a pipe its end is looked for
_TAIL = 1 << 16
_GZIP = b"\x1f\x8b"
_MARK = 4  # bytes: enough for a byte-order mark, and a whole number of units of UTF-16
_START = 4096

Source = Path | IO[bytes] | None
"""A file's path, a file that is already open, or `None` for standard input."""


@contextmanager
def opened(source: Source) -> Iterator[io.TextIOWrapper]:
    """The text of `source`, as a stream. A file that was open already stays open."""
    with _bytes_of(source) as file:
        stream = _decoded(file)
        try:
            yield stream
        finally:
            if not stream.closed:
                stream.detach()


def read_text(path: str | Path, mebibytes: int = 1) -> str:
    """All the text of a file, which must be within the limit on its size. `-` is standard input."""
    try:
        with _refusing(), _bytes_of(None if path == "-" else Path(path)) as file:
            data = file.read(mebibytes * SIZE_LIMIT + 1)
        check_size(len(data), mebibytes)
        if "\ufffd" in (text := _text_of(data)) or "\0" in text:
            raise DealError(NOT_TEXT)
    except DealError as error:
        raise error.at(source=str(path)) from None
    return text


def check_size(size: int, mebibytes: int = 1) -> None:
    if size > mebibytes * SIZE_LIMIT:
        words = f"this is larger than the limit of {mebibytes} MiB; only a file of many deals may be larger"
        raise DealError(words, kind="limit")


def unreadable(error: Exception, subject: str = "") -> Message:
    reason = getattr(error, "strerror", None) or error
    return Message(f"{subject} can't be read: {reason}".lstrip(), kind="file")


class Text:
    """The lines of a stream, less any colour codes. A `Message` stands in the place of each line that can't be had."""

    def __init__(self, stream: IO[str], path: Path | None = None) -> None:
        self._stream = stream
        self._path = path
        self._ahead: IO[str] = io.StringIO()
        self._limit = math.inf
        self.since_deal = 0
        """How many characters have been read. The reader sets this back to 0 at each good deal."""
        self.start = ""
        """The first few thousand characters that have been read."""

    def limited(self) -> "Text":
        """This text, cut off where it runs on with no deal. A short one is read now, before output can add to it."""
        self._limit = SIZE_LIMIT
        start = self._look_ahead(SIZE_LIMIT + 1)
        return self if len(start) > SIZE_LIMIT else Text(self._ahead)

    def __iter__(self) -> Iterator[str | Message]:
        fault = "this line is longer than the limit of 1 MiB"
        size, is_at_start = 0, True
        try:
            while piece := self._ahead.readline(SIZE_LIMIT + 1) or self._stream.readline(SIZE_LIMIT + 1):
                if is_at_start:
                    self.start += piece[:_START]
                    is_at_start = len(self.start) < _START
                size += (length := len(piece))
                self.since_deal += length
                if self.since_deal > self._limit:
                    fault = "no deal ends within the limit of 1 MiB, so the rest is not read"
                    break
                if size > _LONGEST_SKIP:
                    fault += ", with no end in sight, so the rest is not read"
                    break
                if length <= SIZE_LIMIT or piece.endswith("\n"):
                    piece = without_colour(piece) if "\x1b" in piece else piece
                    yield piece if size <= SIZE_LIMIT else Message(fault, kind="limit")
                    size = 0
        except READ_ERRORS as error:
            yield unreadable(error, "the rest")
        if size:
            yield Message(fault, kind="limit")

    def last_lines(self) -> str:
        """The end of the text that is still to come, or "" if it is too far down a pipe."""
        try:
            if self._path and self._path.is_file():
                return _tail(self._path)
            ahead = self._look_ahead(_LOOK_AHEAD)
        except (DealError, *READ_ERRORS):
            return ""  # the reading will come to the same fault, and report it
        return ahead[-_TAIL:] if len(ahead) < _LOOK_AHEAD else ""

    def _look_ahead(self, size: int) -> str:
        more = self._stream.read(size)
        ahead = self._ahead.read() + more + (self._stream.readline(SIZE_LIMIT + 1) if len(more) == size else "")
        self._ahead = io.TextIOWrapper(io.BytesIO(ahead.encode(errors="replace")), "utf-8")  # a quarter of a StringIO
        return ahead


@contextmanager
def streamed(path: Path | None) -> Iterator[Text]:
    """The lines of a file of deals, which may be of any length. Without a `path`, those of standard input."""
    with _refusing(), opened(path) as stream:
        yield Text(stream, path)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except DealError:
        raise
    except (*READ_ERRORS, ValueError) as error:  # a path with a zero in it is a ValueError
        raise DealError(unreadable(error)) from None


@contextmanager
def _bytes_of(source: Source) -> Iterator[Any]:
    """The bytes of `source`, unpacked if it is gzipped. A file that is known to be no text is refused."""
    if source is None and sys.stdin is None:
        raise DealError("there is no standard input", kind="file")
    with ExitStack() as stack:
        suffix = source.suffix.lower() if isinstance(source, Path) else ""
        file: Any = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source or sys.stdin.buffer
        if not isinstance(file, io.BufferedReader):  # only such a reader can peek
            file = io.BufferedReader(file)
            stack.callback(file.detach)
        start = file.peek()
        if refusal := lookalikes.PICKLED if suffix == ".pso" else lookalikes.of_bytes(start):
            raise DealError(refusal)
        if suffix == ".gz" or start.startswith(_GZIP):
            import gzip  # slow to import

            file = gzip.GzipFile(fileobj=file)
        yield file


def _decoded(file: Any) -> io.TextIOWrapper:
    """The text of a buffered file: UTF-8, unless a byte-order mark says UTF-16, which Windows PowerShell writes.

    Bytes that can't be decoded come out as U+FFFD, so that they spoil only their own line.
    """
    # Given three bytes, this call goes by the mark alone. Given more, it would also guess from where the zeros are.
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(3)[:3]), errors="replace")


def _text_of(data: bytes) -> str:
    return _decoded(io.BufferedReader(io.BytesIO(data))).read()


def _tail(path: Path) -> str:
    """The last lines of a file. Its first bytes are put before them, as those say how the rest is encoded."""
    with _bytes_of(path) as file:
        mark = file.read(_MARK)
        if isinstance(file, io.BufferedReader):  # a packed file has to be read through
            file.seek(max((file.seek(0, os.SEEK_END) - _TAIL) // _MARK, 1) * _MARK)
        before = last = b""
        unbroken = 0
        while unbroken < _LONGEST_SKIP and (piece := file.read(_TAIL)):
            before, last = last, piece
            unbroken = 0 if b"\n" in piece or b"\r" in piece else unbroken + len(piece)
    return _text_of(mark + before + last)
