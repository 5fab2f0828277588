"""The one way that a command opens what it writes to."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO, Self

from ..errors import DealError
from .plot import check_plot

LOCK_SUFFIX = ".solve-lock"
_STDOUT = Path("/dev/stdout")  # where there is such a link, it leads to the file that the shell has opened


class Output:
    """A file to write in a `with` block, or standard output if there is no `path`. It holds text, or else a `plot`.

    It is refused at once if it is among the `inputs`, where `-` is standard input, if another run is writing it, or
    if it has content and `overwrite` is not given. Its content stays as it is until the first `write`.
    """

    def __init__(
        self, path: str | Path | None, inputs: Iterable[str | Path] = (), *, overwrite: bool = False, plot: bool = False
    ) -> None:
        path = None if path is None else Path(path)
        self.path, self._overwrite = path, overwrite
        self._name = str(path or "standard output")
        self._is_stdout = not path or _is_same(path, sys.stdout)
        if path and plot:
            check_plot(path)
        elif path and path.suffix.lower() in (".gz", ".xlsx"):
            raise DealError(f"{path}: the output is plain text, so its name can't end in {path.suffix}")
        if path and not path.parent.is_dir():
            raise DealError(f"{path}: there is no folder {path.parent}")
        if plot and self._is_stdout:
            raise DealError(f"{path} is standard output too: write the plot elsewhere")
        self._check_apart(inputs)
        if path and path.is_file():
            with self:
                pass  # what would fail after a long search fails now

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            is_own = self.path and not self._is_stdout
            self._file: BinaryIO = stack.enter_context(open(self._name, "ab")) if is_own else sys.stdout.buffer
            if status := _status(self._file):
                self._lock(stack, self.path)
                status = _status(self._file)
            self._must_empty = bool(is_own and status and status.st_size)
            if self._must_empty and not self._overwrite:
                raise FileExistsError(f"{self._name} exists: give --overwrite to replace it")
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_error: object) -> None:
        self._stack.close()

    def write(self, content: str | bytes) -> None:
        """Add to the output. The first call drops what the file held."""
        if self._must_empty:
            self.keep(0)
        self._file.write(content.encode() if isinstance(content, str) else content)
        self._file.flush()

    def keep(self, size: int) -> None:
        """Cut the file to `size` bytes, and write after them from now on."""
        self._file.truncate(size)
        self._must_empty = False

    def replace(self, draft: Path) -> None:
        """Put `draft` in the file's place, and write at its end from now on. No other run can come between."""
        target = Path(self._name).resolve()
        if sys.platform == "win32":  # it can't replace a file that is open, and its lock is on another
            self._file.close()
            draft.replace(target)
            self._file = self._stack.enter_context(target.open("ab"))
        else:
            self._file = self._stack.enter_context(draft.open("ab"))
            self._lock(self._stack, draft)
            draft.replace(target)
        self._must_empty = False

    def _check_apart(self, inputs: Iterable[str | Path]) -> None:
        target = self.path or sys.stdout
        place = self.path or (_STDOUT if _status(sys.stdout) else None)
        for source in map(str, inputs):
            if _is_same(target, sys.stdin if source == "-" else Path(source)):
                raise DealError(f"writing to {self._name} would overwrite the input: write elsewhere")
            if place and os.path.isdir(source) and place.resolve().is_relative_to(Path(source).resolve()):
                raise DealError(f"{self._name} is in the folder {source}, so it would be read as input")

    def _lock(self, stack: ExitStack, path: Path | None) -> None:
        """Runs may share a file that the shell has opened for them, but no other."""
        import portalocker  # slow to import

        held, kind = self._file, portalocker.LOCK_SH if self._is_stdout else portalocker.LOCK_EX
        with suppress(OSError, portalocker.LockException):  # some network file systems have no locks
            if sys.platform == "win32":  # its locks keep readers out too, so a file beside this one bears the lock
                if self._is_stdout or not path:
                    return  # cmd.exe itself lets no one else write the file
                bearer = f"{path.resolve()}{LOCK_SUFFIX}"
                stack.callback(_remove_unless_open, bearer)
                held = stack.enter_context(open(bearer, "ab"))  # noqa: SIM115
            try:
                portalocker.lock(held, kind | portalocker.LOCK_NB)
                if path and not _is_same(path, self._file):
                    raise portalocker.AlreadyLocked  # a retry has just put its copy in this file's place
            except portalocker.AlreadyLocked:
                raise DealError(f"{self._name} is being written by another run") from None
            if self._is_stdout:  # the shell may keep it open, and the lock with it
                stack.callback(portalocker.unlock, held)


def _remove_unless_open(name: str) -> None:
    with suppress(OSError):  # Windows refuses while another run has it open
        os.remove(name)


def _status(file: Path | IO[Any] | None) -> os.stat_result | None:
    """`None` unless this is a file on a disk. A terminal, a pipe or a device has no content to lose."""
    with suppress(OSError, ValueError):
        status = file and os.stat(file if isinstance(file, Path) else file.fileno())
        if status and stat.S_ISREG(status.st_mode):
            return status
    return None


def _is_same(one: Path | IO[Any], other: Path | IO[Any]) -> bool:
    first, second = _status(one), _status(other)
    return bool(first and second and os.path.samestat(first, second))
