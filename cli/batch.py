"""`solve batch`: one row a deal, in input order."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from solver.batch import Batch, check_output, check_plot, count_deals
from solver.options import checked

from .bar import Reading, progress_bar
from .options import (
    BAD_INPUT,
    DECIDED,
    FILE,
    UNDECIDED,
    finding_options,
    for_judge,
    limit_options,
    many_options,
    rule_options,
)
from .terminal import printable


@click.command("batch")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@rule_options
@limit_options
@finding_options
@click.option("--moves", is_flag=True, help="Add each solution, or the reason, or 10-20-30's evidence.")
@click.option("--verify", is_flag=True, help="Have the referee replay every win.")
@many_options
@click.option(
    "--to",
    type=click.Choice(["jsonl", "json", "csv", "judge"], case_sensitive=False),
    help="Default: csv if the output's name ends in .csv, else jsonl. judge implies --variant contest.",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --to jsonl.")
@click.option("--resume", is_flag=True, help="Go on where the output file ends.")
@click.option("--retry", is_flag=True, help="With --resume, solve its undecided rows again, under the limits given.")
@click.option("--plot", type=FILE, help="Draw the win rate and the effort in this .png, .svg or .pdf file.")
@click.option("--quiet", "-q", is_flag=True, help="Show no progress bar and no summary.")
def command(
    sources: tuple[str, ...],
    moves: bool,
    verify: bool,
    jobs: int | None,
    scheduler: str | None,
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
    _check_resume(output, resume, retry, overwrite)
    to = _style(to, as_json, output)
    options = checked(for_judge(given) if to == "judge" else given)
    if plot:
        check_plot(plot)
        check_output(plot, sources, overwrite=overwrite or resume)
        if output and plot.resolve() == output.resolve():
            raise click.UsageError("--plot and --output name the same file.")
    batch = Batch(sources, options, to=to, jobs=jobs, scheduler=scheduler, moves=moves, verify=verify)

    with (
        _resume_hint(output if to != "judge" else None),
        progress_bar(lambda: _reading(batch), count_deals(sources, options), quiet=quiet, uses_stdout=not output),
    ):
        if output is None:
            batch.print()
        elif resume:
            batch.resume(output, retry=retry)
        else:
            batch.save(output, overwrite=overwrite)

    summary = batch.tally.summary()
    if not quiet:
        click.echo(summary, err=True)
    if plot:
        summary.plot(plot)
    sys.exit(BAD_INPUT if "error" in summary.counts else UNDECIDED if "undecided" in summary.counts else DECIDED)


def _check_resume(output: Path | None, resume: bool, retry: bool, overwrite: bool) -> None:
    if retry and not resume:
        raise click.UsageError("--retry needs --resume.")
    if resume and not output:
        raise click.UsageError("--resume needs the --output FILE to go on with.")
    if resume and overwrite:
        raise click.UsageError("--resume keeps the output's rows and --overwrite drops them: give one of them.")


@contextmanager
def _resume_hint(output: Path | None) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, ConnectionError):
        if output and output.is_file():
            click.echo(f"The rows so far are in {printable(str(output))}: --resume goes on from there.", err=True)
        raise


def _style(to: str | None, as_json: bool, output: Path | None) -> str:
    if to in ("csv", "judge") and as_json:
        raise click.UsageError(f"--json and --to {to} ask for different output: give one of them.")
    if to == "json" or as_json:
        return "jsonl"
    return to or ("csv" if output and output.suffix.lower() == ".csv" else "jsonl")


def _reading(batch: Batch) -> Reading:
    tally = batch.tally
    deals = tally.rows - tally.errors
    notes = [f"{tally.wins / deals:.2%} winnable"] if deals else []
    if tally.errors:
        notes.append(f"{tally.errors:,} bad")
    return Reading(tally.rows, ", ".join(notes), batch.inherited)
