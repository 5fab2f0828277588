"""The options that the commands share, and the exit statuses. A flag has the name of its option in Python."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from solver import CHOICES

DECIDED = 0
REJECTED = 1
BAD_INPUT = 2
UNDECIDED = 3
CRASHED = 70  # EX_SOFTWARE of sysexits.h
INTERRUPTED = 130
CLOSED_PIPE = 141  # what a shell reports of a program that SIGPIPE ended

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
MOVES_FILE = click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path)

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def choice(name: str) -> click.Choice[str]:
    return click.Choice(CHOICES[name], case_sensitive=False)


def _passes(text: str) -> int | float:
    try:
        return math.inf if text.lower() == "unlimited" else int(text)
    except ValueError:
        raise click.BadParameter(f"{text!r} is neither a whole number nor 'unlimited'.") from None


def _no_dash(_context: click.Context, _parameter: click.Parameter, path: Path | None) -> Path | None:
    return None if str(path) == "-" else path


def one_standard_input(context: click.Context, _parameter: click.Parameter, path: Path | None) -> Path | None:
    if str(path) == context.params.get("source") == "-":
        raise click.UsageError("SOURCE and the moves can't both be standard input.")
    return path


game_options = _together(
    click.option("--game", type=choice("game"), help="The game to play. Default: klondike."),
    click.option("--draw", type=int, metavar="N", help="Cards turned by a draw, 1 to 24. Default: 1."),
    click.option("--passes", type=_passes, metavar="N|unlimited", help="Trips through the stock. Default: unlimited."),
    click.option(
        "--worry-back/--no-worry-back",
        default=None,
        help="Whether cards may come back from the foundations. Default: they may.",
    ),
    click.option("--vegas", is_flag=True, help="One pass at draw 1, three at draw 3."),
    click.option("--build", type=choice("build"), help="What a card may lie on. Default: alternate."),
    click.option("--empty", type=choice("empty"), help="What may fill an empty pile. Default: king."),
    click.option("--variant", type=choice("variant"), help="The rules of 10-20-30. Default: shuffle."),
)

rule_options = _together(
    game_options,
    click.option(
        "--format",
        type=choice("format"),
        metavar="NAME",
        help=f"Read the input as one of {', '.join(CHOICES['format'])}. Default: recognise it.",
    ),
)

memory_option = click.option(
    "--memory", metavar="SIZE", help="Memory for the whole process, such as 512M or 4G. Default: 2G."
)
limit_options = _together(
    click.option("--timeout", type=float, metavar="SECONDS", help="Give up on a deal after this long."),
    click.option(
        "--max-states",
        type=int,
        metavar="N",
        help="Give up on a deal after this many states: the same point on every run.",
    ),
    memory_option,
)

finding_options = _together(
    click.option("--trials", type=int, metavar="N", help="Samples to take for odds: unseen cards, or shuffles."),
    click.option("--seed", type=int, default=0, metavar="N", help="Seed of what is sampled. Default: 0."),
    click.option("--policy", type=choice("policy"), help="How 10-20-30's odds make picks. Default: look-ahead."),
    click.option("--shortest", is_flag=True, help="Find a shortest solution of Klondike. This takes much longer."),
    click.option("--difficulty", is_flag=True, help="Give a winnable Klondike deal's difficulty, level and par."),
    click.option("--cross-check", is_flag=True, help="Decide Klondike again, with a second search."),
    click.option("--proof", is_flag=True, help="Prove a loss of Klondike. The JSON holds the proof, for verify."),
)

many_options = _together(
    click.option("--jobs", "-j", type=int, metavar="N", help="Threads to use. Default: one for each core."),
    click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler."),
    click.option("--output", "-o", type=FILE, callback=_no_dash, help="Default: standard output."),
    click.option("--overwrite", is_flag=True, help="Replace files that exist."),
)

CONTEST_END = "0\n"  # once, after all the decks

source_argument = click.argument("source", is_eager=True)  # so that the checks of other inputs can see it

played_option = click.option(
    "--played",
    type=MOVES_FILE,
    callback=one_standard_input,
    help="A file of the moves played from SOURCE so far, one a line, or - for standard input.",
)

blind_options = _together(
    click.option("--blind", is_flag=True, help="Treat every face-down card of the piles as ??."),
    click.option("--hide-stock", is_flag=True, help="As --blind, and the stock's cards too, until its first redeal."),
    click.option("--top-only", is_flag=True, help="You see only the top card of a draw, and not the cards under it."),
)

html_options = _together(
    click.option("--html", type=FILE, help="Also write a page that steps through the game."),
    click.option("--overwrite", is_flag=True, help="Let --html replace a file that is not such a page."),
)


def check_resume(output: Path | None, resume: bool, overwrite: bool) -> None:
    if resume and not output:
        raise click.UsageError("--resume needs the --output FILE to go on with.")
    if resume and overwrite:
        raise click.UsageError("--resume keeps the output's rows and --overwrite drops them: give one of them.")


def implied_by(to: str | None, given: dict[str, Any]) -> dict[str, Any]:
    """The options, with the rules of the 10-20-30 contest if `to` is its input or its output."""
    if to not in ("contest", "judge"):
        return given
    if given["game"] == "klondike" or given["variant"] not in (None, "contest"):
        raise click.UsageError(f"--to {to} is for 10-20-30 under --variant contest.")
    return given | {"game": "10-20-30", "variant": "contest"}
