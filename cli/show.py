"""`solve show`: print or convert a deal."""

import sys
from pathlib import Path
from typing import Any

import click

import solver
from solver import Deal, DealError

from .deals import deals_in
from .help import Command
from .options import BAD_INPUT, CONTEST_END, DECIDED, choice, implied_by, played_option, rule_options
from .terminal import complain, echo_json, show_deal


@click.command("show", cls=Command)
@click.argument("source", required=False, is_eager=True)
@played_option
@click.option("--to", type=choice("to"), help="Write the deal in this format.")
@click.option("--template", is_flag=True, help="Print a position to fill in, under the rules given.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON a deal, with its id, rules and text.")
@rule_options
def command(
    source: str | None, to: str | None, template: bool, as_json: bool, played: Path | None, **given: Any
) -> None:
    """Print or convert a deal.

    A terminal gets a drawing of each deal in SOURCE. A file or a pipe gets the position format, or what --to says.
    A position that the format can't hold is refused.

    \b
    Examples:
      solve show pysolfc:24
      solve show pysolfc:24 --draw 3 > deal.txt
      solve show deal.txt --to pysol
      solve show --template --draw 3 > mine.txt
    """
    if template:
        if source or to or as_json or played:
            raise click.UsageError("--template takes only rules, such as --draw 3.")
        click.echo(solver.template(**given), nl=False)
        return
    if source is None:
        raise click.UsageError("Missing argument 'SOURCE'. For a position to fill in, give --template.")
    status = DECIDED
    for deal in deals_in(source, implied_by(to, given), played):
        try:
            _show(deal, to, as_json)
        except DealError as error:
            complain(deal.error or error.message.at(source=deal.id))
            status = BAD_INPUT
    if to == "contest" and not as_json:
        click.echo(CONTEST_END, nl=False)
    sys.exit(status)


def _show(deal: Deal, to: str | None, as_json: bool) -> None:
    position = deal.position
    if as_json:
        echo_json(position, id=deal.id, text=solver.write(position, to or "position"))
    elif to:
        click.echo(solver.write(position, to, with_rules=to != "contest").rstrip())
    else:
        show_deal(deal)
