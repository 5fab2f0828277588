"""The entry point: it picks the command, and turns what goes wrong into a message and an exit status."""

import errno
import io
import os
import stat
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import click

from solver import DealError, DealWarning, __version__

from .help import MANUAL, write_options
from .options import BAD_INPUT, CLOSED_PIPE, CRASHED, INTERRUPTED
from .terminal import complain, warn

COMMANDS = ("advise", "analyze", "batch", "generate", "play", "report", "serve", "show", "verify")
_OWN_OPTIONS = ("-h", "--help", "--version")


def _load(name: str) -> click.Command:
    command: click.Command = import_module(f".{name}", __package__).command
    return command


def _prepare_streams() -> None:
    """Python leaves a closed stream as `None`. Nothing is then read, messages are dropped, and results are refused."""
    for name, flags in (("stdin", os.O_RDONLY), ("stdout", os.O_RDONLY), ("stderr", os.O_WRONLY)):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), "r" if name == "stdin" else "w"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file must read back, so it gets neither Windows's code page nor its line ends.
            encoding = "utf-8" if _is_file(stream) and not os.environ.get("PYTHONIOENCODING") else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")


def _is_file(stream: io.TextIOWrapper) -> bool:
    with suppress(io.UnsupportedOperation):
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    return False


def _drop_output() -> None:
    """Python flushes once more as it exits, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _exit_statuses() -> Iterator[None]:
    """Left to themselves, Click and Python end all of these with status 1, which here means "no"."""
    try:
        with warnings.catch_warnings(action="default", category=DealWarning):  # each once, whatever Python's settings
            warnings.showwarning = warn  # type: ignore[assignment]
            yield
        sys.stdout.flush()
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        sys.exit(INTERRUPTED)
    except DealError as error:
        complain(error.message)
        sys.exit(BAD_INPUT)
    except OSError as error:
        is_einval = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or is_einval:  # which is how Windows tells of a closed pipe
            _drop_output()
            sys.exit(CLOSED_PIPE)
        if error.errno == errno.EBADF:
            _drop_output()
            error = OSError(f"standard output is closed: send it to a file, or to {os.devnull}")
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(BAD_INPUT)
    except (click.ClickException, click.exceptions.Exit):
        raise
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(CRASHED)


class _Commands(click.Group):
    """Imports a command only when it is used. Without a command's name, the arguments are those of cli/solve.py."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in COMMANDS else None

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        _prepare_streams()
        if args[:1] == ["help"] and not os.path.lexists("help"):
            args = [*args[1:2], "--help"]
        with _exit_statuses():
            if not args or args[0] in COMMANDS or any(arg in _OWN_OPTIONS for arg in args):
                return super().make_context(info_name, _for_group(args), parent, **extra)
            ctx = _load("solve").make_context(
                info_name, args, parent, allow_extra_args=True, **self.context_settings, **extra
            )
            if ctx.args:
                ctx.fail(_one_word_too_many(ctx.params["source"]))
            return ctx

    def invoke(self, ctx: click.Context) -> Any:
        with _exit_statuses():
            return super().invoke(ctx) if ctx.command is self else ctx.command.invoke(ctx)

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(ctx.command_path, "[OPTIONS] SOURCE")
        formatter.write_usage(ctx.command_path, "COMMAND [OPTIONS] ...", prefix="   or: ")

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        write_options([*_load("solve").params, *self.get_params(ctx)], ctx, formatter, "Options of `solve SOURCE`")


def _for_group(args: list[str]) -> list[str]:
    """`solve deal.txt --help` asks for the same page as `solve --help`."""
    return args if args and args[0] in COMMANDS else [arg for arg in args if arg in _OWN_OPTIONS]


def _one_word_too_many(first: str) -> str:
    from difflib import get_close_matches

    if meant := get_close_matches(first, COMMANDS, n=1, cutoff=0.7):
        return f"Did you mean `solve {meant[0]} ...`? A command's name comes first, before any option."
    return "Give one SOURCE, in quotes if it has spaces. For several, use `solve batch`."


@click.group(
    "solve",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="Exit status: 0 decided, 1 a solution rejected or --check failed, 2 bad input, 3 undecided, 130 Ctrl-C."
    f"\n\n`solve help COMMAND` explains a command. {MANUAL}",
)
@click.version_option(__version__, message="patience-solver %(version)s")
def main() -> None:
    """Decide whether a deal of Klondike or 10-20-30 can be won, and show how or say why not.

    SOURCE is a file, - for standard input, a numbered deal such as pysolfc:24 or random:7, or a Green Felt URL.
    To type in a game, start from `solve show --template`, and write ?? for each card that you haven't seen.

    \b
    Examples:
      solve deal.txt
      solve pysolfc:24 --draw 3 --passes 3
      solve advise mine.txt
      solve serve
      solve random:7 --game 10-20-30
      solve batch random:1-10000 --output results.jsonl
    """
