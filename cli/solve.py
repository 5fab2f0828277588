"""`solve SOURCE`: the verdict, and the solution or the reason."""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

import solver
from solver import Deal, DealError, Result

from . import options
from .deals import deals_in
from .help import Command
from .options import BAD_INPUT, DECIDED, REJECTED, UNDECIDED
from .terminal import complain, search_progress, show_deal, show_result

_BY_RANK = (DECIDED, REJECTED, UNDECIDED, BAD_INPUT)  # of several deals' statuses, the last of these is given


@click.command("solve", cls=Command)
@options.source_argument
@click.option("--deal", "number", type=click.IntRange(1), metavar="N", help="Decide only the Nth deal in SOURCE.")
@options.played_option
@options.rule_options
@options.limit_options
@click.option(
    "--jobs", "-j", type=int, metavar="N", help="Threads for --shortest and unseen cards. Default: one for each core."
)
@options.finding_options
@click.option("--trace", is_flag=True, help="List the games of 10-20-30 card by card.")
@click.option("--check", is_flag=True, help="Exit with 0 only if the deal is winnable, and with 1 if it is not.")
@click.option("--json", "as_json", is_flag=True, help="Print each result as a line of JSON.")
@click.option(
    "--to",
    type=click.Choice(["text", "json", "judge"], case_sensitive=False),
    help="What to print. judge is the 10-20-30 contest's lines, and implies --variant contest.",
)
@options.html_options
def command(
    source: str,
    number: int | None,
    played: Path | None,
    trace: bool,
    check: bool,
    as_json: bool,
    to: str | None,
    html: Path | None,
    overwrite: bool,
    jobs: int | None,
    **given: Any,
) -> None:
    """Decide each deal in SOURCE."""
    if as_json and to not in (None, "json"):
        raise click.UsageError(f"--json and --to {to} ask for different output: give one of them.")
    if trace and (as_json or to not in (None, "text")):
        raise click.UsageError("--trace adds to the text output, so it can't go with --json or --to.")
    if number and played:
        raise click.UsageError("--played takes a SOURCE of one deal, so it can't go with --deal.")
    given = options.implied_by(to, given)
    deals = deals_in(source, given, played)
    if number:
        deals = iter([_nth(deals, number, source)])
    page = solver.Output(html, filter(None, [source, played]), overwrite=overwrite, page=True) if html else None
    if page:
        deals = _for_page(deals, source)
    if to == "judge":
        results: Iterator[Result] = map(_judged, solver.solve_many(deals, jobs=1, **given))
    else:
        results = (_answer(deal, as_json or to == "json", trace, page, given | {"jobs": jobs}) for deal in deals)
    sys.exit(max((_status(result, check) for result in results), key=_BY_RANK.index))


def _nth(deals: Iterator[Deal], number: int, source: str) -> Deal:
    """Counted as `verify` counts them. An error at the end may be why there are no more."""
    count, error = 0, None
    for count, deal in enumerate(deals, 1):
        if count == number:
            return deal
        error = deal.error
    raise DealError(error or f"there is no deal {number}: {source} holds {count:,}")


def _for_page(deals: Iterator[Deal], source: str) -> Iterator[Deal]:
    """Refuse now what would otherwise fail after a long search."""
    first, *others = islice(deals, 2)
    if others:
        raise DealError(f"--html writes the page of one deal, and {source} holds several")
    if first.position.game != "klondike":
        raise DealError("--html steps through games of Klondike only")
    return iter([first])


def _answer(deal: Deal, as_json: bool, trace: bool, page: "solver.Output | None", given: dict[str, Any]) -> Result:
    """Solve and print one deal. Its `page` is written first, as the reader of what is printed may stop early."""
    if deal.error:
        complain(deal.error)
        result = Result(id=deal.id, verdict="error", error=deal.error.for_command())
    else:
        if not (as_json or page):
            show_deal(deal)
        with search_progress() as progress:
            result = solver.solve(deal, progress=progress, **given)
    if page:
        with page:
            page.write(solver.page.solution_page(deal.position, result, moves_played=deal.moves_played))
        if not as_json:
            show_deal(deal)
    if as_json:
        click.echo(json.dumps(result.to_dict()))
    elif not deal.error:
        show_result(deal.position, result, trace=trace)
    return result


def _judged(result: Result) -> Result:
    if result.error:
        complain(result.error)
    click.echo(solver.ten_twenty_thirty.judge_answer(result, strict=True))
    return result


def _status(result: Result, check: bool) -> int:
    if result.error:
        return BAD_INPUT
    if check:
        return {True: DECIDED, False: REJECTED, None: UNDECIDED}[result.winnable]
    return UNDECIDED if result.verdict == "undecided" else DECIDED
