"""`solve report`: the statistics of a batch's results."""

import json
from pathlib import Path

import click

from solver.batch import check_output, check_plot, summarize

from .options import FILE


@click.command("report")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the statistics as a line of JSON.")
@click.option("--plot", type=FILE, help="Draw the win rate and the effort in this .png, .svg or .pdf file.")
@click.option("--overwrite", is_flag=True, help="Replace the plot if it exists.")
def command(file: str, as_json: bool, plot: Path | None, overwrite: bool) -> None:
    """Give the statistics of a batch's results.

    FILE holds the rows of `solve batch`, as JSON Lines or CSV (also .gz), or is - for standard input.
    A run that is still going can be reported on.
    """
    if plot:
        check_plot(plot)
        check_output(plot, [file], overwrite=overwrite)
    summary = summarize(file)
    click.echo(json.dumps(summary.to_dict()) if as_json else summary)
    if plot:
        summary.plot(plot)
