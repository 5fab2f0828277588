"""`solve report`: the statistics of a batch's results."""

import json
from pathlib import Path

import click

import solver

from .options import FILE

plot_option = click.option("--plot", type=FILE, help="Draw the win rate and effort in this .png, .svg or .pdf file.")


@click.command("report")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the statistics as a line of JSON.")
@plot_option
@click.option("--overwrite", is_flag=True, help="Replace the plot if it exists.")
def command(file: str, as_json: bool, plot: Path | None, overwrite: bool) -> None:
    """Give the statistics of a batch's results.

    FILE holds the rows of `solve batch`, as JSON Lines or CSV (also .gz), or is - for standard input.
    A run that is still going can be reported on.
    """
    picture = plot and solver.Output(plot, [file], overwrite=overwrite, plot=True)
    summary = solver.summarize(file)
    click.echo(json.dumps(summary.to_dict()) if as_json else summary)
    if picture:
        summary.plot(picture)
