"""`solve analyze`: which moves keep the win, and which move lost it."""

import json
import sys
from pathlib import Path
from typing import Any

import click

import solver
from solver.analysis import MARK_WORDS, Analysis, Mark
from solver.klondike import describe_move

from .deals import only_deal
from .help import Command
from .options import (
    DECIDED,
    UNDECIDED,
    blind_options,
    html_options,
    limit_options,
    played_option,
    rule_options,
    source_argument,
)
from .terminal import say, search_progress, show_moves, show_position, styled, wrapped

_COLOURS = {True: "green", False: "red", None: "yellow"}


@click.command("analyze", cls=Command)
@source_argument
@played_option
@blind_options
@click.option("--most-cards", is_flag=True, help="Find the most cards that can reach the foundations: the Vegas score.")
@click.option("--quick", is_flag=True, help="Skip the reasons, the difficulty, worrying back and the fewest passes.")
@click.option("--json", "as_json", is_flag=True, help="Print the analysis as a line of JSON.")
@html_options
@rule_options
@limit_options
@click.option("--trials", type=int, metavar="N", help="Games to play for the difficulty. Default: 200.")
@click.option("--seed", type=int, default=0, metavar="N", help="Seed of those games. Default: 0.")
def command(source: str, played: Path | None, as_json: bool, html: Path | None, overwrite: bool, **given: Any) -> None:
    """Show which moves keep the win, or which move lost it.

    For Klondike. With ?? or --blind it needs --played, and gives the moves that cost the most chance. The limits are
    for the whole analysis; if they leave any of it undecided, the exit status is 3.

    \b
    Examples:
      solve analyze pysolfc:24 --draw 3
      solve analyze deal.txt --played moves.txt --html game.html
      solve analyze random:5 --vegas --most-cards
    """
    asked = {name: given.pop(name) for name in ("quick", "most_cards", "blind", "hide_stock", "top_only")}
    deal = only_deal(source, given)
    page = solver.Output(html, filter(None, [source, played]), overwrite=overwrite, page=True) if html else None
    with search_progress("Analysing" if asked["quick"] else "Analysing (--quick skips the slowest parts)") as progress:
        analysis = solver.analyze(deal, played=played, progress=progress, **asked, **given)
    if page:  # first, as the reader of what is printed may stop early
        with page:
            page.write(solver.page.analysis_page(analysis))
    if as_json:
        click.echo(json.dumps(analysis.to_dict()))
    else:
        _print(analysis)
    sys.exit(UNDECIDED if analysis.undecided else DECIDED)


def _print(analysis: Analysis) -> None:
    """The findings come last, so that they are what stays on the screen."""
    review, name = analysis.review, analysis.id or "the deal"
    show_position(
        analysis.position, f"{name}, after move {review.last_winnable}" if review and review.last_winnable else name
    )
    if review and review.fatal_move and review.winning_moves:
        show_moves("A win from here:", analysis.position, review.winning_moves)
    if analysis.most_cards_moves and not analysis.winnable:
        show_moves(f"To get {analysis.most_cards} cards up:", analysis.deal, analysis.most_cards_moves)
    if not (analysis.position.is_won or analysis.deal.unseen):
        title = styled("The legal moves:" if analysis.marks else "No move is legal.", bold=True)
        say("\n".join([title, *(_mark_line(analysis, mark) for mark in analysis.marks)]), end="\n\n")
    for paragraph in analysis.summary():
        say(wrapped(paragraph))


def _mark_line(analysis: Analysis, mark: Mark) -> str:
    is_fatal = analysis.review is not None and mark.move == analysis.review.fatal_move
    remark = " (played)" if is_fatal else " (hint)" if mark.move == analysis.hint else ""
    outcome = styled(f"  {MARK_WORDS[mark.keeps_win]:<14}", _COLOURS[mark.keeps_win])
    return f"{outcome}{mark.move!s:<8}{describe_move(analysis.position, mark.move)}{styled(remark, bold=True)}"
