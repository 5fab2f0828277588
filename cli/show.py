"""`solve show`: print or convert a deal."""

import sys
from typing import Any

import click

import solver
from solver import Deal, DealError

from .options import BAD_INPUT, DECIDED, choice, played_option, rule_options, source_argument
from .terminal import complain, echo_json, show_position


@click.command("show")
@source_argument
@played_option
@click.option("--to", type=choice("to"), help="Write the deal in this format.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON a deal, with its id, rules and text.")
@rule_options
def command(source: str, to: str | None, as_json: bool, **given: Any) -> None:
    """Print or convert a deal.

    A terminal gets a drawing of each deal in SOURCE. A file or a pipe gets the position format, or what --to says.
    A position that the format can't hold is refused.

    \b
    Examples:
      solve show pysolfc:24
      solve show pysolfc:24 --draw 3 > deal.txt
      solve show deal.txt --to pysol
    """
    status = DECIDED
    for deal in solver.load_all(source, **given):
        try:
            _show(deal, to, as_json)
        except DealError as error:
            complain(deal.error or f"{deal.id}: {error}")
            status = BAD_INPUT
    sys.exit(status)


def _show(deal: Deal, to: str | None, as_json: bool) -> None:
    position = deal.position
    if as_json:
        echo_json(position, id=deal.id, text=solver.write(position, to or "position"))
    elif to:
        click.echo(solver.write(position, to).rstrip())
    else:
        show_position(position, deal.id)
