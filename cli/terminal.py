"""What the commands print: messages, positions and results, and a line that shows a long search at work."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import click

import solver

if TYPE_CHECKING:  # Rich takes longer to import than most deals take to solve, so JSON output goes without it
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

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


def make_console(*, stderr: bool = False) -> Console:
    """A console that takes strings as they are, not as markup, and wraps only on a terminal. It honours NO_COLOR."""
    from rich.console import Console

    class Terminal(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich would exit with status 1, which here means "no"

    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Terminal(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=not is_terminal)


def styled(console: Console, words: str) -> Text:
    """`words` with the red cards in red, and with letters for the suits where the output can't encode symbols."""
    from rich.text import Text

    text = Text(words)
    text.highlight_regex(r"(10|[A2-9JQK])[♦♥]", "red")
    if console.options.ascii_only:
        text.plain = words.translate(_SUIT_LETTERS)
    return text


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
    console = make_console()
    table = styled(console, solver.diagram(position))
    table.highlight_regex(r"^[^:]*", "bold")
    table.highlight_regex(r"\[.*?\]|\(.*\)|Column.*", "dim")
    console.print(table, end="\n\n", soft_wrap=True)


def show_moves(console: Console, title: str, position: solver.klondike.Position, moves: Sequence[solver.Move]) -> None:
    console.print(title, style="bold")
    listing = "\n".join(solver.klondike.describe_moves(position, moves))
    console.print(styled(console, listing), end="\n\n", soft_wrap=True)


def show_deal(deal: solver.Deal) -> None:
    """The position under the deal's name, which alone would mislead once moves have been played."""
    count = deal.moves_played
    show_position(deal.position, f"{deal.id}, after {count:,} move{'' if count == 1 else 's'}" if count else deal.id)


def show_result(position: Position, result: solver.Result, *, trace: bool = False) -> None:
    """Moves to follow come first, so that the verdict is what stays on the screen."""
    console = make_console()
    listing, headline, detail, findings = solver.explain(position, result, trace=trace)
    verdict = styled(console, "\n".join([headline + detail, *map(printable, findings)]))
    verdict.stylize(f"bold {_COLOURS.get(result.verdict, 'yellow')}", end=len(headline))
    evidence = ""
    if position.game == "10-20-30" and not trace:
        # Its games are evidence, which `verify` reads from a file. Only a win that needs no luck can be followed.
        if not sys.stdout.isatty():
            listing, evidence = "", listing
        elif result.winnable and not result.odds:
            listing = listing.partition("\n\n")[0]
        else:
            listing = ""
    if listing:
        console.print(styled(console, listing), end="\n\n", soft_wrap=True)
    console.print(verdict, end="\n\n")
    if evidence:
        console.print(evidence, end="\n\n")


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


def _live_line() -> Live:
    from rich.live import Live

    console = make_console(stderr=True)
    return Live(console=console, transient=True, auto_refresh=False, redirect_stdout=False, redirect_stderr=False)
