"""Klondike's table and results in a player's words, for the terminal and the page."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..cards import Card
from ..odds import Odds
from ..result import Explanation, Result
from ..text import counted, labelled_rows
from .listing import describe_moves
from .position import Pile, Position

HEADLINES = {"winnable": "Winnable", "unwinnable": "Not winnable", "open": "Open", "undecided": "Undecided"}

_PILE_WIDTH = 7


def diagram(position: Position) -> str:
    """The rules, and the cards as they lie on the table."""
    redeals = f"; {counted(position.redeals_used, 'redeal')} used" if position.redeals_used else ""
    lines = [
        f"Klondike: {position.rules}{redeals}\n",
        *_rows("Stock", position.stock, "first drawn first"),
        *_rows("Waste", position.waste, "top card last"),
        *_rows("Foundations", position.foundation_tops),
        "",
        "".join(f"{number:>3}".ljust(_PILE_WIDTH) for number in range(1, len(position.piles) + 1)).rstrip(),
        *("".join(row).rstrip() for row in zip_longest(*map(_cells, position.piles), fillvalue=" " * _PILE_WIDTH)),
    ]
    return "\n".join(lines)


def explain(position: Position, result: Result) -> Explanation:
    listing = "\n".join(describe_moves(position, result.moves or ()))
    return Explanation(listing, HEADLINES[result.verdict], f" ({position.rules})", tuple(_findings(result)))


def describe_difficulty(difficulty: float) -> str:
    return f"Its difficulty is {difficulty:.2f}, from 0 (easy) to 1 (hard) for a model player who can't peek."


def _findings(result: Result) -> Iterator[str]:
    if result.length == 0:
        yield "The game is already won."
    elif result.length is not None:
        yield f"This solution has {counted(result.length, 'move')}{', and none is shorter' if result.optimal else ''}."
    if result.optimal is False:
        yield f"A limit ended the search for a shorter one; none has fewer than {result.lower_bound}."
    if result.reason:
        yield result.reason
    if result.odds:
        yield _describe_odds(result.odds)
    if result.difficulty is not None:
        yield describe_difficulty(result.difficulty)


def _describe_odds(odds: Odds) -> str:
    precision = "counted exactly" if odds.low == odds.high else f"95% interval {odds.low:.1%} to {odds.high:.1%}"
    return f"The winnable share is {odds.share:.1%} ({precision})."


def _cells(pile: Pile) -> list[str]:
    cells = [f"[{card.face}]".rjust(5) for card in pile.down] + [card.face.rjust(4) for card in pile.up]
    return [cell.ljust(_PILE_WIDTH) for cell in cells]


def _rows(label: str, cards: Sequence[Card], order: str = "") -> Iterator[str]:
    return labelled_rows(label.ljust(12), [card.face for card in cards], order, width=3, in_a_row=12)
