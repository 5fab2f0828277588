"""`solve generate`: deals that pass a filter."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any

import click

from solver import Result
from solver.batch import FILTERS, Pool, check_output, generate
from solver.formats import WRITABLE, read, write
from solver.options import Options, RuleOptions, checked
from solver.text import counted

from .bar import Reading, progress_bar
from .options import many_options, rule_options

_WITHOUT_COMMENTS = ("solvitaire",)


@click.command("generate")
@click.option("--count", "-n", type=int, default=1, metavar="N", help="How many deals. Default: 1.")
@click.option("--seed", type=int, default=0, metavar="N", help="Which shuffles to try. No two seeds share any.")
@click.option(
    "--verdict",
    type=click.Choice(FILTERS, case_sensitive=False),
    default="winnable",
    help="Which deals to keep. Default: winnable.",
)
@click.option("--min-difficulty", type=float, metavar="0..1", help="Keep only Klondike deals at least this hard.")
@click.option("--max-difficulty", type=float, metavar="0..1", help="Keep only Klondike deals at most this hard.")
@rule_options
@click.option("--max-states", type=int, metavar="N", help="Skip a deal after this many states. This biases the pool.")
@click.option("--timeout", hidden=True)
@click.option("--memory", metavar="SIZE", help="Memory for the whole process, such as 512M or 4G. Default: 2G.")
@many_options
@click.option("--to", type=click.Choice(WRITABLE, case_sensitive=False), default="deck", help="Default: deck.")
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON a deal: its result, and its `text`.")
@click.option("--moves", is_flag=True, help="Add each solution, as a comment or in the JSON.")
@click.option("--difficulty", is_flag=True, help="Add each deal's difficulty, as a comment or in the JSON.")
@click.option("--quiet", "-q", is_flag=True, help="Show no progress bar, and no summary unless deals were skipped.")
def command(
    count: int,
    output: Path | None,
    overwrite: bool,
    to: str,
    as_json: bool,
    quiet: bool,
    timeout: str | None,
    **given: Any,
) -> None:
    """Make deals that pass a filter.

    True shuffles are tried in order, so a seed gives the same deals on any machine. Every win is replayed.

    \b
    Examples:
      solve generate --count 10000 --seed 1 --draw 3 --output pool.txt
      solve generate --count 100 --max-difficulty 0.3 --moves --json
      solve generate --game 10-20-30 --verdict forced-win
    """
    if timeout is not None:
        raise click.UsageError("--timeout would give another pool on every run: use --max-states.")
    if given["format"] is not None:
        raise click.UsageError("--format names what is read, and nothing is: use --to.")
    has_notes = given["moves"] or given["difficulty"]
    if has_notes and to in _WITHOUT_COMMENTS and not as_json:
        raise click.UsageError(f"the {to} format has no comments to hold --moves or --difficulty: add --json.")
    pool = generate(count, **given)
    header = _header(to, checked({name: given[name] for name in RuleOptions.__annotations__}))
    if output:
        check_output(output, overwrite=overwrite)

    with (
        closing(pool),
        output.open("w", encoding="utf-8") if output else nullcontext(sys.stdout) as file,
        progress_bar(lambda: _reading(pool), [count], quiet=quiet, uses_stdout=not output),
    ):
        for text in _as_json(pool, to) if as_json else _as_text(pool, to, header, has_notes):
            file.write(text)
            file.flush()
    if pool.skipped or not quiet:
        click.echo(_summary(pool), err=True)


def _header(to: str, options: Options) -> str:
    """The lines that give the rules, if the format has any. Raises a `DealError` if it can't hold the game."""
    position = read("random:0", options).position
    return write(position, to).removesuffix(write(position, to, with_rules=False))


def _as_json(pool: Pool, to: str) -> Iterator[str]:
    for position, result in pool.with_results():
        row = result.to_dict() | {"text": write(position, to)}
        del row["seconds"]  # so that a seed always gives the same file
        yield json.dumps(row) + "\n"


def _as_text(pool: Pool, to: str, header: str, has_notes: bool) -> Iterator[str]:
    yield header if to == "deck" else ""
    for position, result in pool.with_results():
        text = write(position, to, with_rules=to != "deck")
        gap = "\n" if has_notes or text.count("\n") > 1 else ""
        yield text + "".join(f"# {note}\n" for note in _notes(result) if has_notes) + gap


def _notes(result: Result) -> Iterator[str]:
    yield f"{result.id} is {result.verdict}"
    row = result.to_dict()
    if "difficulty" in row:
        yield f"difficulty: {row['difficulty']:g}"
    if "moves" in row:
        yield f"moves: {', '.join(row['moves'])}"
    if "reason" in row:
        yield f"reason: {' '.join(row['reason'].split())}"
    if "evidence" in row:
        yield f"evidence: {json.dumps(row['evidence'])}"


def _reading(pool: Pool) -> Reading:
    return Reading(pool.kept, f"{pool.tried:,} tried" + (f", {pool.skipped:,} skipped" if pool.skipped else ""))


def _summary(pool: Pool) -> str:
    kept = f"Kept {counted(pool.kept, 'deal')} of {counted(pool.tried, 'shuffle')}."
    if not pool.skipped:
        return f"{kept} None was skipped."
    return f"{kept} Skipped {pool.skipped:,} at --max-states, so the pool leans towards deals that are quick to solve."
