"""`solve batch`: one row a deal, in input order."""

import sys
from pathlib import Path
from typing import Any

import click

import solver

from . import options
from .bar import Reading, progress_bar
from .help import Command
from .options import BAD_INPUT, DECIDED, UNDECIDED
from .report import plot_option
from .terminal import printable


@click.command("batch", cls=Command)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@options.rule_options
@options.limit_options
@options.finding_options
@click.option("--moves", is_flag=True, help="Add each solution, or the reason, or 10-20-30's evidence.")
@click.option("--most-cards", is_flag=True, help="Add the most cards that can reach the foundations: the Vegas score.")
@click.option("--verify", is_flag=True, help="Have the referee replay every win.")
@options.many_options
@click.option(
    "--to",
    type=click.Choice(["jsonl", "json", "csv", "judge"], case_sensitive=False),
    help="Default: csv if the output's name ends in .csv, else jsonl. judge implies --variant contest.",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --to jsonl.")
@click.option("--resume", is_flag=True, help="Go on where the output file ends.")
@click.option("--retry", is_flag=True, help="With --resume, solve again the rows that a limit cut short.")
@plot_option
@click.option("--quiet", "-q", is_flag=True, help="Show no progress bar and no summary.")
def command(
    sources: tuple[str, ...],
    output: Path | None,
    overwrite: bool,
    to: str | None,
    as_json: bool,
    resume: bool,
    retry: bool,
    plot: Path | None,
    quiet: bool,
    **given: Any,
) -> None:
    """Solve many deals: one row each, in input order.

    A SOURCE is a file (also .gz), a folder, - for standard input, or numbered deals such as random:1-1000000.
    A bad deal becomes an error row, and the run goes on.

    \b
    Examples:
      solve batch deals.txt --draw 3 --output results.csv
      solve batch random:1-1000000 --max-states 100000 --output results.jsonl
      solve batch random:1-1000000 --output results.jsonl --resume --retry
    """
    if retry and not resume:
        raise click.UsageError("--retry needs --resume.")
    options.check_resume(output, resume, overwrite)
    to = _style(to, as_json, output)
    batch = solver.Batch(sources, to=to, **options.implied_by(to, given))
    picture = plot and solver.Output(plot, sources, overwrite=overwrite, plot=True, redraw=resume)
    if plot and output and plot.resolve() == output.resolve():
        raise click.UsageError("--plot and --output name the same file.")
    try:
        with progress_bar(lambda: _reading(*batch.progress()), batch.counts(), quiet=quiet, uses_stdout=not output):
            if output and resume:
                summary = batch.resume(output, retry=retry)
            else:
                summary = batch.write(output, overwrite=overwrite)
    except (KeyboardInterrupt, ConnectionError):
        if output and output.is_file() and to != "judge":
            click.echo(f"The rows so far are in {printable(str(output))}: --resume goes on from there.", err=True)
        raise
    if not quiet:
        click.echo(summary, err=True)
    if picture:
        summary.plot(picture)
    sys.exit(BAD_INPUT if "error" in summary.counts else UNDECIDED if "undecided" in summary.counts else DECIDED)


def _style(to: str | None, as_json: bool, output: Path | None) -> str:
    if to in ("csv", "judge") and as_json:
        raise click.UsageError(f"--json and --to {to} ask for different output: give one of them.")
    if to == "json" or as_json:
        return "jsonl"
    return to or ("csv" if output and output.suffix.lower() == ".csv" else "jsonl")


def _reading(rows: int, wins: int, errors: int, inherited: int) -> Reading:
    notes = [f"{wins / (rows - errors):.2%} winnable at best"] if rows > errors else []
    if errors:
        notes.append(f"{errors:,} bad")
    return Reading(rows, ", ".join(notes), inherited)
