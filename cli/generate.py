"""`solve generate`: deals that pass a filter."""

import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

import solver
from solver import Result

from .bar import Reading, progress_bar
from .help import Command
from .options import CONTEST_END, choice, game_options, implied_by, many_options, memory_option

_WITHOUT_COMMENTS = ("solvitaire", "json")


@click.command("generate", cls=Command)
@click.option("--count", "-n", type=int, default=1, metavar="N", help="How many deals. Default: 1.")
@click.option("--seed", type=int, default=0, metavar="N", help="Which shuffles to try. No two seeds share any.")
@click.option("--verdict", type=choice("verdict"), default="winnable", help="Which deals to keep. Default: winnable.")
@click.option("--level", type=choice("level"), help="Keep the winnable Klondike deals of this level.")
@click.option("--fair", is_flag=True, help="Keep the deals that advice wins while seeing only what a player sees.")
@click.option("--ramp", is_flag=True, help="Rise evenly from easy to expert, with each level, solution and par.")
@click.option("--min-difficulty", type=float, metavar="0..1", help="Keep only Klondike deals at least this hard.")
@click.option("--max-difficulty", type=float, metavar="0..1", help="Keep only Klondike deals at most this hard.")
@game_options
@click.option("--max-states", type=int, metavar="N", help="Skip a deal after this many states. This biases the pool.")
@click.option("--timeout", hidden=True)
@memory_option
@many_options
@click.option(
    "--to", type=choice("to"), default="deck", metavar="NAME", help=f"{', '.join(solver.CHOICES['to'])}. Default: deck."
)
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON a deal: its result, and its `text`.")
@click.option("--moves", is_flag=True, help="Add each solution, as a comment or in the JSON.")
@click.option("--difficulty", is_flag=True, help="Add each deal's difficulty, level and par, in the same way.")
@click.option("--shortest", is_flag=True, help="Add a shortest solution of Klondike. This takes much longer.")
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
      solve generate --count 100 --level easy --moves --json
      solve generate --count 365 --ramp --draw 3 --json --output year.jsonl
      solve generate --game 10-20-30 --verdict forced-win
    """
    if timeout is not None:
        raise click.UsageError("--timeout would give another pool on every run: use --max-states.")
    has_notes = given["moves"] or given["difficulty"] or given["shortest"]
    if has_notes and to in _WITHOUT_COMMENTS and not as_json:
        raise click.UsageError(f"the {to} format has no comments to hold solutions or difficulties: add --json.")
    has_notes = has_notes or (given["ramp"] and to not in _WITHOUT_COMMENTS)
    pool = solver.generate(count, **implied_by(to, given))
    solver.write(solver.parse("random:0", game=pool.rules.game), to)  # which fails now if `to` can't hold the game
    is_listed = to == "contest"  # one 0 at the end, or the first deck's header, serves all the deals

    def reading() -> Reading:
        return Reading(pool.kept, f"{pool.tried:,} tried" + (f", {pool.skipped:,} skipped" if pool.skipped else ""))

    def text_of(deal: Any, result: Result | None = None) -> str:
        nonlocal is_listed
        text = solver.write(deal, to, with_rules=as_json or not is_listed)
        is_listed = to in ("contest", "deck")
        return _as_json(text, result) if result is not None and as_json else _as_text(text, result, to)

    with (
        closing(pool),
        solver.Output(output, overwrite=overwrite) as file,
        progress_bar(reading, [count], quiet=quiet, uses_stdout=not output),
    ):
        if as_json or has_notes:
            for position, result in pool.with_results():
                file.write(text_of(position, result))
        else:
            for deals in pool.deals():
                file.write("".join(map(text_of, deals)))
        file.write(CONTEST_END if to == "contest" and not as_json else "")  # a pool of no deals replaces the file too
    if pool.skipped or not quiet:
        click.echo(_summary(pool.kept, pool.tried, pool.skipped), err=True)


def _as_json(text: str, result: Result) -> str:
    row = result.to_dict() | {"text": text}
    del row["seconds"]  # so that a seed always gives the same file
    return json.dumps(row) + "\n"


def _as_text(text: str, result: Result | None, to: str) -> str:
    if result is not None:
        return text + "".join(f"# {note}\n" for note in _notes(result)) + "\n"
    return text + "\n" if to != "deck" and text.count("\n") > 1 else text


def _notes(result: Result) -> Iterator[str]:
    yield f"{result.id} is {result.verdict}"
    row = result.to_dict()
    if "difficulty" in row:
        yield f"difficulty: {row['difficulty']:g}"
    for name in ("level", "fair", "par"):
        if name in row:
            yield f"{name}: {('no', 'yes')[row[name]] if name == 'fair' else row[name]}"
    if row.get("optimal"):
        yield f"shortest: {row['length']}"
    if "moves" in row:
        yield f"moves: {', '.join(row['moves'])}"
    if "reason" in row:
        yield f"reason: {' '.join(row['reason'].split())}"
    if "evidence" in row:
        yield f"evidence: {json.dumps(row['evidence'])}"


def _summary(kept: int, tried: int, skipped: int) -> str:
    counts = f"Kept {kept:,} deal{'' if kept == 1 else 's'} of {tried:,} shuffle{'' if tried == 1 else 's'}."
    if not skipped:
        return f"{counts} None was skipped."
    return f"{counts} Skipped {skipped:,} at --max-states, so the pool leans towards deals that are quick to solve."
