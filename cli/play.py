"""`solve play`: whole games, and how often a player wins them."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import click

import solver

from . import options
from .bar import Reading, progress_bar
from .help import Command
from .options import BAD_INPUT, DECIDED
from .terminal import printable


@click.command("play", cls=Command)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "--player",
    "players",
    multiple=True,
    default=["best"],
    metavar="NAME",
    help=f"{', '.join(solver.CHOICES['player'])}, or your module:function. Give it again to compare. Default: best.",
)
@click.option("--goal", type=options.choice("goal"), help="Play to win, or for cards on the foundations. Default: win.")
@click.option(
    "--hide-stock/--show-stock",
    default=None,
    help="Whether a card of the stock is unseen until it is drawn. Default: only if passes are limited.",
)
@click.option("--top-only", is_flag=True, help="A draw shows only its top card. This implies --hide-stock.")
@click.option("--trials", type=int, metavar="N", help="Roll-outs for each plan of best. With 0, undo is quick too.")
@click.option("--seed", type=int, default=0, metavar="N", help="Seed of our players' luck. Default: 0.")
@options.rule_options
@options.memory_option
@click.option("--jobs", "-j", type=int, metavar="N", help="Processes to use. Default: one for each core.")
@click.option("--output", "-o", type=options.FILE, help="Write each game to this file, as a line of JSON.")
@click.option("--overwrite", is_flag=True, help="Replace that file if it exists.")
@click.option("--resume", is_flag=True, help="Go on where that file ends.")
@click.option("--json", "as_json", is_flag=True, help="Print the statistics as a line of JSON.")
@click.option("--quiet", "-q", is_flag=True, help="Show no progress bar.")
def command(
    sources: tuple[str, ...],
    players: tuple[str, ...],
    output: Path | None,
    overwrite: bool,
    resume: bool,
    as_json: bool,
    quiet: bool,
    **given: Any,
) -> None:
    """Play whole games of Klondike, and count the wins.

    The player sees no face-down card, and the referee plays its moves on the real deal. A SOURCE is a file, a folder,
    - for standard input, or numbered deals such as random:1-1000.

    \b
    Examples:
      solve play random:1-1000 --draw 3 --player quick
      solve play pool.txt --player casual --player mine:greedy
      solve play random:1-10000 --vegas --goal cards --output games.jsonl --resume
    """
    options.check_resume(output, resume, overwrite)
    if str(output) == "-":
        raise click.UsageError("the statistics go to standard output, so --output needs a file's name.")
    sys.path.append(os.getcwd())  # for a player's own module
    match = solver.Match(sources, [name if ":" in name else name.lower() for name in players], **given)
    try:
        with progress_bar(lambda: Reading(match.standings.deals, ""), match.counts(), quiet=quiet, uses_stdout=False):
            standings = match.run(output, overwrite=overwrite, resume=resume)
    except KeyboardInterrupt:
        if output and output.is_file():
            click.echo(f"The games so far are in {printable(str(output))}: --resume goes on from there.", err=True)
        raise
    click.echo(json.dumps(standings.to_dict()) if as_json else standings)
    sys.exit(BAD_INPUT if standings.errors else DECIDED)
