"""`solve verify`: replay a solution by the plain rules."""

import sys
from pathlib import Path
from typing import Any

import click

import solver

from .help import Command
from .options import DECIDED, MOVES_FILE, REJECTED, one_standard_input, played_option, rule_options, source_argument
from .terminal import echo_json


@click.command("verify", cls=Command)
@source_argument
@click.argument("file", type=MOVES_FILE, callback=one_standard_input)
@played_option
@click.option("--json", "as_json", is_flag=True, help="Print the answer as a line of JSON.")
@rule_options
def command(source: str, file: Path, as_json: bool, **given: Any) -> None:
    """Check a solution, or a proof of a loss.

    FILE (- for standard input) holds moves such as `7H W-3`, one a line, or what `solve` printed, as text or JSON.
    For a loss, it holds what `solve --proof --json` printed.
    For a file of the 10-20-30 contest, it holds a program's output: a judge's line for each deck.
    The rules are those of SOURCE and the options, never those in FILE. Exits with 1 if the solution is rejected.

    \b
    Examples:
      solve pysolfc:24 --draw 3 --json > solution.json
      solve verify pysolfc:24 solution.json --draw 3
      solve verify contest.txt output.txt
    """
    deals = list(solver.load_all(source, **given))
    position = deals[0].position
    try:
        accepted, message, wrong = True, solver.verify(deals, file), None
    except solver.IllegalMove as error:
        accepted, message, wrong = False, error.message.for_command(), error.deal

    if as_json:
        echo_json(position, accepted=accepted, message=message)
    else:
        click.echo(f"{'Accepted' if accepted else 'Rejected'} ({position.rules}): {message}")
        if wrong:
            click.echo(f"To follow that game, run `solve SOURCE --deal {wrong} --variant contest --trace`.")
    sys.exit(DECIDED if accepted else REJECTED)
