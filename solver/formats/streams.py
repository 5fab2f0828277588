"""Files, pipes and strings as text, within the limits on size."""

import io
import json
import math
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from ..errors import DealError
from ..text import without_colour
from . import lookalikes

SIZE_LIMIT = 1 << 20
"""The most characters in a line, in a string, or in a file without a deal among them; the most bytes of moves."""

NOT_UTF8 = "this is not UTF-8 text: save the file as plain text or CSV, with the encoding UTF-8"

_LONGEST_SKIP = 16 * SIZE_LIMIT  # a line with no end in so many characters ends the reading
_LOOK_AHEAD = 8 * SIZE_LIMIT  # how far into a pipe its end is looked for
_TAIL = 1 << 16
_READ_ERRORS = (OSError, EOFError, zlib.error)
_GZIP = b"\x1f\x8b"
_MARK = 4  # bytes: enough for a byte-order mark, and a whole number of units of UTF-16
_START = 4096


class LineError(DealError):
    """A fault that is known to lie in one line, which may not be the deal's first."""

    def __init__(self, number: int, fault: object) -> None:
        super().__init__(fault)
        self.number = number


class Text:
    """Lines from `stream`, less any colour codes, with a `DealError` in place of each that can't be had."""

    def __init__(self, stream: IO[str], path: Path | None = None) -> None:
        self._stream = stream
        self._path = path
        self._ahead: IO[str] = io.StringIO()
        self._limit = math.inf
        self.since_deal = 0  # characters; the reader sets it back
        self.start = ""  # the first characters that have been read

    def limited(self) -> "Text":
        """This text, cut off where it runs on with no deal. A short one is read now, before output can add to it."""
        self._limit = SIZE_LIMIT
        start = self._look_ahead(SIZE_LIMIT + 1)
        return self if len(start) > SIZE_LIMIT else Text(self._ahead)

    def __iter__(self) -> Iterator[str | DealError]:
        fault = "this line is longer than the limit of 1 MiB"
        size = 0
        try:
            while piece := self._ahead.readline(SIZE_LIMIT + 1) or self._stream.readline(SIZE_LIMIT + 1):
                if len(self.start) < _START:
                    self.start += piece[:_START]
                size += len(piece)
                self.since_deal += len(piece)
                if self.since_deal > self._limit:
                    fault = "no deal ends within the limit of 1 MiB, so the rest is not read"
                    break
                if size > _LONGEST_SKIP:
                    fault += ", with no end in sight, so the rest is not read"
                    break
                if len(piece) <= SIZE_LIMIT or piece.endswith("\n"):
                    piece = without_colour(piece) if "\x1b" in piece else piece
                    yield piece if size <= SIZE_LIMIT else DealError(fault)
                    size = 0
        except _READ_ERRORS as error:
            yield DealError(f"the rest can't be read: {_reason(error)}")
        if size:
            yield DealError(fault)

    def last_lines(self) -> str:
        """The end of the text that is still to come, or "" if it is too far down a pipe."""
        try:
            if self._path and self._path.is_file():
                return _tail(self._path)
            ahead = self._look_ahead(_LOOK_AHEAD)
        except (DealError, *_READ_ERRORS):
            return ""  # the reading will come to the same fault, and report it
        return ahead[-_TAIL:] if len(ahead) < _LOOK_AHEAD else ""

    def _look_ahead(self, size: int) -> str:
        more = self._stream.read(size)
        ahead = self._ahead.read() + more + (self._stream.readline(SIZE_LIMIT + 1) if len(more) == size else "")
        self._ahead = io.TextIOWrapper(io.BytesIO(ahead.encode(errors="replace")), "utf-8")
        return ahead


@contextmanager
def streamed(path: Path | None) -> Iterator[Text]:
    """The text of a file, or of standard input if there is no `path`, of any length."""
    with _opened(path) as file:
        stream = decoded(file)
        try:
            yield Text(stream, path)
        finally:
            if not stream.closed:
                stream.detach()  # or it would close standard input


def whole(path: Path | None, mebibytes: int) -> str:
    """All the text of a file, or of standard input, which must be within the limit."""
    with _opened(path) as file:
        data = file.read(mebibytes * SIZE_LIMIT + 1)
    check_size(len(data), mebibytes)
    return _text_of(data)


def check_size(size: int, mebibytes: int = 1) -> None:
    if size > mebibytes * SIZE_LIMIT:
        raise DealError(f"this is larger than the limit of {mebibytes} MiB; only a file of many deals may be larger")


def decoded(file: Any) -> io.TextIOWrapper:
    """The text of a buffered file: UTF-8, unless a byte-order mark says UTF-16, which Windows PowerShell writes.

    Bytes that can't be decoded come out as U+FFFD, so that they spoil only their own line.
    """
    # Given three bytes, this call goes by the mark alone. Given more, it would also guess from where the zeros are.
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(3)[:3]), errors="replace")


def _text_of(data: bytes) -> str:
    return decoded(io.BufferedReader(io.BytesIO(data))).read()


@contextmanager
def _opened(path: Path | None) -> Iterator[Any]:
    try:
        if path is None and sys.stdin is None:
            raise DealError("there is no standard input")
        with path.open("rb") if path else _buffered(sys.stdin.buffer) as file:
            suffix, start = path.suffix.lower() if path else "", file.peek()
            if refusal := lookalikes.PICKLED if suffix == ".pso" else lookalikes.of_bytes(start):
                raise DealError(refusal)
            yield _unpacked(file) if suffix == ".gz" or start.startswith(_GZIP) else file
    except _READ_ERRORS as error:
        raise DealError(f"can't be read: {_reason(error)}") from None


@contextmanager
def _buffered(stream: Any) -> Iterator[io.BufferedReader]:
    """A stream that can be peeked into, and that stays open. Standard input may be any kind of stream."""
    file = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)
    try:
        yield file
    finally:
        if file is not stream:
            file.detach()


def _unpacked(file: IO[bytes]) -> Any:
    import gzip  # slow to import

    return gzip.GzipFile(fileobj=file)


def _tail(path: Path) -> str:
    with _opened(path) as file:
        mark = file.read(_MARK)
        if isinstance(file, io.BufferedReader):  # a packed file has to be read through
            file.seek(max((file.seek(0, os.SEEK_END) - _TAIL) // _MARK, 1) * _MARK)
        before = last = b""
        unbroken = 0
        while unbroken < _LONGEST_SKIP and (piece := file.read(_TAIL)):
            before, last = last, piece
            unbroken = 0 if b"\n" in piece or b"\r" in piece else unbroken + len(piece)
    return _text_of(mark + before + last)


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
