"""`solve verify`: replay a solution by the plain rules."""

import sys
from pathlib import Path
from typing import Any

import click

import solver

from .options import DECIDED, REJECTED, rule_options
from .terminal import echo_json, printable


@click.command("verify")
@click.argument("source")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the answer as a line of JSON.")
@rule_options
def command(source: str, file: str, as_json: bool, **given: Any) -> None:
    """Replay a solution by the plain rules.

    FILE (- for standard input) holds moves such as `7H W-3`, one a line, or what `solve` printed, as text or JSON.
    The rules are those of SOURCE and the options, never those in FILE. Exits with 1 if the solution is rejected.

    \b
    Example:
      solve pysolfc:24 --draw 3 --json > solution.json
      solve verify pysolfc:24 solution.json --draw 3
    """
    if source == file == "-":
        raise click.UsageError("SOURCE and FILE can't both be standard input.")
    position = solver.load(source, **given)
    try:
        accepted, message = True, solver.verify(position, Path(file))
    except solver.IllegalMove as error:
        accepted, message = False, str(error)

    if as_json:
        echo_json(position, accepted=accepted, message=message)
    else:
        click.echo(f"{'Accepted' if accepted else 'Rejected'} ({position.rules}): {printable(message)}")
    sys.exit(DECIDED if accepted else REJECTED)
