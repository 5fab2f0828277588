"""The file that a command writes to."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Self

from ..errors import DealError
from .plot import check_plot

_STDOUT = Path("/dev/stdout")  # where there is such a link, it leads to the file that the shell has opened


class Output:
    """A file to write in a `with` block, or standard output if there is no `path`.

    It is refused if it is among the `inputs`, if another run is writing it, or if it has content and `overwrite`
    is not given. It holds text, or else a `plot`.
    """

    def __init__(self, path: Path | None, inputs: Iterable[str] = (), *, overwrite: bool = False, plot: bool = False):
        self.path = path
        if path and plot:
            check_plot(path)
        elif path and path.suffix.lower() in (".gz", ".xlsx"):
            raise DealError(f"{path}: the output is plain text, so its name can't end in {path.suffix}")
        if path or _STDOUT.is_file():
            _check_apart(path or _STDOUT.resolve(), inputs)
        if path and path.is_file() and path.stat().st_size and not overwrite:
            raise FileExistsError(f"{path} exists: give --overwrite to replace it")

    def __enter__(self) -> Self:
        self._file: BinaryIO = self.path.open("ab") if self.path else sys.stdout.buffer
        self._must_empty = bool(self.path and self.path.is_file())
        if self._must_empty and sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # some network file systems have no locks
                try:
                    fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    self._file.close()
                    raise DealError(f"{self.path} is being written by another run") from None
        return self

    def __exit__(self, *_error: object) -> None:
        if self.path:
            self._file.close()

    def write(self, content: str | bytes) -> None:
        """Add to the output. The first call drops what the file held."""
        self.keep(0)
        self._file.write(content.encode() if isinstance(content, str) else content)
        self._file.flush()

    def keep(self, size: int) -> None:
        """Before the first `write`: keep `size` bytes of the file, and write after them."""
        if self._must_empty:
            self._file.truncate(size)
            self._must_empty = False


def _check_apart(path: Path, inputs: Iterable[str]) -> None:
    for source in map(Path, filter(os.path.exists, inputs)):
        if source.is_dir() and path.resolve().is_relative_to(source.resolve()):
            raise DealError(f"{path} is in the folder {source}, so it would be read as input: write it elsewhere")
        if path.is_file() and path.samefile(source):
            raise DealError(f"{path} is the input too: write the output elsewhere")
