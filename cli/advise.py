"""`solve advise`: what to play now, when some cards are unseen."""

import json
import sys
from typing import Any

import click

import solver

from .deals import only_deal
from .help import Command
from .options import (
    UNDECIDED,
    blind_options,
    choice,
    limit_options,
    played_option,
    rule_options,
    source_argument,
)
from .terminal import say, search_progress, show_moves, show_position, wrapped


@click.command("advise", cls=Command)
@source_argument
@played_option
@blind_options
@click.option("--undo", is_flag=True, help="You may take moves back. The advice then wins any game that can be won.")
@click.option("--goal", type=choice("goal"), help="Play to win, the default, or for cards up, as under Vegas.")
@click.option("--trials", type=int, metavar="N", help="Games to try each plan or pick in. 0 is the quick answer.")
@click.option("--seed", type=int, default=0, metavar="N", help="Seed of those games. Default: 0.")
@click.option("--json", "as_json", is_flag=True, help="Print the advice as a line of JSON.")
@rule_options
@limit_options
def command(
    source: str,
    played: Any,
    blind: bool,
    hide_stock: bool,
    top_only: bool,
    undo: bool,
    goal: str | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Say what to play now, and the chance of winning.

    For a game of Klondike, with ?? for each card that you haven't seen. The advice goes as far as the next unseen
    card. To go on, put your moves in the --played file, each with the cards that it showed: `7C 7-2 = 2C`.
    With --undo, the advice may first take moves back. Write those in the file too, as in `undo x14`.

    For a table of 10-20-30, it says which pick to make, if one can be shown to be better.

    \b
    Examples:
      solve show --template --draw 3 > mine.txt
      solve advise mine.txt --played moves.txt --undo
      solve advise pysolfc:24 --draw 3 --blind
      solve advise pysolfc:24 --draw 3 --vegas --hide-stock --goal cards
    """
    deal = only_deal(source, given)
    try:
        with search_progress("Thinking") as progress:
            advice = solver.advise(
                deal,
                played=played,
                blind=blind,
                hide_stock=hide_stock,
                top_only=top_only,
                undo=undo,
                goal=goal,
                progress=progress,
                **given,
            )
    except solver.Undecided as error:
        click.echo(f"Undecided: {error}.", err=True)
        sys.exit(UNDECIDED)
    if as_json:
        click.echo(json.dumps(advice.to_dict()))
        return
    if not isinstance(advice, solver.ten_twenty_thirty.Advice) and advice.back_to:
        say(wrapped(f"{advice.back_to}. The table is then:"), end="\n\n")
    show_position(advice.position, advice.id)
    if not isinstance(advice, solver.ten_twenty_thirty.Advice) and advice.moves:
        show_moves("Play:", advice.position, advice.moves)
    say(wrapped("\n".join(advice.summary())))
