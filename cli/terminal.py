"""What the commands print: messages, positions and results, and a line that shows a long search at work."""

from __future__ import annotations

import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import click

import solver

if TYPE_CHECKING:  # Rich takes longer to import than most deals take to solve, so it is only for showing progress
    from rich.console import Console
    from rich.live import Live

    Position = solver.klondike.Position | solver.ten_twenty_thirty.Position

QUIET_SECONDS = 1.0
REFRESH_SECONDS = 0.1

_COLOURS = {"winnable": "green", "forced-win": "green", "unwinnable": "red", "forced-loss": "red"}
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def printable(text: object) -> str:
    """A message in the command's words, or any other text. No file's name or content in it can command the terminal."""
    return solver.Message.of(text).for_command()


def complain(message: object) -> None:
    """Tell of bad input, on standard error."""
    click.echo(f"Error: {printable(message)}", err=True)


def warn(message: Warning | str, *_origin: object) -> None:
    """Show a warning as the library words it, without the place in the code that Python would add."""
    click.echo(f"Warning: {printable(message)}", err=True)


def echo_json(position: Position, **facts: object) -> None:
    """Print `facts` about `position` as a line of JSON, keyed like a result."""
    described = position.to_dict()
    click.echo(json.dumps({key: described[key] for key in ("version", "game", "rules")} | facts))


def styled(words: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    """`words` in a style. NO_COLOR turns colour off, and `click.echo` drops all styles in a file or a pipe."""
    if os.environ.get("TERM") == "dumb":
        return words
    return click.style(words, None if os.environ.get("NO_COLOR") else colour, bold=bold or None, dim=dim or None)


def wrapped(words: str) -> str:
    """`words`, with each line folded to the width of the terminal, if there is one."""
    if not sys.stdout.isatty():
        return words
    from shutil import get_terminal_size
    from textwrap import fill

    return "\n".join(fill(line, get_terminal_size().columns, break_on_hyphens=False) for line in words.split("\n"))


def say(words: str, *, end: str = "\n") -> None:
    """Print `words` with the red cards in red, and with letters for the suits where the output can't encode symbols."""
    words = re.sub(r"(10|[A2-9JQK])[♦♥]", lambda card: styled(card[0], "red"), words)
    has_suits = (sys.stdout.encoding or "utf").lower().startswith("utf")
    click.echo((words if has_suits else words.translate(_SUIT_LETTERS)) + end, nl=False)


def show_position(position: Position, name: str | None) -> None:
    """A terminal gets a drawing. A file or a pipe gets the position format, which reads back."""
    if name:
        click.echo(f"# {printable(name)}")
    if not sys.stdout.isatty():
        lines = str(position).split("\n")
        if isinstance(position, solver.ten_twenty_thirty.Position) and position.is_new:
            lines = [line for line in lines if not line.endswith(": -")]  # a new deal needs no empty table
        click.echo("\n".join(lines))
        return
    table = re.sub(r"\[.*?\]|\(.*\)|Column.*", lambda aside: styled(aside[0], dim=True), solver.diagram(position))
    game, colon, rest = table.partition(":")
    say(styled(game, bold=True) + colon + rest, end="\n\n")


def show_moves(title: str, position: solver.klondike.Position, moves: Sequence[solver.Move]) -> None:
    say("\n".join([styled(title, bold=True), *solver.klondike.describe_moves(position, moves)]), end="\n\n")


def show_deal(deal: solver.Deal) -> None:
    """The position under the deal's name, which alone would mislead once moves have been played."""
    count = deal.moves_played
    show_position(deal.position, f"{deal.id}, after {count:,} move{'' if count == 1 else 's'}" if count else deal.id)


def show_result(position: Position, result: solver.Result, *, trace: bool = False) -> None:
    """Moves to follow come first, so that the verdict is what stays on the screen."""
    listing, headline, detail, findings = solver.explain(position, result, trace=trace)
    verdict = wrapped("\n".join([headline + detail, *map(printable, findings)]))
    verdict = (
        styled(verdict[: len(headline)], _COLOURS.get(result.verdict, "yellow"), bold=True) + verdict[len(headline) :]
    )
    evidence = ""
    if position.game == "10-20-30" and not trace:
        # Its games are evidence, which `verify` reads from a file. Only a win that needs no luck can be followed.
        if not sys.stdout.isatty():
            listing, evidence = "", listing
        elif result.winnable and not result.odds:
            listing = listing.partition("\n\n")[0]
        else:
            listing = ""
    say("\n\n".join(filter(None, [listing, verdict, evidence])), end="\n\n")


@contextmanager
def search_progress(label: str = "Searching") -> Iterator[Callable[[int], None]]:
    """Yield a search's `progress` callback. After a second it shows a line, on a terminal only, until the end."""
    started = time.monotonic()
    due = QUIET_SECONDS
    live: Live | None = None

    def progress(states: int) -> None:
        nonlocal due, live
        seconds = time.monotonic() - started
        if seconds < due or not sys.stderr.isatty():
            return
        due = seconds + REFRESH_SECONDS
        live = live or stack.enter_context(_live_line())
        live.update(f"{label}: {states:,} states in {seconds:.0f} s. Ctrl-C stops.", refresh=True)

    with ExitStack() as stack:
        yield progress


def progress_console() -> Console:
    """Standard error for Rich, which takes strings as they are, and not as markup."""
    from rich.console import Console

    return Console(stderr=True, markup=False, emoji=False, highlight=False)


def _live_line() -> Live:
    from rich.live import Live

    return Live(
        console=progress_console(), transient=True, auto_refresh=False, redirect_stdout=False, redirect_stderr=False
    )
