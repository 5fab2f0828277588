"""Ways to run the `solve` command: in this process, in a process of its own, and on a terminal."""

import io
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path

import pytest
from click.testing import CliRunner
from patience_solver_cli.main import main
from patience_solver_cli.terminal import show_result

import solver

_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")


def posix(needs):
    """Skip a test on Windows, which lacks what it `needs`."""
    return pytest.mark.skipif(sys.platform == "win32", reason=f"needs {needs}")


def run(*args, input=None):
    return CliRunner().invoke(main, list(map(str, args)), input=input, prog_name="solve", catch_exceptions=False)


def json_rows(ran):
    return [json.loads(line) for line in ran.stdout.splitlines()]


def start(command, env=(), **options):
    """Start a shell command that finds this installation's `solve`, whatever the tester's own settings."""
    inherited = {name: value for name, value in os.environ.items() if not re.search("COLOR|^TTY_", name)}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    settings = {"PATH": path, "TERM": "xterm", "COLUMNS": "100", "PYTHONIOENCODING": "utf-8"}
    shell = True
    if sys.platform == "win32" and command.startswith("exec solve "):  # cmd.exe has no exec
        command, shell = [Path(sys.executable).with_name("solve"), *command.split()[2:]], False
    return subprocess.Popen(command, shell=shell, env=inherited | settings | dict(env), **options)


@contextmanager
def terminal(command, **options):
    """Yield the process, and an iterator of the bytes that it writes to its terminal."""
    screen, tty = pytest.importorskip("pty", reason="needs a POSIX terminal").openpty()

    def output():
        with suppress(OSError):  # how Linux says that the other end has closed
            yield from iter(lambda: os.read(screen, 4096), b"")

    with start(command, stdin=tty, stdout=tty, stderr=tty, **options) as process:
        os.close(tty)
        try:
            yield process, output()
        except BaseException:
            process.kill()
            raise
    os.close(screen)


def on_terminal(command, **options):
    """All that the command writes to a terminal."""
    with terminal(command, **options) as (_, output):
        return b"".join(output).decode().replace("\r\n", "\n")


def without_escapes(text):
    return _ESCAPE.sub("", text)


def printed(position, result, *, drawn=True):
    """What `solve` prints about `position`, on a terminal if `drawn`."""
    with redirect_stdout(io.StringIO()) as text:
        print(solver.diagram(position) if drawn else position)
        show_result(position, result)
    return text.getvalue()
